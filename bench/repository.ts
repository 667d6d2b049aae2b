import { addCommits, git } from '../test/support/github/git.ts';
import { failureOf, featureOf, seeded } from './causes.ts';
import { helperFile, specFile, specLine, TESTS_PER_FILE, titleOf } from './report.ts';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const filesOf = (count: number, entry: (index: number) => [string, string]) =>
  Object.fromEntries(range(count).map(entry));

function moduleOf(index: number, isChanged: boolean): [string, string] {
  const { name, slug, verb, kind, noun, area } = featureOf(index);
  const label = `${verb.charAt(0).toUpperCase()}${verb.slice(1)} ${kind} ${noun} ${isChanged ? 'now' : `in ${area}`}`;
  const text = `export function ${name}(rows) {
  const total = rows.reduce((sum, row) => sum + row.cents, ${isChanged ? 100 : 0});
  return \`<button>${label}</button><span data-testid="${slug}-total">\${total}</span>\`;
}
`;
  return [`src/${noun}/${slug}.js`, text];
}

function specOf(number: number): [string, string] {
  const lines = ["import { expect, test } from '@playwright/test';", '', ''];
  for (const position of range(TESTS_PER_FILE)) {
    const index = number * TESTS_PER_FILE + position;
    lines[specLine(position) - 1] = `test('${titleOf(index)}', async ({ page }) => {`;
    lines.push(
      `  await page.goto('/${featureOf(number).slug}');`,
      `  await expect(page).toHaveTitle(/${position}/);`,
      '});',
      '',
    );
  }
  return [`tests/${specFile(number)}`, lines.join('\n')];
}

const helperOf = (cause: number): [string, string] => [
  helperFile(cause),
  `import { expect } from '@playwright/test';\nexport async function ${featureOf(cause).name}(page) {\n  ${failureOf(cause, seeded(1)).code}\n}\n`,
];

type Options = { tests: number; causes: number; modules: number; changed: number; commits: number };

/** The app behind `playwrightReport`, on `main`, and a change to it on `topic`. */
export function createRepository(dir: string, { tests, causes, modules, changed, commits }: Options) {
  git(dir, 'init', '--quiet', '--initial-branch=main');
  const files = {
    ...filesOf(modules, (index) => moduleOf(index, false)),
    ...filesOf(tests / TESTS_PER_FILE, specOf),
    ...filesOf(causes, helperOf),
  };
  addCommits(dir, [{ branch: 'main', files }]);
  const each = changed / commits;
  addCommits(
    dir,
    range(commits).map((commit) => ({
      branch: 'topic',
      from: 'main',
      message: `Rework ${featureOf(commit * each).noun} pages`,
      files: filesOf(each, (index) => moduleOf(commit * each + index, true)),
    })),
  );
  return dir;
}
