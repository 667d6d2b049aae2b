import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CATEGORIES } from '../../src/domain/verdict.ts';
import { KNOWN } from '../../src/messages/en/patterns.ts';
import { builtInPatterns } from '../../src/patterns/defaults.ts';
import { matchPattern } from '../../src/patterns/match.ts';
import { wordings } from './wordings.ts';

type Sample = { pattern: string; source: string; message: string };

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const samples: Sample[] = [
  ...JSON.parse(read('../fixtures/messages/recorded.json')),
  ...Object.entries(wordings).flatMap(([pattern, all]) =>
    all.map((message) => ({ pattern, source: 'written', message })),
  ),
];
const idFor = (message: string) => matchPattern(builtInPatterns, message)?.id;

describe('the built-in patterns', () => {
  it.each(samples)('$pattern matches first ($source, %#)', ({ pattern, message }) => {
    expect(idFor(message), message).toBe(pattern);
    expect(idFor(message.replaceAll('\n', '\r\n'))).toBe(pattern);
  });

  it('each have their own id and a sample, and cover every category', () => {
    expect(builtInPatterns.map(({ id }) => id).sort()).toEqual(
      [...new Set(samples.map(({ pattern }) => pattern))].sort(),
    );
    expect(new Set(builtInPatterns.map(({ category }) => category))).toEqual(new Set(CATEGORIES));
  });

  it('are all that the phrasebooks have texts for', () => {
    expect(Object.keys(KNOWN).sort()).toEqual(builtInPatterns.map(({ id }) => id).sort());
  });

  it('each have a link and an expression that keeps no state', () => {
    const lacking = builtInPatterns.filter(({ links, match }) => !links[0] || match.global || match.sticky);
    expect(lacking).toEqual([]);
  });

  it('are listed in the manual in their order', () => {
    const rows = builtInPatterns.map(
      ({ id, category, verdict = '', title }) => `| \`${id}\` | ${category} | ${verdict} | ${title} |`,
    );
    expect(read('../../docs/configuration.md')).toContain(rows.join('\n'));
  });

  it.each([
    'Error: the basket is empty',
    'Error: order 502 has 401 items',
    'Error: the timeout field is missing from the frame settings',
  ])('leave %j unmatched', (message) => {
    expect(idFor(message)).toBeUndefined();
  });

  it('give no verdict for words that a test or a page merely quotes', () => {
    const quoting = (words: string) => [
      `Error: expect(locator).toHaveText(expected) failed\n\nExpected: "${words}"\nReceived: "Welcome"`,
      `Error: expect(received).toBe(expected)\n\nExpected: "${words}"\nReceived: "ok"`,
      `TimeoutError: locator.click: Timeout 500ms exceeded.\nCall log:\n  - waiting for getByText('${words}')`,
    ];
    const messages = ['Connection refused', '502 Bad Gateway', 'Error: Page crashed', 'ENOSPC'].flatMap(quoting);
    expect(messages.filter((message) => matchPattern(builtInPatterns, message)?.verdict)).toEqual([]);
  });
});

describe('matchPattern', () => {
  it('reads the start and the end of a 5 MB message, and not its middle', () => {
    const filler = 'x '.repeat(1_250_000);
    expect(idFor(`Error: read ECONNRESET ${filler}${filler}`)).toBe('connection-dropped');
    expect(idFor(`${filler}${filler} intercepts pointer events`)).toBe('click-intercepted');
    expect(idFor(`${filler} ECONNRESET ${filler}`)).toBeUndefined();
  });
});
