import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../scripts/bundle.mjs';

// Built away from node_modules, so a package left out of the bundle fails here as it would on a runner.
export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-bundle-'));
  await bundle(join(folder, 'dist'));
  project.provide('bundle', join(folder, 'dist'));
  return () => rmSync(folder, { recursive: true, force: true });
}
