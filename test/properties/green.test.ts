// Plays whole workflows, and holds the triage of their artifacts against what each job really did last.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { uploadsOf } from '../../src/adapters/github/artifact-attempts.ts';
import { reportsOfJobs } from '../../src/adapters/github/artifact-reports.ts';
import { newestPerName } from '../../src/adapters/github/choose-artifacts.ts';
import { shouldFail } from '../../src/document/fail-on.ts';
import { UserError } from '../../src/domain/user-error.ts';
import { jsonReport } from '../reports/support.ts';
import { memoryFile } from '../support/memory-reports.ts';
import { triageReports } from '../support/triage.ts';

const SEED = 20_251;
const MINUTE = 60_000;
const ATTEMPT_MINUTES = 1000;
const MOST_JOBS = 24;

/** Mostly all goes well, so that one mishap often decides a run. */
const mostly = (usual, ...rare) => fc.oneof({ arbitrary: fc.constant(usual), weight: 12 }, fc.constantFrom(...rare));
const jobRun = fc.record({
  outcomes: fc.array(mostly('passed', 'failed', 'failed', 'flaky', 'skipped', 'unrun'), { minLength: 3, maxLength: 3 }),
  upload: mostly('whole', 'lost', 'cut off'),
  // A job can also fail after its tests have passed.
  failsLater: mostly(false, true),
  minute: fc.nat(20),
});
const workflow = fc.record({
  apps: fc.subarray(['web', 'admin'], { minLength: 1 }),
  browsers: fc.subarray(['chromium', 'webkit'], { minLength: 1 }),
  nodes: fc.subarray([18, 22], { minLength: 1 }),
  shards: fc.integer({ min: 1, max: 3 }),
  testsPerJob: fc.integer({ min: 1, max: 3 }),
  suffix: fc.constantFrom('', '-attempt-N', '-N'),
  attempts: fc.array(fc.array(jobRun, { minLength: MOST_JOBS, maxLength: MOST_JOBS }), { minLength: 1, maxLength: 3 }),
});

function play({ apps, browsers, nodes, shards, testsPerJob, suffix, attempts }) {
  const numbers = Array.from({ length: shards }, (_, index) => index + 1);
  const matrix = apps.flatMap((app) =>
    browsers.flatMap((browser) => nodes.flatMap((node) => numbers.map((current) => ({ app, browser, node, current })))),
  );
  const [artifacts, jobs, last] = [[], [], []];
  attempts.forEach((runs, before) => {
    matrix.forEach(({ app, browser, node, current }, index) => {
      if (last[index]?.passed && !last[index].failsLater) return;
      const { failsLater, ...run } = runs[index];
      const outcomes = run.outcomes.slice(0, testsPerJob);
      // Nothing can show the loss of a job that no other report hints at, so each first shard is heard from once.
      const upload = run.upload === 'lost' && current === 1 && before === 0 ? 'cut off' : run.upload;
      const passed = outcomes.every((outcome) => outcome !== 'failed' && outcome !== 'unrun');
      last[index] = { passed, failsLater: failsLater || upload !== 'whole', upload, outcomes };

      const job = `${app}-${browser}-node${node}-${current}`;
      const minute = before * ATTEMPT_MINUTES + run.minute * 30 + index;
      jobs.push({ name: job, start: minute * MINUTE, end: (minute + 0.9) * MINUTE, steps: [] });
      if (upload === 'lost') return;
      // Every shard runs the setup project.
      const tests = outcomes.map((outcome, place) =>
        place === 1
          ? { title: 'signs in', project: 'setup', outcome }
          : { title: `${current}.${place}`, project: browser, outcome },
      );
      const shard = shards > 1 ? { current, total: shards } : null;
      const text = jsonReport(tests, { shard, rootDir: `/ci/${app}`, minute });
      const name = `report-${job}${suffix.replace('N', before + 1)}`;
      const files = [memoryFile(`${name}/report.json`, upload === 'whole' ? text : text.slice(0, 200))];
      artifacts.push({ id: 1000 - artifacts.length, name, createdAt: (minute + 0.5) * MINUTE, files });
    });
  });
  const starts = attempts.map((_, before) => ({ attempt: before + 1, start: before * ATTEMPT_MINUTES * MINUTE }));
  return { artifacts, last, attempts: { latest: attempts.length, starts: starts.slice(1), jobs } };
}

async function isGreen({ artifacts, attempts }) {
  const counted = await reportsOfJobs(newestPerName(uploadsOf(artifacts, attempts)), attempts);
  const reports = counted.flatMap(({ files }) => files);
  try {
    return !shouldFail(await triageReports(reports, { noTriage: true }), 'any');
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

test('a run is green only if every test of every job last passed or was skipped on purpose', async () => {
  const seen = { green: 0, greenOnRerun: 0, red: 0 };
  const property = fc.asyncProperty(workflow, async (given) => {
    const played = play(given);
    const green = await isGreen(played);
    const isSound = played.last.every(({ passed, upload }) => passed && upload === 'whole');
    if (green) expect(isSound).toBe(true);
    // The other way round, except that a skip takes back no earlier failure and is no test that ran.
    else if (isSound) expect(played.last.flatMap(({ outcomes }) => outcomes)).toContain('skipped');
    seen[!green ? 'red' : played.attempts.jobs.length > played.last.length ? 'greenOnRerun' : 'green']++;
  });
  await fc.assert(property, { seed: SEED, numRuns: 500 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});
