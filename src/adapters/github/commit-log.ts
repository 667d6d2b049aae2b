import pLimit from 'p-limit';
import type { Commit, CommitPatch, FilePatch } from '../../domain/change.ts';
import { RECENT_COMMITS } from '../../domain/repository.ts';
import { type Message, say } from '../../messages/message.ts';
import { CallBudget } from './call-budget.ts';
import { isMerge, type LoadedChange, toCommit, toFilePatches } from './change.ts';
import type { Client } from './client.ts';

// With the 32 calls that list the largest pull request, and those for sources and outputs, this stays under 100.
const CALLS = 40;
/** Up to here, reading every commit costs about as much as asking which ones matter. */
const FEW_COMMITS = 6;
/** Each costs two calls. */
const MOST_MERGES = 3;
const PARALLEL_CALLS = 4;
const PAGE_SIZE = 100;
/** Enough to get past merges. */
const COMMITS_PER_PATH = 10;

type History = { nodes: { oid: string; parents: { totalCount: number } }[] };

/** Which commit did what. GitHub gives a commit's diff for one call each, so there is a budget. */
export class CommitLog {
  readonly #client: Client;
  readonly #note: (note: Message) => void;
  readonly #calls: CallBudget;

  constructor(client: Client, note: (note: Message) => void) {
    this.#client = client;
    this.#note = note;
    this.#calls = new CallBudget(CALLS, (error) => note(error.explain(say.github.commitsNotRead, 'contents: read')));
  }

  async patches({ change, authored }: LoadedChange, paths: readonly string[]): Promise<CommitPatch[]> {
    if (paths.length === 0) return [];
    const formerNames = new Map(change.files.map((file) => [file.path, file.previousPath]));
    const wanted = new Set(paths.flatMap((path) => [path, formerNames.get(path) ?? path]));
    const inChange = new Set(authored.map((commit) => commit.sha));
    const filesOf = new Map<string, readonly FilePatch[]>();

    if (change.commits.length === 1) {
      for (const { sha } of authored) filesOf.set(sha, change.files);
    } else if (authored.length <= Math.min(this.#calls.left, Math.max(FEW_COMMITS, 2 * wanted.size))) {
      await pLimit(PARALLEL_CALLS).map(authored, async ({ sha }) => filesOf.set(sha, await this.#filesOf(sha, wanted)));
    } else {
      for (const path of wanted) {
        const touching = await this.#log({ sha: change.head, path, per_page: PAGE_SIZE });
        // Newest first: if the budget ends here, the commits that last wrote head's lines are the ones that were read.
        for (const { sha } of touching ?? []) {
          if (inChange.has(sha)) filesOf.set(sha, await this.#filesOf(sha, wanted));
        }
      }
    }
    const merges: CommitPatch[] = [];
    for (const commit of change.commits.filter(({ sha }) => !inChange.has(sha)).slice(-MOST_MERGES)) {
      const sides = await this.#sidesOf(commit.sha, wanted);
      merges.push(...sides.map((files) => ({ commit, files, isMerge: true })));
    }
    if (this.#calls.exceeded) {
      this.#note(say.github.tooManyCommits);
    }
    const patches = authored.map((commit) => ({ commit, files: filesOf.get(commit.sha) ?? [] }));
    return [...patches, ...merges].filter(({ files }) => files.length > 0);
  }

  /** How a merge differs from its first parent and from its second, in the wanted files. */
  async #sidesOf(sha: string, wanted: ReadonlySet<string>): Promise<FilePatch[][]> {
    const { octokit, repo } = this.#client;
    const merge = await this.#calls.spend(`${sha} 1`, () => octokit.rest.repos.getCommit({ ...repo, ref: sha }));
    const second = merge?.data.parents[1]?.sha;
    const basehead = `${second}...${sha}`;
    const compare = () => octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead });
    const compared = second ? await this.#calls.spend(basehead, compare) : undefined;
    return [merge, compared].map((side) =>
      toFilePatches(side?.data.files ?? []).filter(({ path }) => wanted.has(path)),
    );
  }

  async lastTouching(ref: string, paths: readonly string[]): Promise<{ commit: Commit; file: string } | undefined> {
    const latest = paths.length > 0 ? await this.#latestPerPath(ref, paths) : undefined;
    if (!latest?.some(Boolean)) return undefined;
    for (let page = 1; page * PAGE_SIZE <= RECENT_COMMITS; page++) {
      const recent = (await this.#log({ sha: ref, per_page: PAGE_SIZE, page })) ?? [];
      for (const commit of recent) {
        const file = paths[latest.indexOf(commit.sha)];
        if (file !== undefined) return { commit: toCommit(commit), file };
      }
      if (recent.length < PAGE_SIZE) break;
    }
    return undefined;
  }

  /** Merges aside. Undefined unless every path has its answer, since any of them may have the latest commit. */
  async #latestPerPath(ref: string, paths: readonly string[]): Promise<(string | undefined)[] | undefined> {
    const histories = await this.#calls.spend(JSON.stringify([ref, paths]), () =>
      pathHistories(this.#client, ref, paths),
    );
    if (histories) return histories.map((commits) => commits.find(({ parents }) => parents.totalCount <= 1)?.oid);

    const latest: (string | undefined)[] = [];
    for (const path of paths) {
      const commits = await this.#log({ sha: ref, path, per_page: COMMITS_PER_PATH });
      if (!commits) return undefined;
      latest.push(commits.find((commit) => !isMerge(commit))?.sha);
    }
    return latest;
  }

  #log(query: { sha: string; path?: string; per_page: number; page?: number }) {
    const { octokit, repo } = this.#client;
    return this.#calls.spend(
      JSON.stringify(query),
      async () => (await octokit.rest.repos.listCommits({ ...repo, ...query })).data,
    );
  }

  async #filesOf(sha: string, wanted: ReadonlySet<string>): Promise<FilePatch[]> {
    const { octokit, repo } = this.#client;
    const files: FilePatch[] = [];
    for (let page = 1; ; page++) {
      const response = await this.#calls.spend(`${sha} ${page}`, () =>
        octokit.rest.repos.getCommit({ ...repo, ref: sha, ...(page > 1 && { page }) }),
      );
      files.push(...toFilePatches(response?.data.files ?? []));
      const foundAll = files.filter((file) => wanted.has(file.path)).length === wanted.size;
      if (foundAll || !response?.headers.link?.includes('rel="next"')) return files;
    }
  }
}

/** The latest commits to each path, in one call where REST takes one for each. */
async function pathHistories(client: Client, ref: string, paths: readonly string[]) {
  const fields = paths.map(
    (_, n) => `p${n}: history(first: ${COMMITS_PER_PATH}, path: $p${n}) { nodes { oid parents { totalCount } } }`,
  );
  const data = await client.graphql<{ repository?: { object?: Record<string, History> | null } }>(
    `query($owner: String!, $repo: String!, $ref: String!, ${paths.map((_, n) => `$p${n}: String!`).join(', ')}) {
      repository(owner: $owner, name: $repo) { object(expression: $ref) { ... on Commit { ${fields.join(' ')} } } }
    }`,
    { ...client.repo, ref, ...Object.fromEntries(paths.map((path, n) => [`p${n}`, path])) },
  );
  const histories = data?.repository?.object;
  return histories ? paths.map((_, n) => histories[`p${n}`]?.nodes ?? []) : undefined;
}
