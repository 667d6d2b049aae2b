// Agent mode: its rounds, its tools and their guards.
import { describe, expect, test } from 'vitest';
import { refusal, toolCalls } from '../support/model-server.ts';
import { memoryScene } from './memory-scene.ts';
import { reply } from './scene.ts';

const scene = memoryScene();

const toolsOf = ({ body }) => body.tools?.map((tool) => tool.function.name);
const outputsOf = ({ requests }) =>
  requests.at(-1).body.messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));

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
      `${(await scene.repository.change()).base.slice(0, 12)} Start`,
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
  expect([decided, unasked, unable].map(({ notes }) => notes.includes('takes no tools'))).toEqual([false, false, true]);
});

describe('current models', () => {
  const search = toolCalls(['search', { text: 'most' }]);
  const hasUsedTools = ({ messages }) => messages.some(({ role }) => role === 'tool');
  const noToolsWhileThinking = refusal(
    400,
    "Function tools with reasoning_effort are not supported in /v1/chat/completions. Set reasoning_effort to 'none'.",
    { param: 'reasoning_effort' },
  );

  test.each([[[]], [['--llm-extra-body', '{"reasoning_effort": "high"}']]])(
    'one that takes tools only with its reasoning off keeps them %j',
    async (flags) => {
      const answer = ({ body }) =>
        body.tools && body.reasoning_effort !== 'none' ? noToolsWhileThinking : hasUsedTools(body) ? reply() : search;
      const { server, diagnosis, notes } = await scene.ask('queue', answer, ['--llm-agent', ...flags]);
      expect([diagnosis.analysisMode, diagnosis.steps.length, server.requests.length]).toEqual(['agent', 1, 3]);
      expect(notes).not.toContain('tools');
    },
  );

  test('one that cannot turn it off loses them, and the run says so', async () => {
    const noNone = refusal(400, "'reasoning_effort' does not support 'none' with this model.", {
      param: 'reasoning_effort',
    });
    const answer = ({ body }) => (body.reasoning_effort ? noNone : body.tools ? noToolsWhileThinking : reply());
    const { diagnosis, notes } = await scene.ask('queue', answer, ['--llm-agent']);
    expect([diagnosis.analysisMode, notes]).toEqual(['single', expect.stringContaining('takes no tools')]);
  });

  test.each([[[]], [['--llm-stream', 'json']]])('signed thoughts go back as they came %j', async (flags) => {
    // It looks like a secret, and must not be masked.
    const extra_content = { google: { thought_signature: `ghp_${'a1B2'.repeat(9)}` } };
    const thoughts = {
      reasoning_content: 'Look first.',
      reasoning_details: [{ type: 'reasoning.encrypted', data: 'c2ln' }],
    };
    const signed = { ...search, ...thoughts, tool_calls: [{ ...search.tool_calls[0], extra_content }] };
    const { server } = await scene.ask('queue', (_, index) => (index ? reply() : signed), ['--llm-agent', ...flags]);
    expect(server.requests[1].body.messages[2]).toMatchObject({ ...thoughts, tool_calls: [{ extra_content }] });
  });
});

describe('guards', () => {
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

    const slowly = () => new Promise((resolve) => setTimeout(resolve, 50, reply()));
    const { document } = await scene.ask('many', slowly, flags);
    const modes = document.clusters.map(({ diagnosis }) => diagnosis.analysisMode);
    expect(modes).toEqual([...Array(4).fill('agent'), ...Array(3).fill('rules')]);
  });
});
