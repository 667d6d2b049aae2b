import { type Client, SEND_ONCE } from './client.ts';
import { onGitHubError } from './github-error.ts';
import type { Post } from './reviews.ts';

/** One commit on top of `parent`, on a new branch, offered to the branch `base`. */
export type NewPullRequest = Readonly<{
  parent: string;
  base: string;
  branch: string;
  files: ReadonlyMap<string, string>;
  title: string;
  body: string;
}>;

/** Open or closed. */
export async function pullRequestsInto(
  { octokit, repo }: Client,
  base: string,
): Promise<(Post & { branch: string })[]> {
  const pulls = await octokit.paginate(octokit.rest.pulls.list, { ...repo, base, state: 'all', per_page: 100 });
  return pulls.map(({ user, body, html_url, head }) => ({
    author: user?.login,
    body: body ?? '',
    url: html_url,
    branch: head.ref,
  }));
}

export async function readText({ octokit, repo }: Client, path: string, ref: string): Promise<string> {
  const { data } = await octokit.rest.repos.getContent({ ...repo, path, ref });
  return 'content' in data ? Buffer.from(data.content, 'base64').toString() : '';
}

async function commitOf({ octokit, repo }: Client, { parent, files, title }: NewPullRequest): Promise<string> {
  const { git } = octokit.rest;
  const base = (await git.getCommit({ ...repo, commit_sha: parent })).data.tree.sha;
  const { tree: entries } = (await git.getTree({ ...repo, tree_sha: base, recursive: 'true' })).data;
  const isExecutable = (file: string) => entries.some(({ path, mode }) => path === file && mode === '100755');
  const { data: tree } = await git.createTree({
    ...repo,
    base_tree: base,
    tree: [...files].map(([path, content]) => ({
      path,
      content,
      type: 'blob',
      mode: isExecutable(path) ? '100755' : '100644',
    })),
  });
  return (await git.createCommit({ ...repo, message: title, tree: tree.sha, parents: [parent] })).data.sha;
}

/** Returns the pull request's address. It only ever creates a branch, and takes that back if GitHub refuses the rest. */
export async function createPullRequest(client: Client, pullRequest: NewPullRequest): Promise<string> {
  const { octokit, repo, withRetries } = client;
  const { base, branch, title, body } = pullRequest;
  const sha = await commitOf(client, pullRequest);
  // The branch is there already after a lost answer, or when another job offers the same fix.
  await octokit.rest.git.createRef({ ...repo, ref: `refs/heads/${branch}`, sha }).catch(
    onGitHubError((error) => {
      if (!/already exists/i.test(error.message)) throw error;
    }),
  );
  const existing = async () => (await pullRequestsInto(client, base)).find((pull) => pull.branch === branch)?.url;
  const create = async () =>
    (await octokit.rest.pulls.create({ ...repo, base, head: branch, title, body, request: SEND_ONCE })).data.html_url;
  return withRetries(async (isRetry) => (isRetry && (await existing())) || create()).catch(
    onGitHubError(async (error) => {
      const url = await existing();
      if (url) return url;
      await octokit.rest.git.deleteRef({ ...repo, ref: `heads/${branch}` }).catch(onGitHubError(() => undefined));
      throw error;
    }),
  );
}
