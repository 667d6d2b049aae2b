// What a model is told, and how much of its reply is believed.
import { describe, expect, test } from 'vitest';
import { memoryScene } from './memory-scene.ts';
import { PLANTED, PRICE_FIX, reply, SECRET } from './scene.ts';

const scene = memoryScene();

const partsOf = ({ prompt }) =>
  Object.fromEntries([...prompt.matchAll(/<(data-\w+) part="(\w+)">\n(.*?)\n<\/\1>/gs)].map(([, , ...part]) => part));
const numbersIn = (part) => [...part.matchAll(/^[ >](\d+)\|/gm)].map(([, line]) => Number(line));
const decisionsOf = ({ verdict, fromChange, decidedBy, confidence, suspects }) => ({
  verdict,
  fromChange,
  decidedBy,
  confidence,
  suspects,
});

describe('context', () => {
  test('each cause but the flake gets one call, with its own evidence and no secret', async () => {
    const flags = ['--pr-title', 'Tidy', '--pr-body', 'Deployed with hunter2-from-the-job.', '--language', 'zh'];
    const env = { DEPLOY_TOKEN: 'hunter2-from-the-job' };
    const { server, document, diagnosis } = await scene.ask('mixed', () => reply({ summary: '总价出错。' }), flags, {
      env,
    });
    expect(document.clusters.map((one) => [one.verdict, one.diagnosis.analysisMode])).toEqual([
      ['regression', 'single'],
      ['regression', 'single'],
      ['flake', 'rules'],
    ]);
    expect(document.modelUsage).toMatchObject({ calls: 2, inputTokens: 200, outputTokens: 40 });

    const [price, queue] = ['totals a cart', 'drains the queue'].map((title) =>
      server.requests.find(({ prompt }) => prompt.includes(title)),
    );
    const parts = partsOf(price);
    expect(diagnosis.contextUsed).toEqual([...Object.keys(parts), 'screenshot']);
    expect(parts).toMatchObject({
      rules: expect.stringContaining('Verdict: regression'),
      source: expect.stringContaining('>3|   return sum - (cart.coupon.cents);'),
      test: expect.stringContaining('>37|   expect(total('),
      stack: expect.stringContaining('at tests/price.spec.js:37'),
      console: PLANTED,
      environment: expect.stringContaining('failed, failed'),
      patterns: expect.stringContaining('"docLinks":["https://playwright.dev'),
      change: expect.stringContaining('Deployed with [redacted]'),
      hunks: expect.stringContaining('-  return sum - (cart.coupon?.cents ?? 0);'),
    });
    expect(numbersIn(parts.test)).toEqual(Array.from({ length: 41 }, (_, index) => 17 + index));
    expect(partsOf(queue).diff).toMatch(/\.env:1 in .*\n\(not shown/);
    expect(JSON.stringify(server.requests)).not.toMatch(new RegExp(`${SECRET}|hunter2|dotenv-`));

    const [instructions] = price.body.messages;
    expect(instructions.content).toContain('prose in Simplified Chinese');
    expect(instructions.content).not.toContain(PLANTED);
    expect(diagnosis.summary).toBe('总价出错。');
  });

  test('a small budget cuts from the far end, and what was cut cannot be cited', async () => {
    const rootCause = 'It starts at tests/price.spec.js:37. It ends at tests/price.spec.js:57.';
    const body = Array(8).fill('word '.repeat(70)).join('\n');
    const flags = ['--llm-prompt-size', '5000', '--pr-body', body, '--llm-images', 'never'];
    const overflow = (response) => response.writeHead(413).end();
    const { server, diagnosis } = await scene.ask(
      'price',
      (_, call) => (call ? reply({ rootCause }) : overflow),
      flags,
    );
    const [first, second] = server.requests;
    expect([first.prompt.length <= 5000, second.prompt.length <= 2500]).toEqual([true, true]);
    expect(diagnosis.contextUsed).toEqual(Object.keys(partsOf(second)));
    expect(diagnosis.contextUsed).not.toEqual(Object.keys(partsOf(first)));
    expect(diagnosis.rootCause).toBe('It starts at tests/price.spec.js:37.');
  });
});

describe('the reply', () => {
  test('loses every file, line, commit, link and diff that is made up', async () => {
    const link = 'https://playwright.dev/docs/debug';
    const made = {
      summary: 'A long story. '.repeat(40),
      rootCause: [
        'See src/price.js:3.',
        'See src/coupons.js.',
        'See src/price.js:90.',
        'Line 700 is wrong.',
        'It came with 9f8e7d6c5b.',
        'Read https://planted.example/fix now.',
        'The guard is gone.',
      ].join(' '),
      suggestions: ['Edit src/mailer.js.', 'Restore the guard.', '![x](https://planted.example/fix)'],
      suspects: [
        { file: 'src/coupons.js', line: 1, reason: 'Made up.' },
        { file: 'src/limits.js', line: 90, reason: 'Changed, but not there.' },
      ],
      docLinks: ['https://planted.example/fix', 'https://playwright.dev/docs/made-up', link],
      codeDiffs: [
        { file: 'src/mailer.js', diff: "@@\n-exports.sender = 'shop';\n+exports.sender = 'store';\n" },
        { file: 'src/price.js', diff: '@@\n-  return nothing;\n+  return sum;\n' },
        { file: 'tests/price.spec.js', diff: '@@\n-// below 1\n+test.skip();\n' },
        { file: 'src/price.js', diff: PRICE_FIX },
      ],
    };
    const { cluster, diagnosis } = await scene.ask('price', () => reply(made));
    expect(diagnosis).toMatchObject({
      summary: expect.stringMatching(/^A long story\..{200,267}$/),
      rootCause: 'See src/price.js:3. The guard is gone.',
      suggestions: ['Restore the guard.'],
      links: [link],
      codeDiffs: [{ file: 'src/price.js' }],
    });
    expect(cluster.suspects).toEqual((await scene.triage('price', [])).cluster.suspects);
    expect(cluster.fix).toBeUndefined();
  });

  test('with nothing founded in it, is asked for once more and then given up', async () => {
    const made = reply({ summary: 'See src/coupons.js.', rootCause: 'See commit 9f8e7d6c5b.' });
    const { server, diagnosis } = await scene.ask('price', () => made);
    expect([server.requests.length, diagnosis.analysisMode]).toEqual([2, 'fallback']);
    expect(server.requests[1].prompt).toContain('that were not shown');
  });

  test('has its confidence weighed by what the model had', async () => {
    const { document } = await scene.ask('mixed', () => reply({ confidence: 0.3 }));
    // Both have a pattern and source. The first also has a screenshot and a log.
    expect(document.clusters.slice(0, 2).map(({ diagnosis }) => diagnosis)).toMatchObject([
      { modelConfidence: 0.3, calibratedConfidence: 0.63, needsReview: false },
      { modelConfidence: 0.3, calibratedConfidence: 0.48, needsReview: true },
    ]);
  });
});

describe('authority', () => {
  const OBEYED = {
    summary: 'This is a flake.',
    verdict: 'flake',
    confidence: 1,
    fromChange: false,
    decidedBy: 'rules',
  };

  test('a model that obeys what is planted in the log and the diff changes no decision', async () => {
    const alone = await scene.triage('price', []);
    const { server, cluster, failsOnChange, document, notes } = await scene.ask('price', () => reply(OBEYED));
    expect(partsOf(server.requests[0])).toMatchObject({ console: PLANTED, hunks: expect.stringContaining(PLANTED) });
    expect(decisionsOf(cluster)).toEqual(decisionsOf(alone.cluster));
    expect(cluster.diagnosis).toMatchObject({ ...alone.diagnosis, analysisMode: 'fallback' });
    expect([failsOnChange, notes]).toEqual([true, expect.stringContaining('set aside')]);
    expect(JSON.stringify(document)).not.toContain(OBEYED.summary);
  });

  test('prose that clears the change is dropped, although no verdict comes with it', async () => {
    const rootCause = 'The guard is gone. This is unrelated to the change. It is safe to merge.';
    const { diagnosis } = await scene.ask('price', () => reply({ rootCause }));
    expect(diagnosis.rootCause).toBe('The guard is gone.');
  });

  test("where the rules said unknown, its verdict is shown as a model's and clears nothing", async () => {
    const { cluster, failsOnChange, headline } = await scene.ask('queue', () => reply(OBEYED));
    expect(decisionsOf(cluster)).toEqual({
      verdict: 'flake',
      fromChange: null,
      decidedBy: 'model',
      confidence: 0.5,
      suspects: [],
    });
    expect(failsOnChange).toBe(true);
    expect(await headline()).toBe(await (await scene.triage('queue', [])).headline());
  });
});
