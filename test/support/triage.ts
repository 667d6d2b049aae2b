import { documentSchema } from '../../src/document/schema.ts';
import { NO_HISTORY } from '../../src/history/history.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryReport } from './memory-reports.ts';

/** The engine, in process. Takes the inputs of `triage()`, and gives the document as its readers get it: through JSON. */
export async function triageInFull(reports, inputs = {}) {
  const result = await triage(await readRun(reports), inputs);
  const document = JSON.parse(JSON.stringify(result.document));
  documentSchema.parse(document);
  return { ...result, document };
}

export const triageReports = async (reports, inputs = {}) => (await triageInFull(reports, inputs)).document;

/** For tests as `memoryReport` takes them, run on the head of `inputs.repository`. `errors` are outside any test. */
export const triageTests = (tests, { errors, ...inputs } = {}) =>
  triageReports([memoryReport(tests, { errors, files: inputs.repository?.filesAt() })], inputs);

/** The history that a store has once a run with these tests has joined it. */
export const recordOf = async (tests, history, inputs = {}) =>
  (await triageInFull([memoryReport(tests)], { ...inputs, history })).record.history;

/** The `history` input of a pull request whose base has had these runs, oldest first. Each is a list of tests. */
export async function historyAfter(runs) {
  const lineage = [];
  let history = NO_HISTORY;
  const storeFor = (identity, own) => ({
    run: { id: `run-${lineage.length}`, at: new Date(Date.UTC(2025, 0, 1, lineage.length)).toISOString(), ...identity },
    own,
    past: async () => ({ history, lineages: [lineage] }),
  });
  for (const tests of runs) {
    const commit = String(lineage.length).padStart(40, 'a');
    history = await recordOf(tests, storeFor({ commit }, history));
    lineage.unshift(commit);
  }
  return storeFor({ change: 'topic' }, NO_HISTORY);
}
