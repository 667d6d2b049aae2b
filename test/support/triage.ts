import { documentSchema } from '../../src/core/document/schema.ts';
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
