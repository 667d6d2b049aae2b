import { documentSchema } from '../../src/document/schema.ts';
import { NO_HISTORY } from '../../src/history/history.ts';
import { Memory } from '../../src/history/store.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryReport } from './memory-reports.ts';

/** The engine, in process. Takes the inputs of `triage()`, and gives the document as its readers get it: through JSON. */
export async function triageReports(reports, inputs = {}) {
  const document = JSON.parse(JSON.stringify(await triage({ reports, ...inputs })));
  documentSchema.parse(document);
  return document;
}

/** For tests as `memoryReport` takes them, run on the head of `inputs.repository`. `errors` are outside any test. */
export const triageTests = (tests, { errors, ...inputs } = {}) =>
  triageReports([memoryReport(tests, { errors, files: inputs.repository?.filesAt() })], inputs);

/** The `memory` input of a pull request whose base has had these runs, oldest first. Each is a list of tests. */
export async function memoryAfter(runs) {
  const lineage = [];
  let history = NO_HISTORY;
  const memoryFor = (identity, own) =>
    new Memory({
      run: {
        id: `run-${lineage.length}`,
        at: new Date(Date.UTC(2025, 0, 1, lineage.length)).toISOString(),
        ...identity,
      },
      own,
      past: async () => ({ history, lineages: [lineage] }),
      secrets: [],
    });
  for (const tests of runs) {
    const commit = String(lineage.length).padStart(40, 'a');
    const memory = memoryFor({ commit }, history);
    await triageTests(tests, { memory });
    history = memory.history;
    lineage.unshift(commit);
  }
  return memoryFor({ change: 'topic' }, NO_HISTORY);
}
