import type { Lineage } from '../../history/history.ts';
import type { Client } from './client.ts';

/** As far back as one page of commits reaches. */
export async function lineageOf({ octokit, repo }: Client, commit: string): Promise<Lineage> {
  const { data } = await octokit.rest.repos.listCommits({ ...repo, sha: commit, per_page: 100 });
  const firstParents = new Map(data.map(({ sha, parents }) => [sha, parents[0]?.sha]));
  const lineage: string[] = [];
  for (let sha = data[0]?.sha; sha; sha = firstParents.get(sha)) lineage.push(sha);
  return lineage;
}

/** What a pull request's test merge was made on. The event's own `base.sha` can be older. */
export async function baseOfMerge({ octokit, repo }: Client, merge: string, head: string): Promise<string | undefined> {
  const { data } = await octokit.rest.repos.listCommits({ ...repo, sha: merge, per_page: 1 });
  const [first, second] = data[0]?.parents ?? [];
  return second?.sha === head ? first?.sha : undefined;
}
