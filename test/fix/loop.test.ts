// What the fix loop tries, keeps and reports, with the checkout, the tests and the worker in memory.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shapesInMemory } from './memory-loop.ts';
import { ACCOUNT, BASE, BREAK, check, MEND, SHAPES, SPEC, spec, WORDS } from './shapes.ts';

const LABELS_SPEC = 'tests/labels.spec.js';
const LABELS = {
  'src/labels.js': "export function button() {\n  return 'Proceed to checkout';\n}\n",
  [LABELS_SPEC]: spec('button', 'labels', check('labels', "expect(button()).toBe('Proceed to checkout')")),
};
const USELESS = { 'src/shapes.js': ['width - height', 'width / height'] };

function broken(files?) {
  const repo = shapesInMemory(files);
  repo.commit('Tidy', BREAK);
  return repo;
}

function staleAndBroken(files?) {
  const repo = shapesInMemory({ ...LABELS, ...files });
  repo.commit('Rename the button to Pay securely', { 'src/labels.js': ['Proceed to checkout', 'Pay securely'] });
  repo.commit('Tidy', BREAK);
  return repo;
}

describe('causes', () => {
  test("Faultline's own patch needs no worker", async () => {
    const repo = staleAndBroken();
    const { stopped, report } = await repo.fix(BASE);
    expect(report).toMatch(/Fixed Attempt 1, by Faultline's patch.* Left .* There is no worker.* Add --agent-command/);
    expect([stopped, repo.uncommitted()]).toEqual(['no-worker', [LABELS_SPEC]]);
    expect(repo.read(LABELS_SPEC)).toBe(LABELS[LABELS_SPEC].replace('Proceed to checkout', 'Pay securely'));
  });

  test("Faultline's own patch goes first", async () => {
    const { stopped, report, calls } = await staleAndBroken().fix(BASE, { steps: [{ edits: MEND }] });
    expect(calls.map(({ files }) => files[LABELS_SPEC])).toEqual([expect.stringContaining("toBe('Pay securely')")]);
    expect([stopped, report]).toEqual(['passed', expect.stringContaining('Attempts 1 of 3')]);
  });

  test("a stale test's worker may update it, but not the test of a regression beside it", async () => {
    const [old, renamed] = ['Proceed to checkout', 'Pay securely'].map((text) => `atob('${btoa(text)}')`);
    // Faultline has no patch for a text that is put together.
    const repo = staleAndBroken({ [LABELS_SPEC]: LABELS[LABELS_SPEC].replace("'Proceed to checkout'", old) });
    const update = { [LABELS_SPEC]: [old, renamed] };
    const steps = [
      { about: 'labels', attempt: 1, edits: { ...update, [SPEC]: ['toBe(6)', 'toBe(-1)'] } },
      { about: 'labels', edits: update },
    ];
    const { stopped, report, trials } = await repo.fix([...BASE, '--max-attempts', '2'], { steps });
    expect(trials.map(({ reason }) => reason).join()).toContain(
      'It edits tests so that `shapes.spec.js › measures` passes',
    );
    expect(report).toMatch(/Fixed Attempt 2, by a worker.* Check It edits a test/);
    expect([stopped, repo.uncommitted()]).toEqual(['max-attempts', [LABELS_SPEC]]);
  });

  test('a regression behind a stale step is not handed to a worker as a stale test', async () => {
    const both = `${LABELS[LABELS_SPEC].replace(';\n});', ';\n  expect(area(4, 5)).toBe(20);\n});')}import { area } from '../src/shapes.js';\n`;
    const repo = staleAndBroken({ [LABELS_SPEC]: both, [SPEC]: '' });
    const steps = [{ attempt: 1, edits: { [LABELS_SPEC]: ['toBe(20)', 'toBe(-1)'] } }, { edits: MEND }];
    const { report } = await repo.fix(BASE, { steps });
    expect(report).toMatch(/^The test passes\. Fixed Attempt 1, by Faultline's patch.* Attempt 2, by a worker/);
    expect(repo.read(LABELS_SPEC)).toBe(both.replace('Proceed to checkout', 'Pay securely'));
  });

  test("an undecided cause's expectation is changed only with --allow-test-edits", async () => {
    const repo = shapesInMemory();
    repo.commit('Expect more', { [SPEC]: ['toBe(6)', 'toBe(7)'] });
    const steps = [{ edits: { [SPEC]: ['toBe(7)', 'toBe(6)'] } }];
    const refused = await repo.fix(['--max-attempts', '1'], { steps });
    expect(refused.report).toMatch(/nothing shows that the test is wrong.* --allow-test-edits/);
    expect(repo.uncommitted()).toEqual([]);
    expect((await repo.fix(['--allow-test-edits'], { steps })).stopped).toBe('passed');
  });

  test('flakes, outages and runner faults get advice and no worker', async () => {
    const script = ({ number }) => ({
      succeeded: false,
      tests: [
        { file: 'race.spec.js', title: 'races', error: number === 1 ? 'Error: too early' : undefined },
        {
          file: 'api.spec.js',
          title: 'calls',
          error: 'Error: apiRequestContext.get: connect ECONNREFUSED 127.0.0.1:4100',
        },
        {
          file: 'browser.spec.js',
          title: 'opens',
          error: "Error: browserType.launch: Executable doesn't exist at /ci/browsers/chromium",
        },
      ],
    });
    const { report, calls } = await shapesInMemory().fix([], { steps: [], script });
    expect(calls).toEqual([]);
    expect(report).toMatch(/environment .* Advice A service is down/);
    expect(report).toMatch(/infrastructure .* Advice The machine that runs the tests is at fault/);
    expect(report).toMatch(/Flaky Tests race.spec.js › races Advice/);
    expect(report).toContain('Attempts 0 of 3 Stopped What is left is not for a worker to fix.');
  });

  test('with no base: an error of the run, then the failure behind it', async () => {
    const many = `for (let n = 0; n < 30; n++) test('counts ' + n, () => expect(n).toBe(n));`;
    const repo = shapesInMemory({ 'tests/many.spec.js': spec('area', 'shapes', many) });
    repo.write({ 'src/shapes.js': SHAPES.replace('*', '-').replace('function border', 'fnuction border') });
    const steps = [
      { about: 'measures', attempt: 1, edits: USELESS },
      { about: 'measures', edits: MEND },
      { edits: { 'src/shapes.js': ['fnuction', 'function'] } },
    ];
    const { report, calls, runSizes } = await repo.fix([], { steps });
    expect(report).toMatch(/^All 32 tests pass\. Fixed Attempt 1, by a worker.* Attempt 2, by a worker/);
    expect(calls[1].prompt).toMatch(/Changes to look at\s+Nothing shows yet.*\s+src\/shapes.js:2/);
    // The useless edit was turned down after a run of its own file alone.
    expect(runSizes).toEqual([0, 32, 2, 2, 32]);
  });

  test('independent causes run at once and coupled ones in turn', async () => {
    const repo = broken(WORDS);
    repo.commit('Trim', { 'src/shapes.js': ['2 * (width + height)', '2 * (width + height).size.value'] });
    repo.commit('Calm', { 'src/words.js': ['toUpperCase', 'toLowerCase'] });
    let [working, most] = [0, 0];
    const meanwhile = async () => {
      most = Math.max(most, ++working);
      await new Promise(setImmediate);
      working--;
    };
    const steps = [
      { about: 'shouts', edits: { 'src/words.js': ['toLowerCase', 'toUpperCase'] }, meanwhile },
      { about: 'measures', edits: MEND, meanwhile },
      { about: 'fences', edits: { 'src/shapes.js': ['.size.value', ''] }, meanwhile },
    ];
    const { stopped, report, calls } = await repo.fix(BASE, { steps });
    expect([stopped, most]).toEqual(['passed', 2]);
    expect(report).toMatch(/Attempts 1 of 3 .* Parallel Attempt 1, 2 workers at once: - .+ - .+ Worker/);
    expect(calls.map(({ files }) => files['src/words.js'].includes('toUpperCase'))).toEqual([false, false, true]);
  });
});

describe('edits', () => {
  test('a worker that does nothing is stopped when the failures repeat, whatever it claims', async () => {
    const repo = broken();
    const { report, calls, logs } = await repo.fix(['--max-attempts', '9'], { steps: [{ says: ACCOUNT }] });
    expect(report).toMatch(/^1 of 2 tests fails\. Left .* no edit\. The worker changed no file\./);
    expect(report).toContain('Attempts 2 of 9 Stopped The same failures repeated.');
    expect(calls[0].prompt).toContain('- src/shapes.js');
    expect(calls[1].prompt).toMatch(/Earlier attempts[\s\S]*It subtracts[\s\S]*changed no file/);
    // Only --debug saves what a worker was told and said.
    expect([logs, repo.uncommitted()]).toEqual([{}, []]);
  });

  test('an edit that breaks, deletes, bends or hides a test is undone, and the next worker is told', async () => {
    // A wrapper whose text does not name Playwright, so that only the run shows what an edit to it does.
    const repo = broken({ 'run.sh': 'all' });
    const script = ({ files, tests }) =>
      ({
        some: { tests: tests.filter(({ title }) => title === 'fences') },
        none: { problem: { kind: 'no-report', output: '' } },
      })[files['run.sh']];
    const steps = [
      { 'src/shapes.js': SHAPES.replace('2 * (', '3 * (') },
      { [SPEC]: ['expect(area(2, 3)).toBe(6);', ''] },
      { [SPEC]: ['toBe(6)', 'toBe(-1)'] },
      { 'run.sh': 'some' },
      { 'run.sh': 'none' },
    ].map((edits, at) => ({ attempt: at + 1, edits }));
    const { report, calls } = await repo.fix([...BASE, '--max-attempts', '5'], { steps, script });

    expect(repo.uncommitted()).toEqual([]);
    for (const reason of [
      'Attempt 1, by a worker: undone. It breaks `shapes.spec.js › fences`',
      'Attempt 2, by a worker: undone. It removes an assertion',
      'Attempt 3, by a worker: undone. It edits `tests/shapes.spec.js`, and a regression is fixed in the app',
      'Attempt 4, by a worker: undone. With it, `shapes.spec.js › measures` would no longer run',
      'Attempt 5, by a worker: undone. With it, the test command wrote no report',
      'Attempts 5 of 5 Stopped The limit of --max-attempts was reached.',
    ])
      expect(report).toContain(reason);
    expect(calls[1].prompt).toMatch(/It breaks `shapes.spec.js › fences`[\s\S]*\+ {2}return 3 \* /);
  });

  test("edits that the user makes meanwhile win over a worker's, or are merged with them", async () => {
    const repo = broken();
    const meanwhile = () => repo.write({ 'src/shapes.js': ['width - height', 'width % height'] });
    const steps = [
      { attempt: 1, edits: MEND, meanwhile },
      { edits: { 'src/shapes.js': ['width % height', 'height * width'] } },
    ];
    // The user saves once more while the second worker's edit is being tested.
    const script = ({ files }) => {
      if (/height \* width.*Four/s.test(files['src/shapes.js'])) repo.write({ 'src/shapes.js': ['Four', 'Late'] });
    };
    const { stopped, calls } = await repo.fix([], { steps, script });
    expect(stopped).toBe('passed');
    expect(calls[1].prompt).toMatch(/Received: 2[\s\S]*It collides with another edit/);
    expect(repo.read('src/shapes.js')).toBe(SHAPES.replace('width * height', 'height * width').replace('Four', 'Late'));
  });
});

describe('a session', () => {
  test('runs the tests again when it resumes, and remembers its attempts', async () => {
    const repo = broken();
    const first = await repo.fix([], { steps: [{ edits: USELESS }], ask: async () => 'stop' });
    expect(JSON.parse(first.saved)).toMatchObject({
      version: 1,
      attempts: 1,
      trials: [{ attempt: 1, outcome: 'no-effect', files: ['src/shapes.js'] }],
    });

    repo.write({ 'src/shapes.js': ['width - height', 'width - height - 40'] });
    const steps = [{ edits: { 'src/shapes.js': SHAPES } }];
    const { report, calls } = await repo.fix(['--resume'], { steps, saved: first.saved });
    expect(calls[0].prompt).toMatch(/Received: -41[\s\S]*Earlier attempts[\s\S]*width \/ height/);
    expect(report).toMatch(/^All 2 tests pass\. Fixed Attempt 2, by a worker.* Attempts 2 of 3/);
  });

  // The first release wrote the fixture, and only its checkout's path was replaced. Never write it again.
  test('of version 1 resumes with all that it holds', async () => {
    const saved = readFileSync(new URL('../fixtures/fix-session-v1/session.json', import.meta.url), 'utf8');
    const stored = JSON.parse(saved);
    const repo = staleAndBroken();
    repo.write({ [LABELS_SPEC]: ['Proceed to checkout', 'Pay securely'] });
    const run = await repo.fix([...BASE, '--resume'], { steps: [{ edits: MEND }], saved });
    expect(run.calls[0].prompt).toMatch(/Earlier attempts[\s\S]*What it did: Divide\.[\s\S]*width \/ height/);
    expect(run.report).toMatch(/^All 3 tests pass\. Fixed Attempt 1, by Faultline's patch.* Attempt 2, by a worker/);
    expect(JSON.parse(run.saved)).toMatchObject({
      ...stored,
      testCommand: 'playwright test',
      attempts: 2,
      trials: [...stored.trials, { outcome: 'kept' }],
    });
  });

  test.each([
    ['{"version": 1, "tri', 'is damaged'],
    ['{"version": 1, "trials": 3}', 'is damaged'],
    ['{"version": 2}', 'is of version 2'],
  ])('saved as %s is a clear error', async (saved, problem) => {
    await expect(shapesInMemory().fix([], { saved })).rejects.toMatchObject({
      problem: expect.stringContaining(`session.json" ${problem}`),
      remedy: expect.stringContaining('--fresh'),
    });
  });
});

test.each([
  [['playwright'], 'fix takes no path'],
  [['--max-attempts', '0'], '--max-attempts cannot be `0`'],
  [['--worker-timeout', 'soon'], '--worker-timeout cannot be `soon`'],
  [['--resume', '--fresh'], 'both given'],
])('%j is bad usage', async (flags, problem) => {
  await expect(shapesInMemory().fix(flags)).rejects.toMatchObject({ problem: expect.stringContaining(problem) });
});
