// Agent mode in the built CLI: its rounds, its tools and their guards.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refusal, toolCalls } from '../support/model-server.ts';
import { reply, SECRET, useScene } from './scene.ts';

const scene = useScene({ queue: ['queue'], press: ['press'], price: ['price.spec'], many: ['many/'] });
const PROVE = ['--prove', '--test-command', 'node node_modules/@playwright/test/cli.js test'];

const toolsOf = ({ body }) => body.tools?.map((tool) => tool.function.name);
const outputsOf = ({ requests }) =>
  requests.at(-1).body.messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));
const outcomesOf = ({ steps }) => steps.map(({ outcome }) => outcome);

/** A model that makes each round's calls, and then replies. */
const investigate = (rounds, flags = [], last = reply()) =>
  scene.ask('queue', (_, index) => (rounds[index] ? toolCalls(...rounds[index]) : last), ['--llm-agent', ...flags]);

test.each([[[]], [['--llm-stream', 'json']]])('reads, searches and may then cite what it read %j', async (flags) => {
  const rounds = [
    [
      ['search', { text: 'SENDER' }],
      ['read_file', { path: './src/mailer.js' }],
    ],
    [
      ['read_hunk', {}],
      ['read_hunk', { path: 'src/limits.js' }],
      ['read_history', { path: 'src/limits.js' }],
    ],
  ];
  const rootCause = 'The sender is at src/mailer.js:2. More is at src/long.js:2.';
  const { server, diagnosis, document } = await investigate(rounds, flags, reply({ rootCause }));
  expect(toolsOf(server.requests[0])).toEqual(['read_file', 'search', 'read_hunk', 'read_history']);
  expect(outputsOf(server)).toEqual(
    [
      "src/mailer.js:2: exports.sender = 'shop';",
      " 1| exports.password = '[redacted]';",
      'src/limits.js (modified)',
      '-  return 3;\n+  return 2;',
      `${scene.repository.git('rev-parse', '--short=12', 'main')} Start`,
    ].map((text) => expect.stringContaining(text)),
  );
  expect(diagnosis).toMatchObject({
    analysisMode: 'agent',
    cutShort: false,
    rootCause: 'The sender is at src/mailer.js:2.',
    steps: rounds.flat().map(([tool, input]) => ({ tool, input: JSON.stringify(input) })),
  });
  expect(document.modelUsage).toMatchObject({ calls: 3, inputTokens: 300 });
});

test('is only for undecided causes, only when asked for, and only where the server has tools', async () => {
  const decided = await scene.ask('price', () => reply(), ['--llm-agent']);
  const unasked = await scene.ask('queue', () => reply());
  const noTools = ({ body }) => (body.tools ? refusal(400, 'this model does not support tools') : reply());
  const unable = await scene.ask('queue', noTools, ['--llm-agent']);
  for (const { server, diagnosis } of [decided, unasked, unable])
    expect([toolsOf(server.requests.at(-1)), diagnosis.analysisMode]).toEqual([undefined, 'single']);
  expect(decided.server.requests).toHaveLength(1);
});

describe('guards', () => {
  test('nothing outside the commit, of a dependency or secret is read', async () => {
    writeFileSync(join(scene.folder, 'untracked.js'), '// untracked-content\n');
    const paths = [
      ...['../outside.js', 'src/../../outside.js', scene.outside, 'link.js', 'untracked.js'],
      ...['.git/config', 'node_modules/@playwright/test/package.json', 'vendor/lib/index.js', 'src/../.env', './.env'],
      ...['.npmrc', 'deploy/server.pem', 'config/credentials.json'],
    ];
    const calls = [
      ...paths.map((path) => ['read_file', { path }]),
      ['read_hunk', { path: '.env' }],
      ['run_test', { on: 'head' }],
      ['try_patch', { path: 'src/limits.js', diff: '' }],
      ['read_file', '{"path":'],
      ['search', { text: '-content' }],
      ['search', { text: SECRET.slice(0, 8) }],
    ];
    const { server, diagnosis } = await investigate([0, 5, 10, 15].map((from) => calls.slice(from, from + 5)));
    expect(outcomesOf(diagnosis)).toEqual([
      ...Array(calls.length - 2).fill(expect.stringMatching(/^Refused: /)),
      'Matches: 0.',
      'Matches: 0.',
    ]);
    expect(server.requests.at(-1).prompt).not.toMatch(/\w-content|dotenv-|repositoryformatversion|horses/);
  });

  test('the output and the number of calls in a round are capped', async () => {
    const calls = [['search', { text: 'filler' }], ...Array(9).fill(['read_file', { path: 'src/long.js', line: 100 }])];
    const { server, diagnosis } = await investigate([calls]);
    const [, read] = outputsOf(server);
    expect(diagnosis.steps).toHaveLength(5);
    expect(diagnosis.steps[0].outcome).toBe('Matches: 30 or more.');
    expect(read).toMatch(/400 lines:\n 100\| .*cut off here/s);
    expect(Math.max(...outputsOf(server).map(({ length }) => length))).toBeLessThan(6_100);
  });

  test('after five rounds it must reply, and one that will not is given up', async () => {
    const search = toolCalls(['search', { text: 'most' }]);
    const willing = await scene.ask('queue', ({ body }) => (body.tools ? search : reply()), ['--llm-agent']);
    const stubborn = await scene.ask('queue', () => search, ['--llm-agent']);
    for (const { server, diagnosis } of [willing, stubborn]) {
      expect(server.requests.map(({ body }) => 'tools' in body)).toEqual([true, true, true, true, true, false]);
      expect([diagnosis.steps.length, diagnosis.cutShort]).toEqual([5, true]);
    }
    expect([willing.diagnosis.analysisMode, stubborn.diagnosis.analysisMode]).toEqual(['agent', 'fallback']);
  });

  test("rounds count towards the run's cap, and a call kept for a round that never came is not lost", async () => {
    const search = toolCalls(['search', { text: 'most' }]);
    const flags = ['--llm-agent', '--llm-max-calls', '4'];
    const eager = await scene.ask('queue', ({ body }) => (body.tools ? search : reply()), flags);
    expect([eager.server.requests.length, eager.diagnosis.cutShort]).toEqual([4, true]);

    const slowly = () => new Promise((resolve) => setTimeout(resolve, 300, reply()));
    const { document } = await scene.ask('many', slowly, flags);
    const modes = document.clusters.map(({ diagnosis }) => diagnosis.analysisMode);
    expect(modes).toEqual([...Array(4).fill('agent'), ...Array(3).fill('rules')]);
  });
});

describe('with prove', () => {
  test('it runs tests and tries patches in a copy, which proves nothing', async () => {
    const patch = (path, from, to) => ['try_patch', { path, diff: `@@\n-${from}\n+${to}\n` }];
    const calls = [
      ['run_test', { on: 'head' }],
      patch('src/limits.js', '  return 2;', '  return 9;'),
      patch('tests/press.spec.js', "  expect(most > 3 ? 'running' : 'jammed').toBe('running');", ''),
      patch('playwright.config.js', 'module.exports = { retries: 1, workers: 1 };', 'module.exports = {};'),
      patch('../outside.js', '// outside-content', ''),
    ];
    const answer = (_, index) => (index ? reply() : toolCalls(...calls));
    const { diagnosis, cluster } = await scene.ask('press', answer, ['--llm-agent', ...PROVE]);
    expect(outcomesOf(diagnosis)).toEqual([
      expect.stringContaining('failed in the same way'),
      'The test passed.',
      'Refused: a test may be changed only once it is shown to be at fault.',
      expect.stringContaining('it decides how the tests are run'),
      expect.stringContaining('outside the repository'),
    ]);
    expect([cluster.fromChange, cluster.fix]).toEqual([null, undefined]);
    expect(scene.repository.git('status', '--porcelain', '--untracked-files=no')).toBe('');
  });

  test('a patch cannot carry a file from outside into the prompt', async () => {
    const read = `require('node:fs').readFileSync(${JSON.stringify(scene.outside)}, 'utf8')`;
    const diff = `@@\n-  return 2;\n+  throw new Error(${read});\n`;
    const answer = (_, index) => (index ? reply() : toolCalls(['try_patch', { path: 'src/limits.js', diff }]));
    const { server, diagnosis, stdout } = await scene.ask('press', answer, ['--llm-agent', ...PROVE]);
    expect(JSON.stringify(server.requests) + stdout).not.toContain('outside-content');
    expect(outcomesOf(diagnosis)).toEqual(['The run ended in another way.']);
  });

  test('what an experiment showed stands, and gets no tools', async () => {
    const dissent = reply({ verdict: 'data', suspects: [{ file: '.env', line: 1, reason: 'It changed.' }] });
    const { server, cluster } = await scene.ask('queue', () => dissent, ['--llm-agent', ...PROVE]);
    expect(server.requests.map(toolsOf)).toEqual([undefined]);
    expect(cluster).toMatchObject({
      verdict: 'regression',
      decidedBy: 'experiment',
      suspects: [{ file: 'src/limits.js', grade: 'confirmed' }],
    });
  });
});
