// `--history DIR`.

import { createHash } from 'node:crypto';
import { gzip } from '../adapters/files/gzip.ts';
import { readRecords, replaceRecords } from '../adapters/files/history-folder.ts';
import { defaultBranchOf, describeTested, lineageOf } from '../adapters/git/lineage.ts';
import type { GitRepository } from '../adapters/git/repository.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { History } from '../history/history.ts';
import { mergeHistories } from '../history/merge.ts';
import type { RunRecord } from '../history/record-run.ts';
import type { HistoryStore } from '../history/store.ts';
import { openRecord, packRecord } from '../history/stored.ts';
import { withLanded } from '../history/timeline.ts';
import { type Message, say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { warn } from './terminal.ts';

export type Folder = Readonly<{
  history: History;
  /** The files that it was read from. */
  paths: readonly string[];
  problems: readonly Message[];
}>;

const codeOf = (error: unknown) => String((error as NodeJS.ErrnoException).code);

export async function readFolder(folder: string): Promise<Folder> {
  const problems: Message[] = [];
  const files = await readRecords(folder).catch((error) => {
    problems.push(say.history.folderUnreadable(quote(folder, 200), codeOf(error)));
    return [];
  });
  const usable = files.flatMap(({ path, text }) => {
    const { history, problem } = openRecord(say.history.recordInFile(quote(path, 300)), text, say.history.deleteRecord);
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
  if (tested?.edited) notes.push(say.history.uncommittedEdits);
  if (repository && tested?.branch && !change) {
    const usual = (await defaultBranchOf(repository.root))?.replace(/^origin\//, '');
    if (usual && usual !== tested.branch) notes.push(say.history.recordedAsBase(quote(tested.branch), quote(usual)));
  }
  const commit = tested?.edited ? undefined : tested?.commit;
  const at = new Date().toISOString();
  const history = withLanded(stored.history, lineage ?? []);
  const name = change && (tested?.branch ?? change.commits[0]?.sha ?? change.head);
  const store: HistoryStore = {
    run: { id: await idOf(reports, commit), at, commit, change: name },
    own: history,
    async past() {
      const hasNoBase = change && history.runs.every((run) => run.change !== undefined);
      const notes = hasNoBase ? [say.history.noBaseRun] : [];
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
