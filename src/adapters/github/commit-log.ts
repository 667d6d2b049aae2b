import type { Commit, CommitPatch, FilePatch } from '../../core/model/change.ts';
import { RECENT_COMMITS } from '../../triage/ports.ts';
import { CallBudget } from './call-budget.ts';
import { isMerge, type LoadedChange, toCommit, toFilePatches } from './change.ts';
import type { Client } from './client.ts';

// With the 32 calls that list the largest pull request, and those for sources and outputs, these stay under 100.
const CALLS_FOR_PATCHES = 40;
const CALLS_FOR_CONTEXT = 8;
/** Up to here, reading every commit costs about as much as asking which ones matter. */
const FEW_COMMITS = 6;
const PAGE_SIZE = 100;

/** Which commit did what. GitHub gives a commit's diff for one call each, so both questions have a budget. */
export class CommitLog {
  readonly #client: Client;
  readonly #note: (sentence: string) => void;
  readonly #patchCalls: CallBudget;
  readonly #contextCalls: CallBudget;

  constructor(client: Client, note: (sentence: string) => void) {
    this.#client = client;
    this.#note = note;
    this.#patchCalls = new CallBudget(CALLS_FOR_PATCHES, (error) =>
      note(`Commits could not be read, so a suspect's commit may be wrong: ${error.explain('contents: read')}`),
    );
    // Context is a courtesy: its absence needs no note.
    this.#contextCalls = new CallBudget(CALLS_FOR_CONTEXT, () => {});
  }

  async patches({ change, authored }: LoadedChange, paths: readonly string[]): Promise<CommitPatch[]> {
    if (paths.length === 0) return [];
    const formerNames = new Map(change.files.map((file) => [file.path, file.previousPath]));
    const wanted = new Set(paths.flatMap((path) => [path, formerNames.get(path) ?? path]));
    const filesOf = new Map<string, readonly FilePatch[]>();

    if (change.commits.length === 1) {
      for (const { sha } of authored) filesOf.set(sha, change.files);
    } else if (authored.length <= Math.min(this.#patchCalls.left, Math.max(FEW_COMMITS, 2 * wanted.size))) {
      for (const { sha } of authored) filesOf.set(sha, await this.#filesOf(sha, wanted));
    } else {
      const inChange = new Set(authored.map((commit) => commit.sha));
      for (const path of wanted) {
        const touching = await this.#log(this.#patchCalls, { sha: change.head, path, per_page: PAGE_SIZE });
        // Newest first: if the budget ends here, the commits that last wrote head's lines are the ones that were read.
        for (const { sha } of touching ?? []) {
          if (inChange.has(sha)) filesOf.set(sha, await this.#filesOf(sha, wanted));
        }
      }
    }
    if (this.#patchCalls.exceeded) {
      this.#note("The change has too many commits to read them all, so a lesser suspect's commit may be wrong.");
    }
    return authored
      .map((commit) => ({ commit, files: filesOf.get(commit.sha) ?? [] }))
      .filter(({ files }) => files.length > 0);
  }

  async lastTouching(ref: string, paths: readonly string[]): Promise<{ commit: Commit; file: string } | undefined> {
    if (paths.length === 0) return undefined;
    const latest = new Map<string, string>();
    // The first page comes first, so that the paths cannot use up the budget without it.
    let recent = await this.#log(this.#contextCalls, { sha: ref, per_page: PAGE_SIZE, page: 1 });
    for (const path of paths) {
      const touching = await this.#log(this.#contextCalls, { sha: ref, path, per_page: 10 });
      const commit = touching?.find((candidate) => !isMerge(candidate));
      if (commit && !latest.has(commit.sha)) latest.set(commit.sha, path);
    }
    for (let page = 2; recent && latest.size > 0; page++) {
      for (const commit of recent) {
        const file = latest.get(commit.sha);
        if (file !== undefined) return { commit: toCommit(commit), file };
      }
      if (recent.length < PAGE_SIZE || page * PAGE_SIZE > RECENT_COMMITS) break;
      recent = await this.#log(this.#contextCalls, { sha: ref, per_page: PAGE_SIZE, page });
    }
    return undefined;
  }

  #log(budget: CallBudget, query: { sha: string; path?: string; per_page: number; page?: number }) {
    const { octokit, repo } = this.#client;
    return budget.spend(
      JSON.stringify(query),
      async () => (await octokit.rest.repos.listCommits({ ...repo, ...query })).data,
    );
  }

  async #filesOf(sha: string, wanted: ReadonlySet<string>): Promise<FilePatch[]> {
    const { octokit, repo } = this.#client;
    const files: FilePatch[] = [];
    for (let page = 1; ; page++) {
      const response = await this.#patchCalls.spend(`${sha} ${page}`, () =>
        octokit.rest.repos.getCommit({ ...repo, ref: sha, ...(page > 1 && { page }) }),
      );
      files.push(...toFilePatches(response?.data.files ?? []));
      const foundAll = files.filter((file) => wanted.has(file.path)).length === wanted.size;
      if (foundAll || !response?.headers.link?.includes('rel="next"')) return files;
    }
  }
}
