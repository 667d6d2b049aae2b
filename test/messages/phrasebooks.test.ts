import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { restored, say, word } from '../../src/messages/message.ts';
import { hasEnglish } from './english-left.ts';
import { hasAlteredSample, markSamples, sampleArguments } from './sample-arguments.ts';

const SOURCES = globSync('src/**/*.{ts,tsx}', { ignore: 'src/messages/*/**' }).map((path) =>
  readFileSync(path, 'utf8'),
);

const fileOf = (section) => `src/messages/en/${section.replace(/[A-Z]/g, '-$&').toLowerCase()}.ts`;
const codeIn = (text) => [...new Set(text.match(/`[^`]*`/g))].sort();
const withoutCode = (text) => text.replace(/`[^`]*`/g, '');
/** The sample texts, by the marks that stand for them, and the large sample numbers. */
const valuesIn = (text) => text.match(/‹\d+›|\b1\d{3}\b/g) ?? [];

/** Every entry of a section, worded in both languages with each of its sample arguments. */
function wordingsOf(section) {
  const samples = sampleArguments(fileOf(section), section);
  return Object.entries(say[section]).flatMap(([entry, maker]) => {
    // Its arguments are the two wordings. It has a test of its own.
    if (maker === say.common.stored) return [];
    const isFunction = typeof maker === 'function';
    if (isFunction && !samples.has(entry))
      throw new Error(`Write ${section}.${entry} as a function with typed parameters.`);
    return (samples.get(entry) ?? [[]]).map((args) => {
      const message = isFunction ? maker(...args) : maker;
      return { entry, en: markSamples(word(message, 'en')), zh: markSamples(word(message, 'zh')) };
    });
  });
}

/** As `section.entry`, by destructuring, or as `'entry'` where the section is indexed by a variable. */
function isUsed(section, entry) {
  const isWritten = (pattern) => SOURCES.some((source) => new RegExp(pattern).test(source));
  return (
    isWritten(String.raw`\b${section}\.${entry}\b|\b${entry}\b[\w\s,]*\} = say\.${section}\b`) ||
    (isWritten(String.raw`\bsay\.${section}\[`) && isWritten(`'${entry}'`))
  );
}

describe.each(Object.keys(say))('the section %s', (section) => {
  const wordings = wordingsOf(section);
  const those = (isFaulty) => wordings.filter(isFaulty).map(({ entry, en, zh }) => `${entry}: ${en} | ${zh}`);

  it('leaves no English in the Chinese', () => {
    const isUntranslated = ({ en, zh }) => /[a-z]{2}/.test(withoutCode(en)) && !/\p{Script=Han}/u.test(withoutCode(zh));
    expect(those((wording) => hasEnglish(wording.zh) || isUntranslated(wording))).toEqual([]);
  });

  it('shows in Chinese every value that it shows in English', () => {
    expect(those(({ en, zh }) => valuesIn(en).some((value) => !valuesIn(zh).includes(value)))).toEqual([]);
  });

  it('has the same code in both languages', () => {
    expect(those(({ en, zh }) => codeIn(en).join() !== codeIn(zh).join())).toEqual([]);
  });

  it('copies quoted values as they are', () => {
    expect(those(({ en, zh }) => hasAlteredSample(en + zh))).toEqual([]);
  });

  it('prints no missing value', () => {
    expect(those(({ en, zh }) => /\b(undefined|NaN)\b/.test(withoutCode(`${en} ${zh}`)))).toEqual([]);
  });

  it('has no entry that the source does not use', () => {
    expect(Object.keys(say[section]).filter((entry) => !isUsed(section, entry))).toEqual([]);
  });
});

it('words a stored message in Chinese only if its Chinese was stored', () => {
  expect(word(restored('It broke.', { zh: '坏了。' }), 'zh')).toBe('坏了。');
  expect(word(restored('It broke.', { zh: '坏了。' }), 'en')).toBe('It broke.');
  expect(word(restored('It broke.'), 'zh')).toBe('It broke.');
});
