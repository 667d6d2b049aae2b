// A folder of src/ imports only from itself and from the rows above it. Type imports count.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { globSync } from 'tinyglobby';

const LAYERS = [
  ['text'],
  ['messages'],
  ['redaction'],
  ['domain'],
  ['server-output'],
  ['reports', 'source', 'change', 'options'],
  ['patterns'],
  ['evidence', 'reach'],
  ['suspects', 'verdicts', 'clusters'],
  ['experiments'],
  ['stale-tests'],
  ['document'],
  ['history', 'quarantine', 'owners'],
  ['health'],
  ['llm', 'outputs'],
  ['triage', 'publish', 'explorer'],
  ['fix'],
  ['adapters'],
  ['mcp'],
  ['action', 'cli'],
];

const folderOf = (file) => file.split('/')[1];
const layerOf = (file) => LAYERS.findIndex((folders) => folders.includes(folderOf(file)));

const faults = globSync('src/**/*.{ts,tsx}').flatMap((file) => {
  if (layerOf(file) < 0) return `${file}: its folder is in no layer.`;
  return [...readFileSync(file, 'utf8').matchAll(/\b(?:from |import\(? ?)'(\.\.?\/[^']+)'/g)]
    .map(([, path]) => join(dirname(file), path))
    .filter((target) => target.startsWith('src/') && folderOf(target) !== folderOf(file))
    .filter((target) => layerOf(target) >= layerOf(file))
    .map((target) => `${file} may not import ${target}.`);
});

if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nMove the shared part to a lower layer: see scripts/check-layers.mjs.`);
  process.exitCode = 1;
}
