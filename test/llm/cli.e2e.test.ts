// The built CLI with a model, on a real repository and the reports that Playwright wrote for it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { MODEL, startModel, toolCalls } from '../support/model-server.ts';
import { PLANTED, PRICE_FIX, REPLY, reply, SECRET, useScene } from './scene.ts';

const scene = useScene({ price: ['price.spec'], queue: ['queue'], press: ['press'] });
const KEY = 'key-for-this-test-0123456789';
const PROVE = ['--prove', '--test-command', 'node node_modules/@playwright/test/cli.js test'];

const ask = (...args) => scene.ask('price', ...args);
const outcomesOf = ({ steps }) => steps.map(({ outcome }) => outcome);

test('a plain server gets one request with the defaults, and no key', async () => {
  const { server, diagnosis, document } = await ask(() => reply());
  const [{ body, headers }] = server.requests;
  expect(server.requests).toHaveLength(1);
  expect(body).toMatchObject({ model: MODEL, max_tokens: 4096, temperature: 0.3 });
  expect(body.response_format.json_schema).toMatchObject({ strict: true, schema: { additionalProperties: false } });
  expect(body.messages[1].content[1].image_url.url).toMatch(/^data:image\/png;base64,iVBOR/);
  expect(headers.authorization).toBeUndefined();
  expect(diagnosis).toMatchObject({ summary: REPLY.summary, analysisMode: 'single', model: MODEL });
  expect(document.modelUsage).toEqual({ name: MODEL, calls: 1, cached: 0, inputTokens: 100, outputTokens: 20 });
});

test('the prompt has the run and no secret, a diff in the reply fits git, and a re-run costs nothing', async () => {
  const server = await startModel(() => reply({ codeDiffs: [{ file: 'src/price.js', diff: PRICE_FIX }] }));
  const flags = [...server.flags, '--history', scratch(), '--fail-on', 'change', '--pr-body', `Sent with ${KEY}.`];
  const triage = () => scene.triage('price', flags, { DEPLOY_TOKEN: KEY });
  const [first, second] = [await triage(), await triage()];
  const [{ prompt }, ...more] = server.requests;
  for (const part of ['>3|   return sum', '>37|   expect(total(', 'failed, failed', PLANTED, 'Sent with [redacted]'])
    expect(prompt).toContain(part);
  expect(prompt).not.toContain(SECRET);
  expect([first.status, more, second.diagnosis]).toEqual([1, [], { ...first.diagnosis, cached: true }]);
  const applied = spawnSync('git', ['apply', '--check'], {
    cwd: scene.folder,
    input: first.diagnosis.codeDiffs[0].diff,
  });
  expect(applied.status, String(applied.stderr)).toBe(0);
});

test('a bad setting is bad usage', async () => {
  const { status, stderr } = await scene.run('price', ['--llm-model', MODEL]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--llm-base-url is not set')]);
});

test("a terminal sees the prose as it is written, without the model's control codes, and then it is wiped", async () => {
  const env = { TERM: 'xterm', NODE_OPTIONS: '--import=data:text/javascript,process.stderr.isTTY=true' };
  const { stderr } = await ask(() => reply({ summary: 'Red \u001b[31m alert for the cart.' }), [], { env });
  const frames = stderr.split('\r\u001b[J').slice(1);
  expect(frames.filter((frame) => frame.includes('Red')).length).toBeGreaterThan(2);
  expect(frames.at(-2)).toMatch(/Red.*alert for the cart\. The change reads/);
  expect(frames.at(-1)).not.toContain('Red');
  expect(stderr).not.toContain('\u001b[31m');
  expect(stderr).not.toContain('"summary"');
});

test('in agent mode nothing outside the commit, of a dependency or secret is read', async () => {
  writeFileSync(join(scene.folder, 'ignored.js'), '// ignored-content\n');
  appendFileSync(join(scene.folder, '.git/info/exclude'), 'ignored.js\n');
  const paths = [
    ...['../outside.js', 'src/../../outside.js', scene.outside, 'link.js', 'ignored.js'],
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
  const answer = (_, round) => (round < 4 ? toolCalls(...calls.slice(round * 5, round * 5 + 5)) : reply());
  const { server, diagnosis } = await scene.ask('queue', answer, ['--llm-agent']);
  expect(outcomesOf(diagnosis)).toEqual([
    ...Array(calls.length - 2).fill(expect.stringMatching(/^Refused: /)),
    'Matches: 0.',
    'Matches: 0.',
  ]);
  expect(server.requests.at(-1).prompt).not.toMatch(/\w-content|dotenv-|repositoryformatversion|horses/);
});

describe('llm-command', () => {
  test('gets the prompt on stdin and none of our keys, and its stdout is the reply', async () => {
    const folder = scratch();
    const command = `cat > ${folder}/prompt; env > ${folder}/env; printf '%s' "$REPLY_TEXT"`;
    const env = { REPLY_TEXT: reply(), FAULTLINE_LLM_API_KEY: KEY };
    const { diagnosis } = await scene.triage('price', ['--llm-command', command], env);
    expect(diagnosis).toMatchObject({ summary: REPLY.summary, analysisMode: 'single', model: 'cat' });
    expect(diagnosis.contextUsed).not.toContain('screenshot');
    expect(readFileSync(join(folder, 'prompt'), 'utf8')).toMatch(/one JSON object.*totals a cart/s);
    expect(readFileSync(join(folder, 'env'), 'utf8')).not.toContain(KEY);
  });

  test.each([
    ['echo not logged in >&2; exit 3', 'exited with 3: `not logged in`'],
    ['yes', 'cut off'],
  ])('%j falls back', async (command, note) => {
    const { diagnosis, notes } = await scene.triage('price', ['--llm-command', command]);
    expect([diagnosis.analysisMode, notes]).toEqual(['fallback', expect.stringContaining(note)]);
  });

  test.skipIf(!existsSync('/proc/self'))('at the deadline it is killed, with what it started', async () => {
    const file = join(scratch(), 'pid');
    const flags = ['--llm-command', `sleep 600 & echo $! > ${file}; wait`, '--llm-timeout', '2'];
    expect((await scene.triage('price', flags)).notes).toContain('did not finish within 2 s');
    const stat = `/proc/${readFileSync(file, 'utf8').trim()}/stat`;
    await expect.poll(() => !existsSync(stat) || / Z /.test(readFileSync(stat, 'utf8'))).toBe(true);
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

  test("the experiment decides over the model's hunk, and its patch is run", async () => {
    const suspects = ['src/limits.js:2', 'src/price.js:3'];
    const codeDiffs = [{ file: 'src/limits.js', diff: '@@\n-  return 2;\n+  return 4;\n' }];
    const { server, cluster } = await scene.ask('queue', () => reply({ verdict: 'data', suspects, codeDiffs }), PROVE);
    expect(server.requests).toHaveLength(1);
    expect(cluster).toMatchObject({
      verdict: 'regression',
      decidedBy: 'experiment',
      suspects: [{ file: 'src/limits.js', grade: 'confirmed' }],
      diagnosis: { rootCause: REPLY.rootCause, codeDiffs: [{ file: 'src/limits.js', verified: true }] },
    });
  });
});
