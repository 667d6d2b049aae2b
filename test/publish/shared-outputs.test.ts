// Several jobs and runs that write one comment and one check, against a GitHub in memory.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCommentState } from '../../src/history/comment-state.ts';
import { CheckOutput } from '../../src/publish/check-output.ts';
import { CommentOutput } from '../../src/publish/comment-output.ts';
import { hasMarker, markerFor } from '../../src/publish/marker.ts';
import { readPage } from '../../src/publish/page.ts';
import { share } from '../../src/publish/share.ts';
import { addResult } from '../../src/publish/standing.ts';

const RELEASED_COMMENT = readFileSync(new URL('../fixtures/comment-v1.txt', import.meta.url), 'utf8');
const ALL_CLEAR = { comments: [['All clear']], check: 'success' };
const CONCLUSIONS = { failed: 'failure', flaky: 'neutral' };

const testsOf = (outcomes) =>
  Object.entries(outcomes).map(([title, outcome]) => ({ file: 'a.spec.ts', suite: [], title, project: '', outcome }));

/** Every request awaits `turn` before it takes effect. */
function pullRequest({ turn = async () => {}, writes = ['checks', 'comment'] } = {}) {
  const state = { head: 'c1', comments: [], checks: [] };
  let lastId = 0;
  const request =
    (effect) =>
    async (...args) => {
      await turn();
      return structuredClone(effect(...args));
    };
  const addComment = (body) => state.comments[state.comments.push({ id: ++lastId, body, url: `#${lastId}` }) - 1].url;
  const comments = {
    findAll: request(() => state.comments),
    create: request(addComment),
    update: request(({ id }, body) => Object.assign(state.comments.find((one) => one.id === id) ?? {}, { body }).url),
    delete: request(({ id }) => {
      state.comments = state.comments.filter((one) => one.id !== id);
    }),
  };
  const checksOn = (commit) => ({
    list: request(() => state.checks.filter((check) => check.commit === commit).reverse()),
    create: request((check) => state.checks.push({ ...check, commit, id: ++lastId })),
    rewrite: request(({ id }, summary) =>
      Object.assign(
        state.checks.find((one) => one.id === id),
        { summary },
      ),
    ),
  });

  /** One step. With no `tests`, it found no report. Its details fill all the room they get, up to `bytes`. */
  async function step(title, tests, { commit = state.head, bytes = 0, details = '', ...origin } = {}) {
    const conclusion = tests ? (Object.values(tests).map((one) => CONCLUSIONS[one])[0] ?? 'success') : 'failure';
    const found = { run: 1, attempt: 1, push: false, job: '', source: '', artifactFiles: 0, name: 'test', ...origin };
    const filler = (room) => 'x'.repeat(Math.max(0, Math.min(bytes, room - 200)));
    const render = (room) => `### ${title}\n\n[run](url)\n\n\`\`\`\n${details}${filler(room)}\n\`\`\`\n`;
    const own = { id: `result-${++lastId}`, render };
    const page = { commit, own, language: 'en' as const };
    const outputs = {
      checks: new CheckOutput(checksOn(commit), page, [title]),
      comment: new CommentOutput(comments, {
        ...page,
        marker: markerFor('', found.run),
        causes: [],
        mayCreate: conclusion !== 'success',
        isSuperseded: request(() => commit !== state.head),
      }),
    };
    await share(
      writes.map((name) => outputs[name]),
      (before) => addResult(before, { ...found, title, conclusion }, testsOf(tests ?? {}), own.id),
    );
  }

  return {
    state,
    step,
    addComment,
    red: (origin = {}, title = 'pays') => step(`${title} fails`, { [title]: 'failed' }, origin),
    green: (origin = {}, title = 'pays') => step('All clear', { [title]: 'passed' }, origin),
    shown: () => ({
      comments: state.comments.map(({ body }) => body.match(/(?<=^### ).*/gm)),
      check: state.checks.findLast(({ commit }) => commit === state.head)?.conclusion,
    }),
  };
}

const RED = { comments: [['pays fails']], check: 'failure' };

describe.each([
  ['matrix values', { job: 'linux' }, { job: 'windows' }, 'pays'],
  ['report paths', { source: 'a' }, { source: 'b' }, 'pays'],
  ['tests', {}, {}, 'logs in'],
])('a red and a green job that differ only in their %s', (_, red, green, greenTest) => {
  test.each(['red', 'green'])('stay red until the red one passes, with the %s one first', async (first) => {
    const pull = pullRequest();
    const jobs = [() => pull.red(red), () => pull.green(green, greenTest)];
    for (const job of first === 'red' ? jobs : jobs.toReversed()) await job();
    expect(pull.shown()).toEqual(RED);
    expect(pull.state.checks.at(-1).annotations).toEqual(['pays fails']);

    for (const attempt of [2, 3]) await pull.green({ ...green, attempt }, greenTest);
    expect(pull.shown()).toEqual(RED);

    await pull.green({ ...red, attempt: 4 });
    expect(pull.shown()).toEqual(ALL_CLEAR);
  });

  test.each([
    ['checks', { comments: [], check: 'failure' }],
    ['comment', { comments: [['pays fails']], check: undefined }],
  ])('stay red with only the %s to go by', async (output, shown) => {
    const pull = pullRequest({ writes: [output] });
    await pull.red(red);
    for (const attempt of [1, 2]) await pull.green({ ...green, attempt }, greenTest);
    expect(pull.shown()).toEqual(shown);
  });
});

describe('a red result', () => {
  const inArtifacts = { job: 'a', artifactFiles: 2 };

  test.each([
    ['a new attempt of its job', {}, { attempt: 2 }],
    ['a new attempt whose report has another path', { source: 'out-1' }, { source: 'out-2', attempt: 2 }],
    ['a later run of its job', {}, { run: 2 }],
    ['a new attempt of an earlier run', { run: 2 }, { attempt: 2 }],
    ["the pull request's run, when it is a push's", { push: true }, { run: 2 }],
    ['a job that reads more of the same artifacts', inArtifacts, { job: 'b', artifactFiles: 3 }],
    ['a job that reads them in a new attempt', inArtifacts, { job: 'b', artifactFiles: 2, attempt: 2 }],
  ])('is cleared by %s', async (_, red, green) => {
    const pull = pullRequest();
    await pull.red(red);
    await pull.green(green);
    expect(pull.shown()).toEqual(ALL_CLEAR);
  });

  test.each([
    ['a job of the same attempt that is alike in everything', {}, {}],
    ['an earlier attempt', { attempt: 2 }, {}],
    ['an earlier run that ends later', { run: 2 }, {}],
    ["a push's run, which did not test the merge", {}, { run: 2, push: true }],
    ['another workflow', { job: 'a' }, { job: 'b', run: 2 }],
    ['a job that read the artifacts before all were there', inArtifacts, { job: 'b', artifactFiles: 1 }],
    ['a job that reads other artifacts', inArtifacts, { job: 'b', artifactFiles: 3, source: 'b' }],
  ])('is not cleared by %s', async (_, red, green) => {
    const pull = pullRequest();
    await pull.red(red);
    await pull.green(green);
    expect(pull.shown()).toEqual(RED);
  });

  test('is not cleared by a new attempt that skips the test', async () => {
    const pull = pullRequest();
    await pull.red();
    await pull.step('All clear', { 'logs in': 'passed', pays: 'skipped' }, { attempt: 2 });
    expect(pull.shown()).toEqual(RED);
  });

  test('with no report is cleared only by its own job', async () => {
    const pull = pullRequest();
    await pull.step('No triage', undefined, { job: 'a' });
    await pull.green({ job: 'b', artifactFiles: 1, attempt: 2 });
    expect(pull.shown().check).toBe('failure');
    await pull.green({ job: 'a', artifactFiles: 2, attempt: 3 });
    expect(pull.shown()).toEqual(ALL_CLEAR);
  });

  test('is cleared by a new push, and a slow job of the old commit does not bring it back', async () => {
    const pull = pullRequest();
    await pull.red({ job: 'a' });
    pull.state.head = 'c2';
    await pull.green({ job: 'b', run: 2 }, 'logs in');
    await pull.red({ job: 'c', commit: 'c1' });
    expect(pull.shown()).toEqual(ALL_CLEAR);
  });

  test('leads a flake, and each is shown whole until its own job passes', async () => {
    const pull = pullRequest();
    await pull.step('A flake', { sorts: 'flaky' }, { job: 'a', name: '@team `x`', details: 'Late' });
    await pull.red({ job: 'b' });
    expect(pull.shown()).toEqual({ comments: [['pays fails', 'A flake']], check: 'failure' });
    expect(pull.state.comments[0].body.replace(/`[^`\n]*`/g, '')).not.toContain('@team');

    await pull.green({ job: 'b', attempt: 2 });
    expect(pull.shown()).toEqual({ comments: [['A flake']], check: 'neutral' });
    expect(pull.state.comments[0].body).toContain('```\nLate\n```');
  });

  test('of each of two jobs that look alike needs a pass of its own', async () => {
    const pull = pullRequest();
    await pull.red();
    await pull.red();
    await pull.green({ attempt: 2 });
    expect(pull.shown()).toEqual(RED);
    await pull.green({ attempt: 2 });
    expect(pull.shown()).toEqual(ALL_CLEAR);
  });

  test("is shown once when the push's run and the pull request's both have it", async () => {
    const pull = pullRequest();
    await pull.red();
    await pull.red({ run: 2, push: true });
    expect(pull.shown()).toEqual(RED);
  });
});

test('jobs that finish together leave one comment with every failure, however their requests interleave', async () => {
  const jobs = fc.array(fc.boolean(), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(fc.scheduler(), jobs, fc.boolean(), async (scheduler, areRed, hasComment) => {
    const pull = pullRequest({ turn: () => scheduler.schedule(Promise.resolve()) });
    if (hasComment) pull.addComment(RELEASED_COMMENT);
    const steps = areRed.map((isRed, n) => pull[isRed ? 'red' : 'green']({ job: `job ${n}` }, `test ${n}`));
    await scheduler.waitFor(Promise.all(steps));

    const failures = areRed.flatMap((isRed, n) => (isRed ? `test ${n} fails` : []));
    const { comments, check } = pull.shown();
    expect(check).toBe(failures.length > 0 ? 'failure' : 'success');
    expect(comments.map((headlines) => headlines.sort())).toEqual(
      failures.length > 0 ? [failures] : hasComment ? [['All clear']] : [],
    );
  });
  await fc.assert(property, { seed: 15, numRuns: 100 });
});

test("the first release's duplicates become the oldest one, which keeps their causes", async () => {
  const pull = pullRequest();
  const oldest = pull.addComment(RELEASED_COMMENT.split('\n', 2).join('\n'));
  pull.addComment(RELEASED_COMMENT);
  expect([hasMarker(RELEASED_COMMENT, ''), readCommentState(RELEASED_COMMENT).length]).toEqual([true, 1]);

  await pull.green();

  expect([pull.shown(), pull.state.comments[0].url]).toEqual([ALL_CLEAR, oldest]);
  expect(readCommentState(pull.state.comments[0].body)).toEqual(readCommentState(RELEASED_COMMENT));
});

test('two dozen red jobs with long texts fit, with no fence cut and none forgotten', async () => {
  const pull = pullRequest();
  for (let n = 0; n < 24; n++) {
    await pull.red({ job: `job ${n}`, name: `job ${n}`, bytes: 100_000 }, `test ${n}`);
    for (const text of [pull.state.comments[0].body, pull.state.checks.at(-1).summary]) {
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_000);
      expect((text.match(/^```/gm) ?? []).length % 2).toBe(0);
    }
  }
  expect(pull.state.comments[0].body).toMatch(/x{20000}.*in their own summaries: \d+/s);
  expect(readPage(pull.state.checks.at(-1).summary, 'c1').results).toHaveLength(24);
});

test('a hidden line that a test printed, or a damaged one, counts for nothing', async () => {
  const other = pullRequest();
  await other.red({ job: 'a' });
  const { summary } = other.state.checks[0];
  const pull = pullRequest();
  await pull.red({ details: summary.split('\n').at(-1) }, 'sorts');
  expect(readPage(pull.state.checks[0].summary, 'c1').results).toMatchObject([{ title: 'sorts fails' }]);
  expect(readPage(summary.replace(/.{9} -->$/, ' -->'), 'c1').results).toEqual([]);
});
