import fc from 'fast-check';
import { VERDICTS } from '../../src/domain/verdict.ts';
import { aDiagnosis, aDocument, aRegression, aSuspect, aTest } from './documents.ts';

const PIECES = [
  ...'`*_~[]()<>!#@$&|\\-+=:."\' \n\r\t'.split(''),
  ...['``', '```', '\n```\n', '~~~', '`'.repeat(300), '\n\n', '    ', '1. ', '- [ ] ', '# ', '---', '> ', '[!NOTE]'],
  ...['@octocat', '@acme/team', '#12', 'GH-12', 'acme/app#12', 'deadbeef1', ':tada:', '$x$', '&#64;a', '&commat;a'],
  ...['https://evil.test/a', 'www.evil.test', 'a@evil.test', '<https://evil.test>', '[a](https://evil.test)'],
  ...['![a](x)', '[a]: x', '[^1]', '</details>', '<details>', '</summary>', '<img src=x>', '<!--', '-->', '**a**'],
  ...['::', '::error::a', '\n::stop-commands::a', '##[', '##[error]a', '\u001b[31m', '\u001b]0;a\u0007', '\u009b'],
  ...['\u0000', '\u0085', '\u2028', '\u202e', '\u00a0', '\ud83d', '😀', '한글', '汉字', '。', 'word', 'a'.repeat(35)],
];

export const hostileText = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((parts) => parts.join(''));

/** A document with hostile text in every string that a report, a diff or a model can reach. */
export const hostileDocument = fc
  .tuple(
    fc.array(hostileText, { minLength: 61, maxLength: 61 }),
    fc.array(fc.tuple(fc.constantFrom(...VERDICTS), fc.constantFrom(true, false, null), fc.boolean()), {
      minLength: 1,
      maxLength: 7,
    }),
    fc.constantFrom('en', 'zh'),
    fc.constantFrom(false, false, false, false, true),
  )
  .map(([texts, kinds, language, isPlain]) => {
    let turn = 0;
    const text = () => texts[turn++ % texts.length] ?? '';
    const suspect = () => aSuspect({ commitSubject: text(), file: text(), reason: text(), diff: text() });
    const clusters = kinds.map(([verdict, fromChange, flaky], index) =>
      aRegression({
        verdict,
        fromChange,
        title: text(),
        rule: text(),
        rerun: text(),
        tests: [
          aTest({ file: text(), title: text(), project: text(), suite: [text()], outcome: flaky ? 'flaky' : 'failed' }),
        ],
        error: { message: text(), file: text(), line: 1 },
        evidence: ['request', 'missing', 'console'].map((kind) => ({ kind, summary: text() })),
        suspects: fromChange ? [suspect(), suspect()] : [],
        leads: fromChange === null ? [suspect(), suspect(), suspect()] : [],
        context: { commit: 'c'.repeat(40), commitSubject: text(), file: text() },
        fix: verdict === 'drift' ? { diff: text(), verified: flaky } : undefined,
        diagnosis: aDiagnosis({
          summary: text(),
          rootCause: text(),
          suggestions: [text(), text()],
          ...(index % 2 && { analysisMode: 'single', codeDiffs: [{ file: text(), diff: text() }] }),
        }),
      }),
    );
    return aDocument(clusters, {
      gaps: [text()],
      notes: [text(), text()],
      modelUsage: { name: text(), calls: 1, cached: 0, inputTokens: 1, outputTokens: 1 },
      language,
      ...(isPlain && { triaged: false }),
    });
  });
