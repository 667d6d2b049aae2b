// A change of many hunks, with a failure that names none of them, and a model in memory.
import { documentSchema } from '../../src/document/schema.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { readLog } from '../../src/server-output/log-reader.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { reply } from './scene.ts';

const bin = (index, size) =>
  `export function bin${index}() {\n  const label = 'bin ${index}';\n  return [label, ${size}];\n}\n`;
export const binFile = (index) => `src/bins/bin${index}.js`;

export const FAULTY = 'src/stock.js';
export const SPEC = 'tests/stock.spec.js';
export const FAILED = { file: SPEC, title: 'has room', error: notToBe(true, false), at: `${SPEC}:5` };
export const PASSED = { file: SPEC, title: 'has room' };
export const PICK = { file: FAULTY, line: 2, reason: 'The shelf shrank.' };

/** The test imports the first bins, and reads `FAULTY` in a way that no rule can follow. */
export function warehouse(bins = 6) {
  const all = (size) =>
    Object.fromEntries(Array.from({ length: bins }, (_, index) => [binFile(index), bin(index, size)]));
  const repository = memoryRepository({
    ...all(100),
    [FAULTY]: 'export const shelf = () => {\n  return 30;\n};\n',
    'src/bins.js': `${[0, 1, 2, 3, 4].map((n) => `import { bin${n} } from './bins/bin${n}.js';`).join('\n')}\nexport const fits = () => [bin0(), bin1(), bin2(), bin3(), bin4()].length < globalThis.room;\n`,
    [SPEC]:
      "import { expect, test } from '@playwright/test';\nimport { fits } from '../src/bins.js';\n\ntest('has room', () => {\n  expect(fits()).toBe(true);\n});\n",
  });
  repository.commit('Tidy the shelf\n\nTest: by eye', { [FAULTY]: ['30', '3'] });
  repository.commit('Tidy the bins', all(200));
  return repository;
}

export const onBase = (repository, result) => ({ baseline: [memoryReport([result], { files: repository.filesAt() })] });

/** `answer` is a reply's fields, or a function from the prompt to a whole answer. */
export async function askAbout(
  repository,
  answer,
  { tests = [FAILED], promptSize = 120_000, printed = '', ...inputs } = {},
) {
  const prompts = [];
  const chat = async ({ messages }) => {
    prompts.push(messages.map(({ text }) => text).join('\n'));
    return typeof answer === 'function' ? answer(prompts.at(-1)) : { text: reply(answer) };
  };
  const consultant = {
    model: { name: 'stand-in', chat },
    identity: '',
    maxCalls: 20,
    promptSize,
    images: false,
    agent: false,
  };
  const output = printed ? { logs: [readLog('server.log', printed)], warnings: [] } : undefined;
  const run = await readRun([memoryReport(tests, { files: repository.filesAt() })], output);
  const result = await triage(run, { repository, consultant, ...inputs });
  const document = documentSchema.parse(JSON.parse(JSON.stringify(result.document)));
  return { document, cluster: document.clusters[0], prompts, notes: document.notes.join('\n') };
}
