import { expect, test } from 'vitest';
import { jsonReport } from '../reports/support.ts';
import { triageReports } from '../support/triage.ts';
import { inMemory } from './support.ts';

test('a diagnosis stays within its limits when masks are longer than the secrets', async () => {
  const pattern = { id: 'till', match: 'no till', verdict: 'environment', rootCause: 'The till is shut. '.repeat(22) };
  const reports = [inMemory(jsonReport([{ title: 'pays', outcome: 'failed', message: 'Error: no till' }]))];
  const inputs = {
    configFile: { name: 'faultline.config.json', bytes: Buffer.from(JSON.stringify({ patterns: [pattern] })) },
  };
  const { summary } = (await triageReports(reports, inputs)).clusters[0].diagnosis;
  const secrets = ['The t', 'ill i', 'shut', ...summary.match(/\S..\S/g)];
  const { diagnosis } = (await triageReports(reports, { ...inputs, secrets })).clusters[0];
  expect([diagnosis.summary.length, diagnosis.rootCause.length]).toEqual([280, 800]);
});
