import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, it } from 'vitest';
import { renderCheck } from '../../src/outputs/check.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { renderText } from '../../src/outputs/text.ts';
import { scratch } from '../support/cli.ts';
import { aDocument, aStaleTest, context, PATCH, REPOSITORY } from './documents.ts';

const withPatch = (diff, verified = false) => aDocument([aStaleTest({ fix: { diff, verified } })]);
const comment = (document, maxBytes = 65_000) => renderMarkdown(document, context, { maxBytes });
const terminal = (document) => renderText(document, { color: false, width: 40 });
const unwrapped = (document) => terminal(document).replace(/\s+/g, ' ');
const patchIn = (markdown) =>
  fromMarkdown(markdown).children.find((node) => node.type === 'code' && node.value.startsWith('--- '))?.value;

function applied(patch, before) {
  const folder = scratch();
  const file = join(folder, 'e2e/loans.spec.ts');
  mkdirSync(join(folder, 'e2e'));
  writeFileSync(file, before);
  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: folder, input: patch });
  return readFileSync(file, 'utf8');
}

describe("a stale test's patch", () => {
  it('applies as copied from the comment and from the terminal, with its tabs, blanks, fences and long lines', () => {
    const kept = ['```', '', `\t// ${'long '.repeat(100)}`];
    const file = (name) => `${[...kept, `\tclick('${name}');  `, ''].join('\n')}\n`;
    const hunk = [...kept.map((line) => ` ${line}`), "-\tclick('Renew');  ", "+\tclick('Extend');  ", ' '];
    const document = withPatch(
      `--- a/e2e/loans.spec.ts\n+++ b/e2e/loans.spec.ts\n@@ -1,5 +1,5 @@\n${hunk.join('\n')}\n`,
    );

    expect(applied(`${patchIn(comment(document))}\n`, file('Renew'))).toBe(file('Extend'));
    expect(applied(/^--- .*/ms.exec(terminal(document))[0], file('Renew'))).toBe(file('Extend'));
  });

  it.each([
    [true, 'Verified: with it applied'],
    [false, 'Not verified'],
  ])('is conditional, and says whether it was verified: %s', (verified, words) => {
    const document = withPatch(PATCH, verified);
    for (const output of [comment(document), unwrapped(document), renderCheck(document, context).summary]) {
      expect(output).toContain('If this change was intended');
      expect(output).toContain(words);
    }
  });

  it('links to where it is offered', () => {
    const fixUrls = new Map([['c1', `${REPOSITORY}/pull/9`]]);
    expect(renderMarkdown(withPatch(PATCH), { ...context, fixUrls }, { maxBytes: 65_000 })).toContain(
      `[Apply it on GitHub](${REPOSITORY}/pull/9)`,
    );
  });

  it.each([
    ['carriage returns', PATCH.replaceAll(';\n', ';\r\n')],
    ['a terminal control', PATCH.replace('Extend', '\u001b[2J')],
    ['too many bytes', PATCH + '+more\n'.repeat(5000)],
  ])('is left out whole, with a pointer, when it has %s', (_, diff) => {
    for (const output of [comment(withPatch(diff)), unwrapped(withPatch(diff))]) {
      expect(output).toContain('take it from `fix.diff`');
      expect(output).not.toContain('--- a/');
    }
  });

  it('is left out of a log that would obey it', () => {
    expect(unwrapped(withPatch(`${PATCH} ::before {\n`))).toContain('take it from `fix.diff`');
  });

  it('is whole or absent at every budget', () => {
    const diff = PATCH + '+more\n'.repeat(200);
    const shown = Array.from({ length: 50 }, (_, step) => {
      const markdown = comment(withPatch(diff), step * 100);
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(step * 100);
      return patchIn(markdown);
    });
    expect([...new Set(shown)]).toEqual([undefined, diff.trimEnd()]);
  });
});

it("links Faultline's own report beside the runner's", () => {
  const triageUrl = `${REPOSITORY}/actions/runs/7/artifacts/9`;
  expect(renderMarkdown(withPatch(PATCH), { ...context, triageUrl }, { maxBytes: 65_000 })).toContain(
    `[full triage](${triageUrl}) · [report](`,
  );
});
