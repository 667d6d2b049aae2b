import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/domain/user-error.ts';
import { renderMarkdown, renderProblem } from '../../src/outputs/markdown.ts';
import { code, excerpt, prose } from '../../src/outputs/markup.ts';
import { oneLine } from '../../src/text/printable.ts';
import { context, REPOSITORY } from './documents.ts';
import { hostileDocument, hostileText } from './hostile.ts';

const flatten = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flatten) : [])];
const parse = (markdown: string) =>
  flatten(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));

const OUR_NODES = 'root heading paragraph strong inlineCode list blockquote thematicBreak';
const OUR_HTML = /^(?:<details><summary>(?:[^<>]|<\/?b>)+<\/summary>|<\/details>)$/;
const LINKED_BY_GITHUB = /@\w|#\d|\bGH-\d|\w:\/\/|\bwww\.|:\w+:|\$|\b[\da-f]{7,40}\b/i;

function isOurs(node: Nodes): boolean {
  if (node.type === 'text') return !LINKED_BY_GITHUB.test(node.value);
  if (node.type === 'listItem') return node.checked === null;
  if (node.type === 'code') return ['diff', 'sh', 'text'].includes(node.lang ?? '');
  if (node.type === 'link') return node.url.startsWith(REPOSITORY) || node.url.startsWith('https://playwright.dev/');
  if (node.type === 'html') return OUR_HTML.test(node.value);
  return OUR_NODES.split(' ').includes(node.type);
}

function expectOnlyOurMarkup(markdown: string) {
  // An open fence or comment would swallow the heading.
  const nodes = parse(`${markdown}\n# end`);
  expect(nodes.at(-2)?.type).toBe('heading');
  expect(nodes.filter((node) => !isOurs(node))).toEqual([]);
  const folds = nodes.flatMap((node) => (node.type === 'html' ? [node.value === '</details>' ? ')' : '('] : []));
  expect(folds.join('').replaceAll('()', '').replaceAll('()', '')).toBe('');
  expect(markdown).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cs}\u202e]/u);
}

describe('hostile text', () => {
  it('stays one paragraph of text and code as prose, with every word kept', () => {
    const visible = (text: string) => text.replace(/[`'\s]/g, '');
    fc.assert(
      fc.property(hostileText, (text) => {
        const nodes = parse(prose(text)).slice(2);
        expect(nodes.filter(({ type }) => type !== 'text' && type !== 'inlineCode')).toEqual([]);
        expect(visible(nodes.map((node) => ('value' in node ? node.value : '')).join(''))).toBe(
          visible(oneLine(text, 800)),
        );
        for (const node of nodes) if (node.type === 'text') expect(node.value).not.toMatch(LINKED_BY_GITHUB);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('stays inside one code span, and inside one fence', () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        expect(parse(code(text)).map(({ type }) => type)).toEqual(['root', 'paragraph', 'inlineCode']);
        const fenced = `${excerpt('text', text, 5)}\nafter`;
        expect(parse(fenced).map(({ type }) => type)).toEqual(['root', 'code', 'paragraph', 'text']);
        expect(fenced).not.toContain('`'.repeat(80));
      }),
      { seed: 2, numRuns: 250 },
    );
  });

  it('adds no mention, link, HTML or open fence to a comment of any size', () => {
    const budget = fc.oneof(fc.constant(65_000), fc.nat(9000));
    fc.assert(
      fc.property(hostileDocument, budget, hostileText, (document, maxBytes, notice) => {
        const markdown = renderMarkdown(document, { ...context, notices: [notice] }, { maxBytes });
        expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
        expectOnlyOurMarkup(markdown);
      }),
      { seed: 3, numRuns: 25 },
    );
  });

  it('adds none to the comment about a problem', () => {
    fc.assert(
      fc.property(hostileText, hostileText, (problem, remedy) => {
        expectOnlyOurMarkup(renderProblem(new UserError(problem, remedy), context));
      }),
      { seed: 4, numRuns: 50 },
    );
  });
});
