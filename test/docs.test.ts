import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { RULE_FOR } from './outputs/documents.ts';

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

test.each(Object.entries(RULE_FOR))('the golden comments show %s with a rule that gives it', (verdict, rule) => {
  const rows = read('docs/verdicts.md')
    .split('\n')
    .map((row) => row.split('|').slice(1, -1));
  expect(rows.find(([names]) => names?.includes(`\`${rule}\``))?.at(-1)).toContain(`\`${verdict}\``);
});
