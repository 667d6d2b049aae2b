// What Playwright wrote when the scenes failed in Chromium. Each failure waits for a timeout, so it is recorded once.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { unzipSync, zipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { memoryFile } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageReports } from '../support/triage.ts';
import { historyOf } from './scene-project.ts';
import { BESIDE_A_SECRET, FAULTS, RENAMES } from './scenes.ts';

const RECORDING = new URL('../fixtures/stale-tests/run.zip', import.meta.url);
const OUR_ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');

export const HISTORY = historyOf([...RENAMES, ...FAULTS, BESIDE_A_SECRET]);
const FINGERPRINT = createHash('sha256').update(JSON.stringify(HISTORY)).digest('hex');

/** Keeps the `output` of a run in `checkout`, without the paths of the machine. */
export function saveRecording(output, checkout) {
  const portable = (name, bytes) => {
    if (name.endsWith('.zip')) return pack(Object.entries(unzipSync(bytes)), 0);
    const text = Buffer.from(bytes).toString('latin1');
    const places = [checkout, OUR_ROOT, realpathSync(`${OUR_ROOT}/node_modules`).replace(/\/node_modules$/, '')];
    return Buffer.from(
      places.reduce((rest, place) => rest.replaceAll(place, '/ci/app'), text),
      'latin1',
    );
  };
  // Traces are left unpacked inside, so that the whole compresses well.
  const pack = (files, level) =>
    zipSync(Object.fromEntries(files.map(([name, bytes]) => [name, portable(name, bytes)])), { level });
  const files = globSync('**', { cwd: output }).map((name) => [name, readFileSync(`${output}/${name}`)]);
  mkdirSync(new URL('.', RECORDING), { recursive: true });
  writeFileSync(RECORDING, pack([...files, ['scenes.sha256', Buffer.from(FINGERPRINT)]], 9));
}

/** The recorded run against the scenes' commits. */
export function triageRecording() {
  const files = unzipSync(readFileSync(RECORDING));
  if (Buffer.from(files['scenes.sha256']).toString() !== FINGERPRINT)
    throw new Error(
      'The scenes have changed. Record them again: RECORD_SCENES=1 npx vitest run stale-tests/patches.e2e',
    );
  const repository = memoryRepository(HISTORY.files);
  for (const { message, changes } of HISTORY.commits) repository.commit(message, changes);
  return triageReports([memoryFile('report.json', files['report.json'], files)], { repository });
}

export const specOf = ({ id }) => `${id}.spec.ts`;
export const clustersOf = ({ clusters }, scene) =>
  clusters.filter(({ tests }) => tests.some(({ file }) => file === specOf(scene)));
