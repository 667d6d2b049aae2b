import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { CauseJson } from '../../src/document/schema.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { aDocument, aFlake, anOutage, anUndecided, aRegression, aSuspect, aTest, context } from './documents.ts';
import { hostileDocument } from './hostile.ts';

const places = (...clusters: CauseJson[]) =>
  renderCheck(aDocument(clusters), context).annotations.map(
    ({ level, path, startLine, endLine }) => `${level} ${path}:${startLine}-${endLine}`,
  );

describe('renderCheck', () => {
  it.each([
    ['a clean run', 'success', aDocument([])],
    ['a flake', 'neutral', aDocument([aFlake()])],
    ['an outage', 'neutral', aDocument([anOutage()])],
    ['a regression beside an outage', 'failure', aDocument([aRegression(), anOutage()])],
    ['an undecided failure', 'failure', aDocument([anUndecided()])],
    ['a run error that is not from the change', 'failure', aDocument([anOutage({ tests: [] })])],
    ['zero tests', 'failure', aDocument([], { passed: 0, gaps: ['No tests ran.'] })],
    ['zero tests where that is allowed', 'success', aDocument([], { passed: 0 })],
    ['a missing shard', 'failure', aDocument([], { gaps: ['Shard 2 of 4 is missing.'] })],
  ])('concludes %s as %s', (_, conclusion, document) => {
    expect(renderCheck(document, context).conclusion).toBe(conclusion);
  });

  it('has the headline as its title', () => {
    expect(renderCheck(aDocument([aRegression()]), context).title).toBe(
      'Needs a fix: the failure comes from this pull request',
    );
  });

  it('marks the hunk and the failing line once, however many tests share the cause', () => {
    const tests = ['chromium', 'firefox', 'webkit'].map((project) => aTest({ project }));
    expect(places(aRegression({ tests }))).toEqual([
      'failure src/loans/renew.js:41-43',
      'failure e2e/loans.spec.ts:15-15',
    ]);
  });

  it('marks one place when the failing line is inside the hunk', () => {
    const suspects = [aSuspect({ file: 'e2e/loans.spec.ts', lines: [14, 16] })];
    expect(places(aRegression({ suspects }))).toEqual(['failure e2e/loans.spec.ts:14-16']);
  });

  it('marks a guess and an unrelated failure more quietly', () => {
    expect(places(aRegression({ suspects: [aSuspect({ grade: 'possible' })] }))[0]).toMatch(/^warning /);
    expect(places(anOutage())).toEqual(['notice e2e/loans.spec.ts:15-15']);
  });

  it('marks nothing outside the repository', () => {
    expect(places(anOutage({ error: { message: 'Error' } }))).toEqual([]);
  });

  it('stays within limits for thousands of causes', () => {
    const check = renderCheck(aDocument(Array.from({ length: 3000 }, () => aRegression())), context);
    expect(check.annotations).toHaveLength(200);
    expect(Buffer.byteLength(check.summary)).toBeLessThanOrEqual(65_000);
  });

  it('gives annotations that GitHub accepts and a log does not obey', () => {
    fc.assert(
      fc.property(hostileDocument, (document) => {
        for (const { title, message } of renderCheck(document, context).annotations) {
          expect(title).toMatch(/^.{1,255}$/);
          expect(message.length).toBeGreaterThan(0);
          expect(message.length).toBeLessThanOrEqual(4096);
          expect(`${title}\n${message}`).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}/mu);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
