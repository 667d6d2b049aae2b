// `--history DIR`.

import { createHash } from 'node:crypto';
import { gzip } from '../adapters/files/gzip.ts';
import { readRecords, replaceRecords } from '../adapters/files/history-folder.ts';
import { describeTested, lineageOf } from '../adapters/git/lineage.ts';
import type { GitRepository } from '../adapters/git/repository.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { History, Lineage } from '../history/history.ts';
import type { RunRecord } from '../history/record-run.ts';
import type { HistoryStore } from '../history/store.ts';
import { mergeHistories, openRecord, packRecord } from '../history/stored.ts';
import { quote } from '../text/text.ts';
import { warn } from './terminal.ts';

export type Folder = Readonly<{
  history: History;
  /** The files that it was read from. */
  paths: readonly string[];
  problems: readonly string[];
}>;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

export async function readFolder(folder: string): Promise<Folder> {
  const problems: string[] = [];
  const files = await readRecords(folder).catch((error) => {
    problems.push(
      `--history ${quote(folder, 200)} cannot be read (${codeOf(error)}). Name a folder that you can read.`,
    );
    return [];
  });
  const usable = files.flatMap(({ path, text }) => {
    const { history, problem } = openRecord(quote(path, 300), text, 'Delete it.');
    if (problem) problems.push(problem);
    return history ? { path, history } : [];
  });
  const history = mergeHistories(usable.map((file) => file.history));
  return { history, paths: usable.map(({ path }) => path), problems };
}

/** By content, so that triaging one run twice records it once. */
async function idOf(reports: readonly ReportFile[], commit = ''): Promise<string> {
  const hash = createHash('sha256').update(commit);
  for (const report of reports) hash.update(await report.bytes().catch(() => report.name));
  return hash.digest('hex').slice(0, 16);
}

/** A commit that was tested as a change, and that the base now has among its own, is the base branch's run. */
function withLanded(history: History, lineage: Lineage): History {
  const landed = new Set<string | undefined>(lineage);
  return {
    ...history,
    runs: history.runs.map((run) => (landed.has(run.commit) ? { ...run, change: undefined } : run)),
  };
}

type Options = Readonly<{
  folder: string;
  reports: readonly ReportFile[];
  repository?: GitRepository;
  /** As the user gave it, which may name a branch. */
  head: string;
}>;

export async function openHistory({ folder, reports, repository, head }: Options) {
  const change = await repository?.change();
  const [stored, tested, lineage] = await Promise.all([
    readFolder(folder),
    repository && describeTested(repository.root, head),
    repository && change && lineageOf(repository.root, change.base),
  ]);
  const notes = [...stored.problems];
  if (tested?.edited)
    notes.push(
      'The checkout has uncommitted edits, so history records this run under no commit, and it will clear no failure.',
    );
  const commit = tested?.edited ? undefined : tested?.commit;
  const at = new Date().toISOString();
  const history = withLanded(stored.history, lineage ?? []);
  const name = change && (tested?.branch ?? change.commits[0]?.sha ?? change.head);
  const store: HistoryStore = {
    run: { id: await idOf(reports, commit), at, commit, change: name },
    own: history,
    async past() {
      const hasNoBase = change && history.runs.every((run) => run.change !== undefined);
      const notes = hasNoBase
        ? ['The history has no run of the base branch yet. Record one with `--history` and no `--base`.']
        : [];
      return { history, lineages: lineage ? [lineage] : [], notes };
    },
    notes,
  };
  const save = async (record: RunRecord) =>
    replaceRecords(folder, stored.paths, await packRecord(record.history, at, gzip)).catch((error) =>
      warn([
        `This run was not recorded: --history "${folder}" cannot be written (${codeOf(error)}). Name a folder that you can write to.`,
      ]),
    );
  return { store, save };
}
