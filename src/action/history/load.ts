import { gunzip } from '../../adapters/files/gzip.ts';
import { onGitHubError } from '../../adapters/github/github-error.ts';
import {
  downloadRecord,
  eventOfRun,
  listRecords,
  type RecordArtifact,
} from '../../adapters/github/record-artifacts.ts';
import type { HistoryArtifact } from '../../history/artifact.ts';
import { HISTORY_LIMITS, type History, NO_HISTORY } from '../../history/history.ts';
import { mergeHistories } from '../../history/merge.ts';
import { openRecord } from '../../history/stored.ts';
import { say } from '../../messages/message.ts';
import type { Step } from '../step.ts';

/** The newest record includes all but those of runs that overlapped it. Any beyond these wait for the next run. */
const MOST_RECORDS_TRIED = 4;

export type Loaded = Readonly<{ history: History; state: 'read' | 'none' | 'expired' | 'unreadable' }>;

/** By what the listing says. A fork's branch can have any name, so its repository decides. */
function mayCount({ target }: Step, wanted: HistoryArtifact, artifact: RecordArtifact): boolean {
  if ('pullNumber' in wanted)
    return artifact.fromOwnRepository || artifact.headRepositoryId === target.pullRequest?.headRepositoryId;
  return artifact.fromOwnRepository && (artifact.branch === wanted.branch || artifact.branch === target.defaultBranch);
}

/** A pull request from the branch lists just like a push to it, and only its run tells them apart. */
async function counts({ client }: Step, wanted: HistoryArtifact, artifact: RecordArtifact): Promise<boolean> {
  if ('pullNumber' in wanted) return true;
  const event = await eventOfRun(client, artifact.runId);
  // A `workflow_run` workflow is always the default branch's own, whichever branch's run it triages.
  return event === 'workflow_run' || ((event === 'push' || event === 'schedule') && artifact.branch === wanted.branch);
}

/** The records of one branch or pull request as one history. What goes wrong becomes a note. */
export async function loadHistory(step: Step, wanted: HistoryArtifact): Promise<Loaded> {
  const histories: History[] = [];
  const includes = new Set<number>();
  let state: Loaded['state'] = 'none';

  async function read(artifact: RecordArtifact) {
    if (!(await counts(step, wanted, artifact))) return void includes.add(artifact.id);
    const bytes = await downloadRecord(step.client, artifact);
    const text = bytes && gunzip(bytes, HISTORY_LIMITS.unpackedBytes);
    const opened = openRecord(say.history.recordOfRun(artifact.runId), text, say.history.recordWillBeSkipped);
    if (opened.history) {
      histories.unshift(opened.history);
      for (const id of [artifact.id, ...opened.history.includes]) includes.add(id);
    } else {
      step.note(opened.problem);
      // The release that wrote a newer one must still find it unread.
      if (!opened.isNewer) includes.add(artifact.id);
    }
  }

  try {
    const listed = await listRecords(step.client, wanted.name, (artifact) => mayCount(step, wanted, artifact));
    if (listed.length > 0 && listed.every(({ expired }) => expired)) state = 'expired';
    let tried = 0;
    for (const artifact of listed)
      if (!artifact.expired && !includes.has(artifact.id) && tried++ < MOST_RECORDS_TRIED) await read(artifact);
  } catch (caught) {
    onGitHubError((error) => step.note(error.explain(say.github.historyNotRead, 'actions: read')))(caught);
    state = 'unreadable';
  }
  const history = mergeHistories([...histories, { ...NO_HISTORY, includes: [...includes] }]);
  return { history, state: histories.length > 0 ? 'read' : state };
}
