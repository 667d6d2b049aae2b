// Real failed runs whose causes were planted. Their repositories are git bundles, so these need real git.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { findReports } from '../../src/adapters/files/find-reports.ts';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { triageReports } from './triage.ts';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));
const APPS = ['shop', 'helpdesk'];

export const RECORDED_RUNS = APPS.flatMap((app) => readdirSync(join(FIXTURES, app, 'cases')).sort());

/** Call it at the top of a test file. Gives a function that opens a run, such as `shop-01`. */
export function useRecordedRuns() {
  const clones = new Map();
  afterAll(() => {
    for (const clone of clones.values()) rmSync(clone, { recursive: true, force: true });
  });

  function cloneOf(app) {
    if (!clones.has(app)) {
      clones.set(app, mkdtempSync(join(tmpdir(), 'faultline-test-')));
      execFileSync('git', ['clone', '--quiet', join(FIXTURES, app, 'repo.bundle'), clones.get(app)], {
        stdio: 'ignore',
      });
    }
    return clones.get(app);
  }

  return async (id) => {
    const [app] = id.split('-');
    const cwd = join(FIXTURES, app, 'cases', id);
    const readJson = (name) => JSON.parse(readFileSync(join(cwd, name), 'utf8'));
    const { base, head, pr, baseline } = readJson('case.json');
    const clone = cloneOf(app);
    const reports = await findReports(['artifact'], { cwd });
    const inputs = {
      repository: await GitRepository.open(clone, { base, head }),
      baseline: baseline ? await findReports([baseline], { cwd }) : [],
      pullRequest: pr,
    };
    return {
      clone,
      head,
      /** The same run, as arguments of `faultline analyze`. */
      args: [
        ...[join(cwd, 'artifact'), '--repo', clone, '--base', base, '--head', head],
        ...['--pr-title', pr.title, '--pr-body', pr.body],
        ...(baseline ? ['--baseline', join(cwd, baseline)] : []),
      ],
      truth: readJson('truth.json'),
      triage: (more = {}) => triageReports(reports, { ...inputs, ...more }),
    };
  };
}
