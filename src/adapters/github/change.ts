import type { Change, Commit, FilePatch } from '../../domain/change.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Client } from './client.ts';
import { type GitHubError, onGitHubError } from './github-error.ts';

const MAX_COMPARED_FILES = 300;
const MAX_PULL_REQUEST_FILES = 3000;

/** Two commits or branches, and the pull request that joins them, if there is one. */
export type Range = Readonly<{ base: string; head: string; pullNumber?: number }>;

/** `authored` is the change's commits without its merges. */
export type LoadedChange = Readonly<{ change: Change; authored: readonly Commit[] }>;

type ApiCommit = {
  sha: string;
  commit: { message: string; author?: { name?: string } | null };
  parents: readonly unknown[];
};
type ApiFile = { filename: string; previous_filename?: string; status: string; changes: number; patch?: string };
type Listing = { base: string; commits: readonly ApiCommit[]; totalCommits: number; files: readonly ApiFile[] };
type Note = (note: Message) => void;

export const toCommit = ({ sha, commit }: ApiCommit): Commit => ({
  sha,
  author: commit.author?.name || undefined,
  message: commit.message.trim(),
});

export const isMerge = (commit: ApiCommit): boolean => commit.parents.length > 1;

const STATUSES: Readonly<Record<string, FilePatch['status']>> = {
  added: 'added',
  copied: 'added',
  removed: 'removed',
  renamed: 'renamed',
};
const SUBMODULE_PATCH = /^@@[^\n]*\n[+-]Subproject commit /;

const BINARY = /\.(png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|pdf|zip|mp[34]|webm)$/i;

/** GitHub can also count no changes in a diff that it withholds, so the count alone does not show it. */
const changesNoText = ({ filename, status, changes }: ApiFile) =>
  changes === 0 && (status === 'renamed' || BINARY.test(filename));

/** The same shape as git gives: no submodules, and a line end after each patch. */
export const toFilePatches = (files: readonly ApiFile[]): FilePatch[] =>
  files
    .filter(({ patch = '' }) => !SUBMODULE_PATCH.test(patch))
    .map((file) => ({
      path: file.filename,
      previousPath: file.status === 'renamed' ? file.previous_filename : undefined,
      status: STATUSES[file.status] ?? 'modified',
      patch: file.patch ? `${file.patch}\n` : changesNoText(file) ? '' : undefined,
    }));

/** Undefined, with a note, when GitHub does not give the change. */
export async function loadChange(client: Client, range: Range, note: Note): Promise<LoadedChange | undefined> {
  const listing = await compare(client, range, note).catch(
    onGitHubError(async (error) => {
      // `pull-requests: read` opens the same diff to a token without `contents: read`.
      const listed = await listPullRequest(client, range).catch(onGitHubError(() => undefined));
      if (!listed) note(error.explain(say.github.changeNotRead, 'contents: read'));
      return listed;
    }),
  );
  if (!listing) return undefined;

  const { base, commits, totalCommits, files } = listing;
  if (totalCommits > commits.length) {
    note(say.github.someCommitsListed(commits.length, totalCommits));
  }
  if (files.length >= MAX_PULL_REQUEST_FILES) note(say.github.someFilesListed(MAX_PULL_REQUEST_FILES));
  const partial = files.length === MAX_COMPARED_FILES || files.length >= MAX_PULL_REQUEST_FILES;
  return {
    change: {
      base,
      head: range.head,
      commits: commits.map(toCommit),
      files: toFilePatches(files),
      ...(partial && { partial }),
    },
    authored: commits.filter((commit) => !isMerge(commit)).map(toCommit),
  };
}

/** A comparison is pinned to two commits, so it stays right when the pull request moves on during the run. */
async function compare(client: Client, range: Range, note: Note): Promise<Listing> {
  const { data } = await client.octokit.rest.repos.compareCommitsWithBasehead({
    ...client.repo,
    basehead: `${range.base}...${range.head}`,
  });
  let files: readonly ApiFile[] = data.files ?? [];
  if (files.length >= MAX_COMPARED_FILES) {
    const explain = (error: GitHubError) => void note(error.explain(say.github.filesNotListed, 'pull-requests: read'));
    const all = await currentPullRequest(client, range)
      .then((pull) => pull && listFiles(client, pull.number))
      .catch(onGitHubError(explain));
    if (all) files = all;
    else note(say.github.someFilesListed(MAX_COMPARED_FILES));
  }
  return { base: data.merge_base_commit.sha, commits: data.commits, totalCommits: data.total_commits, files };
}

async function listPullRequest(client: Client, range: Range): Promise<Listing | undefined> {
  const pull = await currentPullRequest(client, range);
  if (!pull) return undefined;
  const { octokit, repo } = client;
  const commits = await octokit.paginate(octokit.rest.pulls.listCommits, {
    ...repo,
    pull_number: pull.number,
    per_page: 100,
  });
  return { base: range.base, commits, totalCommits: pull.commits, files: await listFiles(client, pull.number) };
}

/** A pull request's own listings describe its latest head, which must be the commit that was tested. */
async function currentPullRequest({ octokit, repo }: Client, { head, pullNumber }: Range) {
  if (pullNumber === undefined) return undefined;
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pullNumber });
  return data.head.sha === head ? data : undefined;
}

const listFiles = ({ octokit, repo }: Client, pullNumber: number): Promise<ApiFile[]> =>
  octokit.paginate(octokit.rest.pulls.listFiles, { ...repo, pull_number: pullNumber, per_page: 100 });
