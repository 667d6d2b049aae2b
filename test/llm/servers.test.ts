// The real client, against servers that each have the quirks of one product.
import { describe, expect, test } from 'vitest';
import { rootsOf } from '../../src/adapters/llm/client.ts';
import { MODEL, refusal, startModel } from '../support/model-server.ts';
import { memoryScene } from './memory-scene.ts';
import { REPLY, reply } from './scene.ts';

const scene = memoryScene();
const KEY = 'key-for-this-test-0123456789';
const hasImage = ({ body }) => JSON.stringify(body).includes('image_url');

const ask = (...args) => scene.ask('price', ...args);

describe('set-up', () => {
  test('settings come from flags and variables, and nothing from the OPENAI_* variables', async () => {
    const [server, other] = [await startModel(() => reply()), await startModel(() => reply())];
    const theirs = {
      OPENAI_BASE_URL: other.url,
      OPENAI_API_KEY: 'theirs-key',
      OPENAI_ORG_ID: 'theirs-org',
      OPENAI_CUSTOM_HEADERS: 'X-Theirs: theirs-header',
      OPENAI_LOG: 'debug',
    };
    const without = await scene.triage('price', [], theirs);
    expect(without.diagnosis.analysisMode).toBe('rules');
    expect(without.document.modelUsage).toBeUndefined();

    const flags = [
      '--llm-max-tokens',
      '99',
      '--llm-extra-body',
      '{"top_k":4,"temperature":null}',
      '--llm-images=never',
    ];
    const ours = { FAULTLINE_LLM_BASE_URL: server.origin, FAULTLINE_LLM_MODEL: MODEL, FAULTLINE_LLM_API_KEY: KEY };
    const { diagnosis } = await scene.triage('price', flags, { ...theirs, ...ours });
    const [request] = server.requests;
    expect(request.body).toMatchObject({ max_tokens: 99, top_k: 4 });
    expect(request.body).not.toHaveProperty('temperature');
    expect(request.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(JSON.stringify(request.headers)).not.toContain('theirs');
    expect([hasImage(request), diagnosis.contextUsed.includes('screenshot')]).toEqual([false, false]);
    expect(other.paths).toEqual([]);
  });

  test.each([
    ['', '/', ['/v1/chat/completions', '/chat/completions']],
    ['/openai/v1', '/openai/v1/', ['/openai/v1/chat/completions']],
    ['/v1', '/v1/chat/completions?tenant=a', ['/v1/chat/completions?tenant=a']],
  ])('an API at %j is found from %j', async (root, given, paths) => {
    const server = await startModel(() => reply(), { root });
    const { diagnosis } = await scene.triage('price', ['--llm-base-url', server.origin + given, '--llm-model', MODEL]);
    expect([diagnosis.analysisMode, server.paths]).toEqual(['single', paths]);
  });

  test("Azure's bare endpoint gets its path", () => {
    expect(rootsOf(new URL('https://team.openai.azure.com/'))).toEqual(['https://team.openai.azure.com/openai/v1']);
  });

  test.each([
    [['--llm-model', 'm'], '--llm-base-url is not set'],
    [['--llm-model', 'm', '--llm-base-url', 'localhost:1'], '--llm-base-url is not an http or https address'],
    [['--llm-command', 'cat', '--llm-base-url', 'x'], 'are both set'],
    [['--llm-command', 'cat', '--llm-timeout', 'soon'], '--llm-timeout cannot be `soon`'],
    [['--llm-command', 'cat', '--llm-max-calls', '1.5'], 'Use a whole number'],
  ])('%j is refused', async (flags, message) => {
    await expect(scene.triage('price', flags)).rejects.toThrow(message);
  });

  test('half a set-up in the environment only warns', async () => {
    const { diagnosis, stderr } = await scene.triage('price', [], { FAULTLINE_LLM_MODEL: MODEL });
    expect([diagnosis.analysisMode, stderr]).toEqual(['rules', expect.stringContaining('--llm-base-url is not set')]);
  });
});

describe('quirks', () => {
  test("a reasoning model's refusals are learned once", async () => {
    const server = await startModel(({ body }) => {
      const param = ['max_tokens', 'temperature'].find((field) => field in body);
      return param ? refusal(400, 'Not with this model.', { param, code: 'unsupported_parameter' }) : reply();
    });
    const { document } = await scene.triage('many', server.flags);
    expect(document.clusters.map(({ diagnosis }) => diagnosis.analysisMode)).toEqual(Array(7).fill('single'));
    expect(server.requests.at(-1).body.max_completion_tokens).toBe(4096);
    // Only the three that start together have to find out.
    expect(server.requests.length).toBeLessThanOrEqual(7 + 3 * 2);
  });

  test('a server with no JSON modes and no system role is asked in plain words', async () => {
    const { server, diagnosis } = await ask(({ body }) => {
      if (body.response_format) return refusal(400, `response_format ${body.response_format.type} is unavailable`);
      return body.messages[0].role === 'system' ? refusal(400, 'No.', { param: 'messages[0].role' }) : reply();
    });
    const formats = server.requests.map(({ body }) => body.response_format?.type);
    expect(formats).toEqual(['json_schema', 'json_object', undefined, undefined]);
    expect(server.requests.at(-1).prompt).toContain('one JSON object');
    expect(diagnosis.analysisMode).toBe('single');
  });

  test.each([
    refusal(500, 'image input is not supported - hint: you may need to provide the mmproj'),
    refusal(400, 'content must be a string'),
  ])('a refused image is left out, and not claimed (%#)', async (refuse) => {
    const { server, diagnosis } = await ask((request) => (hasImage(request) ? refuse : reply()));
    expect(server.requests.map(hasImage)).toEqual([true, false]);
    expect(diagnosis.analysisMode).toBe('single');
    expect(diagnosis.contextUsed).not.toContain('screenshot');
  });

  test('thinking in a field of its own, in tags or before a fence is passed over', async () => {
    const draft = reply({ summary: 'A draft.' });
    const answers = [
      { reasoning: draft, content: reply() },
      { reasoning_content: draft, content: [{ type: 'text', text: reply() }] },
      `<think>${draft}</think>${reply()}`,
      `Perhaps {so} ${draft}</think>\n${reply()}`,
      `Here it is:\n\`\`\`json\n${reply()}\n\`\`\`\nAnything else?`,
    ];
    const server = await startModel((_, index) => answers[index % answers.length]);
    const { document } = await scene.triage('many', server.flags);
    expect(document.clusters.map(({ diagnosis }) => diagnosis.summary)).toEqual(Array(7).fill(REPLY.summary));
  });

  test.each([
    ['a busy server', refusal(429, 'Slow down', { headers: { 'retry-after': '0.05' } })],
    ['a reply that is no JSON', 'I think it is the coupon.'],
    ['a reply with no confidence', reply({ confidence: 'high' })],
  ])('%s gets one more try', async (_, first) => {
    const { server, diagnosis } = await ask((_, index) => (index === 0 ? first : reply()));
    expect([server.requests.length, diagnosis.analysisMode]).toEqual([2, 'single']);
  });

  test('a prompt that overflows the context is halved', async () => {
    const overflow = refusal(400, 'the request exceeds the available context size');
    const { server, diagnosis } = await ask(
      (_, index) => (index === 0 ? overflow : reply()),
      ['--llm-prompt-size', '5000', '--llm-images', 'never'],
    );
    expect(server.requests.map(({ prompt }) => prompt.length <= 2500)).toEqual([false, true]);
    expect(diagnosis.analysisMode).toBe('single');
  });
});

describe('a model that fails', () => {
  const answering = (type, text) => (response) => response.writeHead(200, { 'content-type': type }).end(text);
  const endless = (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const event = `data: ${JSON.stringify({ choices: [{ delta: { content: 'and so on '.repeat(500) } }] })}\n\n`;
    const pump = () => response.write(event, (error) => error || setImmediate(pump));
    pump();
  };

  test.each([
    ['rambles', 'Well, it depends.', 2, 'holds no JSON object'],
    ['rambles without end', endless, 2, 'cut off'],
    ['thinks until its tokens are gone', { content: '', finish_reason: 'length' }, 2, 'Raise `llm-max-tokens`'],
    ['is a login page', answering('text/html', '<html>Sign in</html>'), 1, 'not of a web page'],
    ['answers {}', answering('application/json', '{}'), 1, 'OpenAI-compatible'],
    ['crashes', refusal(500, `bad state for ${KEY}`, { headers: { 'retry-after': '0.05' } }), 2, '500 bad state'],
    ['refuses the key', refusal(401, `Incorrect API key: ${KEY.slice(0, 12)}***`), 1, 'Check the API key'],
    ['hangs up', (response) => response.destroy(), 2, 'connection'],
  ])('%s: the rules answer', async (_, answer, calls, note) => {
    const { server, diagnosis, notes, document, stderr } = await ask(() => answer, [], {
      env: { FAULTLINE_LLM_API_KEY: KEY },
    });
    expect([diagnosis.analysisMode, server.requests.length]).toEqual(['fallback', calls]);
    expect(diagnosis.summary).toContain('1 test failed');
    expect(notes).toContain(note);
    expect(JSON.stringify(document) + stderr).not.toContain(KEY.slice(0, 12));
  });

  test.each([
    ['before it answers', () => {}],
    ['in the body', (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{"cho')],
    ['in a stream', (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': ok\n\n')],
  ])('stalls %s: the deadline ends the call', async (_, stall) => {
    const { document, diagnosis, notes } = await ask(() => stall, ['--llm-timeout', '0.2']);
    expect(diagnosis.contextUsed).toContain('screenshot');
    expect([document.modelUsage.calls, notes]).toEqual([1, expect.stringContaining('did not finish within 0.2 s')]);
  });

  test('redirects: nothing goes to the other address', async () => {
    const other = await startModel(() => reply());
    const moved = (response) => response.writeHead(307, { location: `${other.url}/chat/completions` }).end();
    const { notes } = await ask(() => moved);
    expect([other.paths, notes]).toEqual([[], expect.stringContaining('redirects')]);
  });

  test('is given up after three causes', async () => {
    const server = await startModel(() => refusal(403, 'No'));
    const { document } = await scene.triage('many', [...server.flags]);
    expect(document.clusters.every(({ diagnosis }) => diagnosis.analysisMode === 'fallback')).toBe(true);
    expect(document.notes).toEqual([expect.stringContaining('7 causes')]);
    // Two more may have started before the third failure was known.
    expect(server.requests.length).toBeLessThanOrEqual(5);
  });
});

describe('calls', () => {
  test('three run at a time, and the cap goes to the most urgent causes', async () => {
    let [open, most] = [0, 0];
    let release = () => {};
    const threeAreOpen = new Promise((resolve) => {
      release = resolve;
    });
    const server = await startModel(async () => {
      most = Math.max(most, ++open);
      if (open === 3) setTimeout(release, 50);
      await threeAreOpen;
      open--;
      return reply();
    });
    const { document, notes } = await scene.triage('many', [...server.flags, '--llm-max-calls', '4']);
    const modes = document.clusters.map(({ diagnosis }) => diagnosis.analysisMode);
    expect(modes).toEqual(['single', 'single', 'single', 'single', 'rules', 'rules', 'rules']);
    expect([most, server.requests.length]).toEqual([3, 4]);
    expect(notes).toContain('The cap of 4 was reached');
  });
});

describe('streaming', () => {
  const eventsIn = (stderr) => stderr.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));

  test('JSON lines go to stderr, and the result stays whole', async () => {
    const text = reply({ rootCause: `It sent ${KEY} along.` });
    const env = { FAULTLINE_LLM_API_KEY: KEY };
    const { stderr, cluster, document } = await ask(() => text, ['--llm-stream', 'json'], { env });
    const events = eventsIn(stderr);
    const chunks = events.filter(({ type }) => type === 'chunk');
    expect(events[0]).toEqual({ type: 'start', cluster: cluster.id, title: cluster.title, model: MODEL });
    expect(chunks.length).toBeGreaterThan(3);
    expect(chunks.map((chunk) => chunk.text).join('')).toBe(text.replace(KEY, '[redacted]'));
    expect(events.at(-1)).toEqual({ type: 'complete', cluster: cluster.id, diagnosis: cluster.diagnosis });
    expect(document.modelUsage.inputTokens).toBe(100);
  });

  test('a server that cannot stream is asked for the whole reply', async () => {
    const { server, stderr } = await ask(
      ({ body }) =>
        body.stream ? refusal(400, `Unknown: ${body.stream_options ? 'stream_options' : 'stream'}`) : reply(),
      ['--llm-stream', 'json'],
    );
    expect([server.requests.length, eventsIn(stderr).at(-1).type]).toEqual([3, 'complete']);
  });

  test('an error inside a stream ends in an error line', async () => {
    const broken = (response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end('data: {"error":{"message":"no memory"}}\n\n');
    const { stderr } = await ask(() => broken, ['--llm-stream', 'json']);
    expect(eventsIn(stderr).at(-1)).toMatchObject({ type: 'error', message: expect.stringContaining('no memory') });
  });
});
