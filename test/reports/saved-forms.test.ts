import { describe, expect, test } from 'vitest';
import { fixture, jsonReport, plain, readFiles } from './support.ts';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (char) => char.codePointAt(0)).buffer);
const readOne = async (content) => plain(await readFiles({ report: content }));

describe.each(['playwright-1.40/report.json', 'playwright-1.40/junit.xml', 'jest-29/report.json'])('%s', (name) => {
  const text = fixture(name).toString();

  test.each([
    ['UTF-8 with a byte-order mark', `\ufeff${text}`],
    ['UTF-16LE with a byte-order mark', utf16(`\ufeff${text}`)],
    ['UTF-16BE with a byte-order mark', utf16(`\ufeff${text}`).swap16()],
    ['UTF-16LE', utf16(text)],
    ['UTF-16BE', utf16(text).swap16()],
    ['UTF-32LE', utf32(`\ufeff${text}`)],
    ['UTF-32BE', utf32(`\ufeff${text}`).swap32()],
    ['UTF-32LE without a mark', utf32(text)],
    ['UTF-32BE without a mark', utf32(text).swap32()],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
  ])('is the same as %s', async (_, content) => {
    expect(await readOne(content)).toEqual(await readOne(text));
  });

  test.each([
    ["npm's banner", `\n> app@1.0.0 test\n> runner --json\n\n${text}`, 'before'],
    ['a banner with braces', `[env] tip: hide this with { quiet: true }\n${text}`, 'before'],
    ['JSON logs', `{"level":"info","config":{"port":1}}\n{"config":{"port":1}}\n${text}`, 'before'],
    ['long test output', `${'ok 1 - adds\n'.repeat(20_000)}${text}`, 'before'],
    ['a stray brace', `${text}\n}`, 'after'],
    ["npm's error", `${text}\nnpm error Lifecycle script "test" failed`, 'after'],
  ])('is mended of %s, with a warning', async (_, content, where) => {
    const warnings = [`"report" has other text ${where} the report, which was skipped.`];
    expect(await readOne(content)).toEqual({ ...(await readOne(text)), warnings });
  });
});

test('Windows-1252 is read, with a warning', async () => {
  const run = await readOne(Buffer.from(jsonReport([{ title: 'caf\xe9 \x80', outcome: 'failed' }]), 'latin1'));
  expect(run).toMatchObject({ tests: [{ title: 'café €' }], warnings: [expect.stringContaining('Windows-1252')] });
});

test('one bad byte does not spoil the rest of a UTF-8 file', async () => {
  const bytes = Buffer.from(jsonReport([{ title: 'café ~', outcome: 'failed' }]));
  bytes[bytes.indexOf('~')] = 0xff;
  expect(await readOne(bytes)).toMatchObject({
    tests: [{ title: 'café \ufffd' }],
    warnings: [expect.stringContaining('UTF-8')],
  });
});

test('Windows paths get forward slashes', async () => {
  const run = await readOne(
    jsonReport([{ file: 'pay\\a.spec.ts', title: 'a', outcome: 'failed' }], { rootDir: 'D:\\a\\tests' }),
  );
  expect(run).toMatchObject({ tests: [{ file: 'pay/a.spec.ts' }], rootDirs: ['D:/a/tests'] });
});
