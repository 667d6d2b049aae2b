import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { accountOf } from '../../src/experiments/account.ts';
import { quote } from '../../src/text/text.ts';
import { builtInPatterns } from '../../src/patterns/defaults.ts';
import { CHINESE } from '../../src/messages/translation/chinese/catalogue.ts';
import { patternCauses } from '../../src/messages/translation/chinese/pattern-causes.ts';
import { patternSuggestions } from '../../src/messages/translation/chinese/pattern-suggestions.ts';
import { patternTitles } from '../../src/messages/translation/chinese/pattern-titles.ts';
import { isValue, kindOf, SLOT } from '../../src/messages/translation/translator.ts';
import { inLanguage, TRANSLATORS } from '../../src/triage/language.ts';
import { aDiagnosis, aDocument, aRegression } from '../outputs/documents.ts';
import { hostileText } from '../outputs/hostile.ts';
import { hasEnglish, sentencesIn } from './sentences.ts';

const { prose, title } = TRANSLATORS.zh;
const sorted = (texts) => [...new Set(texts)].sort();

test.each([
  ['title', patternTitles, title],
  ['rootCause', patternCauses, prose],
  ['suggestions', patternSuggestions, prose],
])("every known pattern's %s has its Chinese, and none is left over", (field, phrases, translate) => {
  const texts = sorted(builtInPatterns.flatMap((pattern) => pattern[field]));
  expect(sorted(Object.keys(phrases))).toEqual(texts);
  expect(texts.map(translate)).toEqual(texts.map((text) => phrases[text]));
});

test('every sentence written out in the rules, the signals and the diagnosis has its Chinese', () => {
  const files = globSync(['{verdicts,suspects}/**/*.ts', 'document/{diagnosis,evidence}.ts', 'evidence/facts.ts'], {
    cwd: fileURLToPath(new URL('../../src/core', import.meta.url)),
    absolute: true,
  });
  const sentences = files.flatMap(sentencesIn);
  expect(sentences.length).toBeGreaterThan(100);
  expect(sentences.map(prose).filter(hasEnglish), 'Add these to src/core/translation/chinese').toEqual([]);
});

test('a translation has the slots and the code of its English, and each slot can be filled', () => {
  const slotsOf = (text) => text.split(SLOT).filter((_, place) => place % 2);
  const partsOf = (text) => [...slotsOf(text), ...(text.match(/`[^`]+`/g) ?? [])].sort();
  for (const [english, chinese] of [CHINESE.sentences, ...Object.values(CHINESE.groups)].flatMap(Object.entries)) {
    expect(partsOf(chinese), english).toEqual(partsOf(english));
    expect(hasEnglish(chinese), chinese).toBe(false);
    expect(sorted(slotsOf(english)), english).toHaveLength(slotsOf(english).length);
    for (const kind of slotsOf(english).map(kindOf)) expect(isValue(kind) || kind in CHINESE.groups, kind).toBe(true);
  }
});

test.each([
  ['Shards 1, 2 and 5 of 8 are missing.', '共 8 个分片，缺少第 1、2 和 5 个。'],
  ['Failed both attempts. Ask Kim. No tests ran.', '两次尝试都失败。Ask Kim. 没有运行任何测试。'],
  ['The test `a` failed: banner `b` is not found.', '测试 `a` 失败：找不到 banner `b`。'],
  ['The test `a` failed: `b` is upside down.', 'The test `a` failed: `b` is upside down.'],
  ['Ours said `Oh. No tests ran. Oh.` today', 'Ours said `Oh. No tests ran. Oh.` today'],
])('translates a sentence whole or not at all: %s', (english, chinese) => {
  expect(prose(english)).toBe(chinese);
});

test('leaves an endless list in English', () => {
  const english = `The report names ${Array(5000).fill('`trace`').join(' and ')}, which could not be read.`;
  expect(prose(english)).toBe(english);
});

test('translates the account of any experiments', () => {
  const hunk = { file: 'src/a.ts', start: 3, added: ['a'], removed: [] };
  const trial = fc.record({
    otherTest: fc.constantFrom(undefined, 'Another test'),
    experiment: fc
      .tuple(
        fc.constantFrom(
          { on: 'head' },
          { on: 'base' },
          { on: 'base', withNewTests: true },
          { on: 'commit', commit: { sha: 'abcdef012' } },
          { on: 'revert', reverted: [hunk] },
          { on: 'revert', reverted: [hunk, hunk] },
        ),
        fc.record({ scope: fc.constantFrom('test', 'file', 'suite'), times: fc.constantFrom(1, 5) }),
      )
      .map(([state, extent]) => ({ ...state, ...extent })),
    result: fc.constantFrom(
      ...['passed', 'same', 'absent'].map((outcome) => ({ outcome, failures: 1 })),
      ...['`Error: x`', 'not done after 0.5 min'].map((detail) => ({ outcome: 'unresolved', failures: 0, detail })),
    ),
  });
  fc.assert(
    fc.property(fc.array(trial, { minLength: 1, maxLength: 40 }), (trials) => {
      expect(prose(accountOf(trials)).replace(/`[^`]*`/g, '')).not.toMatch(/[a-z]/i);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('copies a quoted value, and any text that it does not know, as it is', () => {
  const value = fc.oneof(hostileText, fc.constantFrom('No tests ran.', '{quote2}', '$& (s)'));
  fc.assert(
    fc.property(value, hostileText, (text, unknown) => {
      expect(prose(`The page threw ${quote(text)}.`)).toBe(`页面抛出了 ${quote(text)}。`);
      expect(prose(unknown)).toBe(unknown);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("leaves a model's account as it is, and translates the rules' beside it", () => {
  const said = 'The app threw an error.';
  const diagnosis = aDiagnosis({ analysisMode: 'single', summary: said, rootCause: said, rulesRootCause: said });
  expect(inLanguage(aDocument([aRegression({ diagnosis })]), 'zh').clusters[0].diagnosis).toMatchObject({
    summary: said,
    rootCause: said,
    rulesRootCause: '应用抛出了错误。',
  });
});
