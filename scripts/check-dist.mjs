// Fails when dist/ is not what the source bundles to. Compares whole folders, since `git diff` misses new files.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { bundle, root } from './bundle.mjs';

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'latin1')]));
}

const fresh = mkdtempSync(join(tmpdir(), 'faultline-dist-'));
await bundle(fresh);
const [built, committed] = [contentsOf(fresh), contentsOf(join(root, 'dist'))];
rmSync(fresh, { recursive: true });

const stale = [...new Set([...built.keys(), ...committed.keys()])].filter(
  (file) => built.get(file) !== committed.get(file),
);
if (stale.length > 0) {
  console.error(`dist/ is stale: ${stale.join(', ')}. Run "npm run bundle" and commit the result.`);
  process.exit(1);
}
console.log(`dist/ is up to date (${built.size} files).`);
