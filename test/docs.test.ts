import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { RULE_FOR } from './outputs/documents.ts';
import { manifest } from './support/runner.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const pages = readdirSync(join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const read = (page) => readFileSync(join(root, page), 'utf8');
const withoutCode = (text) => text.replace(/^```[\s\S]*?^```/gm, '');

const anchorsOf = (page) =>
  [...withoutCode(read(page)).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', ...pages])('the links of %s lead somewhere', (page) => {
  const targets = [...withoutCode(read(page)).matchAll(/(?:\]\(|src=")(?!https?:)([^)"]+)/g)].map(([, to]) => to);
  const broken = targets.filter((target) => {
    const [path, anchor] = target.split('#');
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => !read('README.md').includes(`](${page}) |`))).toEqual([]);
});

/** The names in the first column of each table whose first heading fits, if the row goes on to explain them. */
const namesInTables = (heading) =>
  pages
    .flatMap((page) => withoutCode(read(page)).match(/(?:^\|.*\n)+/gm) ?? [])
    .map((table) =>
      table
        .trim()
        .split('\n')
        .map((row) => row.split('|').slice(1, -1)),
    )
    .filter(([[first]]) => heading.test(first.trim()))
    .flatMap((rows) => rows.slice(2).filter(([, ...rest]) => rest.join('').trim()))
    .flatMap(([names]) => [...names.matchAll(/`([^`]+)`/g)].map(([, name]) => name));

test.each([
  ['inputs', /^(Input|Flag and input|Setting)$/],
  ['outputs', /^Output$/],
])("each of the action's %s has a row in a table of them", (kind, heading) => {
  expect(namesInTables(heading)).toEqual(expect.arrayContaining(Object.keys(manifest[kind])));
});

test.each(Object.entries(RULE_FOR))('the golden comments show %s with a rule that gives it', (verdict, rule) => {
  const rows = read('docs/verdicts.md')
    .split('\n')
    .map((row) => row.split('|').slice(1, -1));
  expect(rows.find(([names]) => names?.includes(`\`${rule}\``))?.at(-1)).toContain(`\`${verdict}\``);
});
