// Runs actionlint on the project's workflows and on every workflow in the README and the docs.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const filesIn = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
const read = (path) => readFileSync(join(root, path), 'utf8');

// Only the README prints a whole workflow. Other pages show its `jobs`, or some steps, and the rest is filled in here.
const JOB = `jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix: \${{ fromJSON(vars.MATRIX) }}
    steps:
`;

function workflowOf(example) {
  if (example.startsWith('      - ')) return `on: push\n${JOB}${example}`;
  if (example.startsWith('jobs:')) return `on: push\n${example}`;
  return /^jobs:/m.test(example) ? example : [];
}

const inPage = (page) => [...read(page).matchAll(/^```yaml\n([\s\S]*?)^```/gm)].flatMap(([, text]) => workflowOf(text));
const workflows = [
  ...filesIn('.github/workflows').map((name) => ({ name, text: read(name) })),
  ...['README.md', ...filesIn('docs').filter((name) => name.endsWith('.md'))].flatMap((name) =>
    inPage(name).map((text) => ({ name, text })),
  ),
];

for (const { name, text } of workflows) {
  // As a local action, its inputs and outputs are checked against action.yml too.
  const input = text.replaceAll('OWNER/faultline@v1', './');
  const { status, error } = spawnSync('actionlint', ['-stdin-filename', '.github/workflows/ci.yml', '-'], {
    cwd: root,
    input,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  if (status === 0) continue;
  console.error(
    error
      ? `actionlint could not be run (${error.code}). Install it and put it on the PATH.`
      : `A workflow in ${name} is invalid.`,
  );
  process.exit(1);
}
console.log(`${workflows.length} workflows are valid.`);
