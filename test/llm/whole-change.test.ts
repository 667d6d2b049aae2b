// How much of the change a model is shown, and in what order.
import { describe, expect, test } from 'vitest';
import { say } from '../../src/messages/message.ts';
import { refusal } from '../support/model-server.ts';
import { memoryScene } from './memory-scene.ts';
import { reply } from './scene.ts';
import { askAbout, binFile, FAILED, FAULTY, onBase, PICK, SPEC, warehouse } from './warehouse.ts';

const large = warehouse(150);
const OTHER = { file: SPEC, title: 'throws', error: 'RangeError: no such size', at: `${binFile(77)}:3` };
const diffIn = (prompt) => /part="diff">\n(.*?)\n<\/data/s.exec(prompt)?.[1] ?? '';
const filesIn = (prompt) => [...diffIn(prompt).matchAll(/^@@ (\S+):/gm)].map(([, file]) => file);

test('every hunk is shown under its commit, with the code around it, the best first', async () => {
  const { prompts, cluster } = await askAbout(large, {});
  expect(filesIn(prompts[0])).toHaveLength(151);
  expect(filesIn(prompts[0])[0]).toBe(cluster.leads[0].file);
  expect(diffIn(prompts[0])).toMatch(
    /@@ src\/stock.js:2 in \w{7} "Tidy the shelf"\n1\| export const shelf = \(\) => \{\n\|- {2}return 30;\n2\|\+ {2}return 3;\n3\| \};/,
  );
});

test('all causes share the start of their prompts, and one line of each names its test', async () => {
  const pullRequest = { title: 'Tidy', body: 'Test: none' };
  const { prompts } = await askAbout(large, {}, { tests: [FAILED, OTHER], pullRequest, promptSize: 12_000 });
  const [first, second] = prompts.map((prompt) => prompt.split(/<data-\w+ part="rules">/)[0]);
  expect(first).toBe(second);
  expect(filesIn(first).slice(0, 2)).toContain(binFile(77));
  expect(first).toMatch(/> Test: none.*> Test: by eye/s);
  for (const prompt of prompts) expect(prompt.match(/^Test: .*/gm)).toEqual([expect.stringContaining(SPEC)]);
});

test("the server's output is shown", async () => {
  const printed = `RangeError: no such size\n    at bin1 (/ci/app/${binFile(1)}:3:9)\n`;
  const error = 'Error: apiRequestContext.get: 500 Internal Server Error\n  - → GET http://localhost:3000/api/bins';
  const { prompts } = await askAbout(warehouse(), {}, { printed, tests: [{ ...FAILED, error }] });
  expect(prompts[0]).toMatch(/part="server">\n.*\nRangeError: no such size\n +at bin1/);
});

test('a cleared cause is not sent the change', async () => {
  const { prompts } = await askAbout(large, {}, onBase(large, FAILED));
  expect(prompts[0]).not.toContain('src/bins/');
});

test.each([5_000, 11_000, 20_000])(
  'a size of %i is kept to, and a hunk that was left out cannot be named',
  async (promptSize) => {
    const { prompts, cluster } = await askAbout(large, { suspects: [PICK] }, { promptSize });
    expect(prompts[0].length).toBeLessThanOrEqual(promptSize);
    expect(prompts[0]).toContain(cluster.leads[0].file);
    expect(prompts[0]).not.toContain(FAULTY);
    expect(cluster.leads[0].pickedBy).toBeUndefined();
  },
);

test('a huge hunk and a lock file crowd out nothing', async () => {
  const repository = warehouse();
  const lines = (text) => Array.from({ length: 5_000 }, (_, index) => `${text}(${index});\n`).join('');
  repository.commit('Generate', { 'a/generated.js': lines('draw'), 'package-lock.json': lines('pin') });
  const { prompts } = await askAbout(repository, {}, { promptSize: 11_000 });
  expect(filesIn(prompts[0])).toHaveLength(9);
  expect(diffIn(prompts[0])).toContain('1| export const shelf');
});

describe('a context that is too small', () => {
  const tests = [
    FAILED,
    OTHER,
    ...['one', 'two', 'three'].map((name) => ({ file: `${name}.spec.js`, title: name, error: `Error: ${name}` })),
  ];

  test('is found by halving, at no cost in calls, and then known', async () => {
    const tooLong = { problem: say.llm.lowerPromptSize, retry: 'shorter' };
    const answer = (prompt) => (prompt.length > 6_000 ? tooLong : { text: reply() });
    const { document, prompts } = await askAbout(large, answer, { tests });
    const causes = document.clusters.length;
    expect(causes).toBeGreaterThan(3);
    expect(document.clusters.map(({ diagnosis }) => diagnosis.analysisMode)).toEqual(Array(causes).fill('single'));
    expect(document.modelUsage.calls).toBe(causes);
    expect(prompts.filter((prompt) => prompt.includes(document.clusters.at(-1).tests[0].file))).toHaveLength(1);
  });

  test('for any prompt ends in a note', async () => {
    const { cluster, notes } = await askAbout(large, () => ({ problem: say.llm.lowerPromptSize, retry: 'shorter' }));
    expect([cluster.diagnosis.analysisMode, notes]).toEqual(['fallback', expect.stringContaining('llm-prompt-size')]);
  });

  test('is noticed when the server only counts too few tokens', async () => {
    const answer = (prompt) => {
      const isCut = prompt.length > 14_000;
      const input = isCut ? 2_050 : Math.round(prompt.length / 3.5);
      return { text: reply({ summary: isCut ? 'Of a part.' : 'Of the whole.' }), tokens: { input, output: 1 } };
    };
    const { cluster, prompts } = await askAbout(large, answer);
    expect([cluster.diagnosis.summary, prompts.length]).toEqual(['Of the whole.', 2]);
  });

  test.each([
    [400, "This model's maximum context length is 4096 tokens. Your messages and tools came to 5000."],
    [400, 'The input token count (5000) exceeds the maximum number of tokens allowed (4096).'],
    [429, 'Request too large for this model on tokens per min.'],
  ])('is known by %i %s', async (status, message) => {
    const answer = ({ prompt }) => (prompt.length > 4_000 ? refusal(status, message) : reply());
    const { diagnosis } = await memoryScene().ask('queue', answer, ['--llm-agent']);
    expect(diagnosis.analysisMode).toBe('agent');
  });
});
