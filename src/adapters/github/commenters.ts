import type { Client } from './client.ts';
import { onGitHubError } from './github-error.ts';

export type PersonsComment = Readonly<{ author: string; body: string; isAssociated: boolean }>;

/** Oldest first, without those of bots, which may repeat what anyone wrote. */
export async function commentsByPeople({ octokit, repo }: Client, pullNumber: number): Promise<PersonsComment[]> {
  const comments = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repo,
    issue_number: pullNumber,
    per_page: 100,
  });
  return comments.flatMap(({ user, body = '', author_association: association = '' }) =>
    user && !user.login.endsWith('[bot]')
      ? { author: user.login, body, isAssociated: /^(OWNER|MEMBER|COLLABORATOR)$/.test(association) }
      : [],
  );
}

/** A comment's `author_association` cannot tell: a member may only read, and a private member shows as none. */
export function hasWriteAccess({ octokit, repo }: Client, username: string): Promise<boolean> {
  return octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username }).then(
    ({ data }) => data.permission === 'write' || data.permission === 'admin',
    onGitHubError((error) => (error.status === 404 ? false : Promise.reject(error))),
  );
}
