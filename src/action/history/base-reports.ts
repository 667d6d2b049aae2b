import { reportsInArtifacts } from '../../adapters/github/artifact-reports.ts';
import { type ArtifactStore, otherRunArtifacts } from '../../adapters/github/artifacts.ts';
import { type BranchRun, pushRunsOf } from '../../adapters/github/branch-runs.ts';
import { isNamedBy, looksLikeReport } from '../../adapters/github/choose-artifacts.ts';
import { UserError } from '../../domain/user-error.ts';
import type { History, Lineage } from '../../history/history.ts';
import { historyOfReports } from '../../history/past-run.ts';
import type { Workflow } from '../job.ts';
import { log, secrets } from '../log.ts';
import type { Step } from '../step.ts';

const MOST_RUNS_TRIED = 2;
/** Each is an API call. The tests of any further shard simply have no result on the base. */
const MOST_ARTIFACTS = 6;

const isOfWorkflow = (run: BranchRun, { name, path }: Workflow): boolean =>
  path && run.path ? run.path === path : run.name === name;

function likelyReportsOf({ client, inputs }: Step, runId: number): ArtifactStore {
  const store = otherRunArtifacts(client, runId);
  const patterns = inputs.artifacts;
  return {
    ...store,
    list: async () =>
      (await store.list())
        .filter((one) => (patterns.length > 0 ? patterns.some((name) => isNamedBy(name, one)) : looksLikeReport(one)))
        .filter(({ expired }) => !expired)
        .slice(0, MOST_ARTIFACTS),
  };
}

/** Until a branch has a record, the reports of this workflow's latest run at or before the base stand in for one. */
export async function historyFromReports(step: Step, branch: string, lineage: Lineage): Promise<History | undefined> {
  const { client, inputs, job, target } = step;
  // Nothing would say which of that run's artifacts is this suite's.
  if (inputs.commentTag && inputs.artifacts.length === 0) return undefined;
  const runs = (await pushRunsOf(client, branch))
    .filter((run) => run.id !== target.runId && isOfWorkflow(run, target.workflow) && lineage.includes(run.commit))
    .sort((a, b) => lineage.indexOf(a.commit) - lineage.indexOf(b.commit));
  for (const { id, commit, at } of runs.slice(0, MOST_RUNS_TRIED)) {
    try {
      const artifacts = await reportsInArtifacts(likelyReportsOf(step, id), {
        tempFolder: job.tempFolder,
        note: (note) => log.info(`${note}`),
        log: log.info,
      });
      const reports = artifacts.flatMap(({ files }) => files);
      return await historyOfReports({ id: String(id), commit, at }, reports, secrets());
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      log.info(`Run ${id} of the base branch has no usable report.`);
    }
  }
  return undefined;
}
