import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { roleOf } from '../../src/domain/roles.ts';
import { buildGraph } from '../../src/source/graph.ts';
import { loadSource } from '../../src/source/load.ts';
import { withOnlyTests } from '../../src/source/other-tests.ts';
import { scratch } from '../support/cli.ts';
import { addCommits, git } from '../support/github/git.ts';

const SPEC = 'tests/a.spec.ts';

/** Each unit of a spec, with what it names unless it is one of the other tests. */
function unitsOf(text: string, wanted, { parseAll }) {
  const graph = buildGraph(new Map([[SPEC, text]]), roleOf, parseAll ? undefined : new Map([[SPEC, [wanted]]]));
  const isOther = (unit) => unit?.kind === 'test' && unit.name !== wanted.title;
  const others = graph.units.filter(isOther);
  return graph.units
    .filter((unit) => isOther(unit) || !others.some(({ start, end }) => start <= unit.start && unit.end <= end))
    .map((unit) => (isOther(unit) ? { name: unit.name, start: unit.start, end: unit.end } : unit))
    .sort((a, b) => a.start - b.start);
}

test.each(['shop', 'helpdesk'])("any test of the %s's specs reads the same without the others", (app) => {
  const clone = scratch();
  git(clone, 'clone', '--quiet', fileURLToPath(new URL(`../fixtures/${app}/repo.bundle`, import.meta.url)), '.');
  const [head] = git(clone, 'rev-list', '--all', '--max-count=1').split('\n');
  let leftOut = 0;
  for (const path of git(clone, 'ls-tree', '-r', '--name-only', head).match(/.*\.spec\.ts$/gm)) {
    const text = git(clone, 'show', `${head}:${path}`);
    for (const { name } of buildGraph(new Map([[SPEC, text]]), roleOf).units.filter(({ kind }) => kind === 'test')) {
      const wanted = { title: name };
      expect(unitsOf(text, wanted, { parseAll: false })).toEqual(unitsOf(text, wanted, { parseAll: true }));
      leftOut += withOnlyTests(SPEC, text.split('\n'), [wanted]).others.length;
    }
  }
  expect(leftOut).toBeGreaterThan(20);
});

const WANTED = "test('wanted', async ({ page }) => {\n  await pay(page);\n});";

test.each([
  ['holds the end of a test in a template', "test('a', () => {\n  use(`\n});\n`);\n});"],
  ['holds the end of a test in a comment', "test('a', () => {\n  /*\n});\n  */\n});"],
  ['is the whole of a condition', "if (slow)\n  test('a', () => {\n    go();\n  });"],
  ['is the whole of a callback', "names.forEach((name) =>\n  test('a', () => {\n    go(name);\n  })\n);"],
  ['has a computed title', 'test(`wan${ted}`, () => {\n  go();\n});'],
  ['is not indented', "test('a', () => {\ngo(() => {\n});\n});"],
])('a test that %s stays', (_, other) => {
  const text = `${other}\n${WANTED}`;
  expect(withOnlyTests(SPEC, text.split('\n'), [{ title: 'wanted' }])).toEqual({ text, others: [] });
});

test('a test whose title was redacted is known by its line', () => {
  expect(withOnlyTests(SPEC, WANTED.split('\n'), [{ title: '[redacted]', line: 1 }]).text).toBe(WANTED);
});

test('a spec is parsed whole when a wanted test has another name in its report, and no line', () => {
  const wanted = { title: 'cart wanted' };
  const referencesIn = (onlyTests) => buildGraph(new Map([[SPEC, WANTED]]), roleOf, onlyTests).units[0].references;
  expect(referencesIn(new Map([[SPEC, [wanted]]]))).toContainEqual({ name: 'pay', line: 2 });
});

test('of a large suite, the failing tests and all of a changed spec are parsed', async () => {
  const specOf = (call) => ['fails', 'passes'].map((title) => `test('${title}', () => {\n  ${call}();\n});`).join('\n');
  const files = Array.from({ length: 200 }, (_, n) => `tests/${100 + n}.spec.ts`);
  const [untouched, changed] = files.slice(-2);
  const dir = scratch();
  git(dir, 'init', '--quiet', '--initial-branch=main');
  addCommits(dir, [{ branch: 'main', files: Object.fromEntries(files.map((file) => [file, specOf('pay')])) }]);
  addCommits(dir, [{ branch: 'topic', from: 'main', files: { [changed]: specOf('buy') } }]);
  const repository = await GitRepository.open(dir, { base: 'main', head: 'topic' });
  const tests = files.flatMap((file) => [
    { file, title: 'fails', outcome: 'failed' },
    { file, title: 'passes', outcome: 'passed' },
  ]);
  const examined = tests.filter(({ file, outcome }) => file === untouched && outcome === 'failed');

  const { graph } = await loadSource(repository, { tests, rootDirs: [] }, await repository.change(), examined);

  const parsedIn = (file) => graph.unitsOf(file).flatMap(({ name, references }) => (references.length > 0 ? name : []));
  expect([untouched, changed, files[0]].map(parsedIn)).toEqual([['fails'], ['fails', 'passes'], ['fails', 'passes']]);
  expect(graph.unitAt({ file: untouched, line: 5 })).toMatchObject({ kind: 'test', name: 'passes' });
});
