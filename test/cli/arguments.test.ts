import { afterEach, describe, expect, test, vi } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.ts';
import { UserError } from '../../src/domain/user-error.ts';
import { readOption } from '../../src/options/read.ts';

const parse = (line: string, command = 'analyze') => parseArguments(command, line.split(' ').filter(Boolean));

function withVariables(variables, line = '') {
  for (const variable of Object.entries(variables)) vi.stubEnv(...variable);
  return parse(line);
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('spellings', () => {
  test('paths and flags mix, and a value follows a space or =', () => {
    const { paths, one, has } = parse('a.json --base=main --prove b.json --head topic');
    expect([paths, one('base'), one('head'), has('prove'), has('allow-empty')]).toEqual([
      ['a.json', 'b.json'],
      'main',
      'topic',
      true,
      false,
    ]);
  });

  test('a repeated flag keeps every value, and the last one wins', () => {
    const { all, one } = parse('--baseline a --baseline=b');
    expect([all('baseline'), one('baseline')]).toEqual([['a', 'b'], 'b']);
  });

  test('after --, every word is a path', () => expect(parse('a -- --prove -h').paths).toEqual(['a', '--prove', '-h']));

  test('a value can start with one dash, or after = with two', () => {
    const { one } = parse('--base -x --output=--out=1');
    expect([one('base'), one('output')]).toEqual(['-x', '--out=1']);
  });

  test.each(['- adds a receipt', '--help', '-h', '--', '---', '--prove', ''])('--pr-body can be %j', (body) => {
    for (const flag of [['--pr-body', body], [`--pr-body=${body}`]]) {
      const { one, paths } = parseArguments('analyze', [...flag, 'red.json']);
      expect([one('pr-body'), paths]).toEqual([body, ['red.json']]);
    }
  });
});

test.each([
  ['a --colour', 'There is no option --colour.'],
  ['a --colour=on', 'There is no option --colour.'],
  ['a --triage', 'There is no option --triage.'],
  ['a --dry-run', 'There is no option --dry-run.'],
  ['a --llm-api-key made-up', 'There is no option --llm-api-key.'],
  ['a --prove=true', '--prove takes no value.'],
  ['a --base', '--base needs a value.'],
  ['a --base=', '--base needs a value.'],
  ['a --pr-title', '--pr-title needs a value.'],
  ['a --output --format json', '--output needs a value.'],
])('"%s" is refused', (line, problem) => {
  expect(() => parse(line)).toThrow(new UserError(problem, 'Run "faultline analyze --help" for the options.'));
});

test.each(['--help', '-h', 'a --output b --help', '--output --help'])('"digest %s" shows its own help', (line) => {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  expect(() => parse(line, 'digest')).toThrow(expect.objectContaining({ code: 'commander.help' }));
  expect(write.mock.calls.join('').match(/^Usage: faultline \w+|--[a-z-]+(?= <)/gm)).toEqual([
    'Usage: faultline digest',
    '--server-log',
    '--output',
  ]);
});

describe('values', () => {
  test.each([
    ['', 'format', 'text'],
    ['--format=JSON', 'format', 'json'],
    ['--language zh_CN', 'language', 'zh'],
    ['', 'no-triage', false],
    ['--no-triage', 'no-triage', true],
    ['', 'prove-timeout', 10],
    ['--prove-timeout 0.5', 'prove-timeout', 0.5],
    ['--llm-max-calls 0', 'llm-max-calls', 0],
  ])('with "%s", %s is %j', (line, name, value) => expect(readOption(parse(line), name)).toBe(value));

  test.each([
    ['fail-on', 'always', 'one of: never, change, any'],
    ['language', 'fr', 'one of: en, zh'],
    ['prove-budget', '0', 'a number of minutes, above 0 and up to 1440'],
    ['prove-budget', '1441', 'a number of minutes, above 0 and up to 1440'],
    ['llm-temperature', '-1', 'a number from 0 to 2'],
    ['llm-prompt-size', '4999', 'a whole number of at least 5000'],
  ])('--%s cannot be %s', (name, value, expected) => {
    expect(() => readOption(parse(`--${name} ${value}`), name)).toThrow(
      `--${name} cannot be \`${value}\`. Use ${expected}.`,
    );
  });

  test('history has its own formats', () => {
    expect(() => readOption(parse('--format html', 'history'), 'list-format')).toThrow(
      '--format cannot be `html`. Use one of: text, json.',
    );
  });
});

describe('variables', () => {
  test('one stands in for its flag, and the flag wins', () => {
    const languageWith = (line) => readOption(withVariables({ FAULTLINE_LANGUAGE: 'zh' }, line), 'language');
    expect([languageWith(''), languageWith('--language en')]).toEqual(['zh', 'en']);
  });

  test('only the options that are promised one have one', () => {
    const options = withVariables({ FAULTLINE_FORMAT: 'json', FAULTLINE_LLM_API_KEY: 'made-up' });
    expect([readOption(options, 'format'), options.valueOf('llm-api-key')]).toEqual(['text', 'made-up']);
  });

  test.each([
    ['1', true],
    [' TRUE ', true],
    ['0', false],
    ['', false],
  ])('FAULTLINE_NO_TRIAGE=%j is %s', (text, value) => {
    expect(readOption(withVariables({ FAULTLINE_NO_TRIAGE: text }), 'no-triage')).toBe(value);
  });

  test('an error names the variable', () => {
    expect(() => readOption(withVariables({ FAULTLINE_NO_TRIAGE: 'maybe' }), 'no-triage')).toThrow(
      'FAULTLINE_NO_TRIAGE cannot be `maybe`.',
    );
  });

  test("--llm-command sets the environment's server aside", () => {
    const options = withVariables({ FAULTLINE_LLM_BASE_URL: 'http://localhost:1' }, '--llm-command cat');
    expect(options.valueOf('llm-base-url')).toBeUndefined();
  });
});
