import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderText } from '../../src/outputs/text.ts';
import { stripAnsi } from '../../src/text/text.ts';
import { aDiagnosis, aDocument, aFlake, anUndecided, aRegression } from './documents.ts';
import { hostileDocument } from './hostile.ts';

const plain = { color: false, width: 80 };
const mixed = aDocument([aRegression(), anUndecided(), aFlake()], {
  gaps: ['Shard 2 of 4 is missing.'],
  notes: ['No baseline was given.'],
});

describe('renderText', () => {
  it('reads as stored for a run with several kinds of cause', async () => {
    await expect(renderText(mixed, plain)).toMatchFileSnapshot('mixed-run.txt');
  });

  it('adds only colour when asked for it', () => {
    const coloured = renderText(mixed, { ...plain, color: true });
    expect(coloured).toContain('\u001b[31m- const period');
    expect(stripAnsi(coloured)).toBe(renderText(mixed, plain));
  });

  it('wraps prose to the width, and never a command or a diff', () => {
    const cause = aRegression({ diagnosis: aDiagnosis({ rootCause: 'many words '.repeat(40) }) });
    const tooLong = renderText(aDocument([cause]), { color: false, width: 44 })
      .split('\n')
      .filter((line) => line.length > 44);
    expect(tooLong.map((line) => line.trim())).toEqual(['- const period = loan.period ?? 14;', cause.rerun]);
  });

  it('counts the causes that it does not list', () => {
    expect(renderText(aDocument(Array.from({ length: 5000 }, () => aRegression())), plain)).toContain('And 4880 more.');
  });

  it('lets no control character or workflow command through', () => {
    fc.assert(
      fc.property(hostileDocument, fc.nat(130), fc.boolean(), (document, width, color) => {
        const text = renderText(document, { color, width });
        expect(color ? stripAnsi(text) : text).not.toMatch(/^\s*::|##\[|(?![\n\t])[\p{Cc}\u2028\u202e]/mu);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
