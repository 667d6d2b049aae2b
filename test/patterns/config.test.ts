import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/domain/user-error.ts';
import { say } from '../../src/messages/message.ts';
import { parseConfig } from '../../src/patterns/config.ts';
import { builtInPatterns, defaultConfig } from '../../src/patterns/defaults.ts';
import { matchPattern } from '../../src/patterns/match.ts';

const { verbatim } = say.common;
const NAME = '.github/faultline.yml';
const matched = (config: string, message: string) => matchPattern(parseConfig(NAME, config).patterns, message);
const REFUSED = 'Error: connect ECONNREFUSED 127.0.0.1:8025';
const FILE = `patterns:
  - id: mail-down
    match: 'ECONNREFUSED \\S+:8025'
    category: network
    verdict: infrastructure
    rootCause: The mail catcher is not running.
tags:
  KNOWN BUG: test-bug
`;

function refusal(text: string, name = NAME): UserError {
  try {
    parseConfig(name, text);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
  throw new Error('The file was accepted.');
}

describe('parseConfig', () => {
  it.each(['', '# nothing yet\n', '{}', 'patterns:\ndisable:\ntags:\n'])('gives the defaults for %j', (text) => {
    expect(parseConfig(NAME, text)).toEqual({ ...defaultConfig, file: NAME });
  });

  it.each([
    ['as it is', FILE],
    ['with a byte-order mark and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
    ['with CR', FILE.replaceAll('\n', '\r')],
    [
      'in other letter case',
      FILE.replace('patterns', 'Patterns')
        .replace('rootCause', 'ROOT_CAUSE')
        .replace('network', 'Network')
        .replace('KNOWN BUG: test-bug', '[known bug]: Test Bug'),
    ],
    [
      'as JSON with tabs',
      JSON.stringify(
        {
          patterns: [
            {
              id: 'mail-down',
              contains: ':8025',
              category: 'network',
              verdict: 'infrastructure',
              rootCause: 'The mail catcher is not running.',
              title: null,
            },
          ],
          tags: { 'KNOWN BUG': 'test-bug' },
        },
        null,
        '\t',
      ),
    ],
  ])('reads a file %s, and puts its pattern before the built-in ones', (_, text) => {
    expect(matched(text, REFUSED)).toMatchObject({
      id: 'mail-down',
      title: verbatim('mail down'),
      category: 'network',
      verdict: 'infrastructure',
      rootCause: verbatim('The mail catcher is not running.'),
    });
    expect(matched(text, 'connect ECONNREFUSED 127.0.0.1:80')?.id).toBe('connection-refused');
    expect([...parseConfig(NAME, text).tags]).toEqual([...defaultConfig.tags, ['KNOWN BUG', 'test-bug']]);
  });

  it('changes only the given fields of a built-in pattern, in its place', () => {
    const text = 'patterns:\n- id: connection-refused\n  verdict: none\n  suggestions: Ask the platform team.';
    const pattern = matched(text, REFUSED);
    expect(pattern).toMatchObject({ category: 'network', suggestions: [verbatim('Ask the platform team.')] });
    expect(pattern).not.toHaveProperty('verdict');
    expect(parseConfig(NAME, text).patterns.map(({ id }) => id)).toEqual(builtInPatterns.map(({ id }) => id));
  });

  it('turns off patterns and tags, and leaves the defaults as they were', () => {
    const config = parseConfig(NAME, 'disable: [Connection-Refused]\ntags: { flaky: none }');
    expect(matchPattern(config.patterns, REFUSED)).toBeUndefined();
    expect(config.tags.has('FLAKY')).toBe(false);
    expect(defaultConfig.tags.get('FLAKY')).toBe('flake');
  });

  it.each([
    ["contains: 'a.b (c)'", 'A.B (C)', 'axb c'],
    ['contains: 7001', 'code 7001', 'code 7002'],
    ['match: /quota \\d+/i', 'Quota 5', 'quota x'],
    ['match: /api/orders', 'GET /api/orders', 'api'],
    ["match: '^quota$'", 'first\nquota\nlast', 'a quota'],
  ])('reads %s', (field, hit, miss) => {
    const text = `patterns:\n- id: own\n  ${field}`;
    expect(matched(text, hit)?.id).toBe('own');
    expect(matched(text, miss)).toBeUndefined();
  });

  it('runs an expression that would backtrack for years', () => {
    const text = "patterns:\n- id: own\n  match: '^(a+)+$'";
    expect(matched(text, `${'a'.repeat(5000)}!`)).toBeUndefined();
    expect(matched(text, 'aaa')?.id).toBe('own');
  });

  it.each([
    ['- a', 'the top level is not a set of fields', 'patterns, disable, tags'],
    ['paterns: []', '"paterns" is not a known field', 'patterns, disable, tags'],
    ['tags: {}\nTags: {}', '"Tags" is given twice', 'Keep one'],
    ['patterns: { id: a }', '"patterns" is not a list', '"- "'],
    ['patterns: [{ match: a }]', '"patterns[0].id" is missing', 'Add it'],
    ['patterns: [{ id: a }]', '"patterns[0].match" is missing', '"contains"'],
    ['patterns: [{ id: a, match: [b] }]', '"patterns[0].match" is not text', 'single quotes'],
    ['patterns: [{ id: a, match: b, contains: c }]', '"patterns[0].contains" is given beside', 'Keep one'],
    ['patterns: [{ id: a, match: b }, { id: A, match: c }]', '"patterns[1].id" repeats "a"', 'own id'],
    [
      'patterns: [{ id: a, match: b, verdict: broken }]',
      '"patterns[0].verdict" is not a known value',
      'regression, drift',
    ],
    ['patterns: [{ id: a, match: b, links: [wiki] }]', '"patterns[0].links[0]" is not a web address', 'https://'],
    ["patterns: [{ id: a, match: 'b(' }]", '"patterns[0].match" is not a supported', '"contains"'],
    ["patterns: [{ id: a, match: 'b(?=c)' }]", '"patterns[0].match" is not a supported', 'lookaround'],
    ["patterns: [{ id: a, match: 'b|' }]", '"patterns[0].match" matches every message', 'stray'],
    ['disable: [strict]', '"disable[0]" names "strict"', 'docs/configuration.md'],
    ['tags: [a]', '"tags" is not a set of tags', 'TAG: verdict'],
    ['tags: { a: maybe }', '"tags.a" is not a known value', 'flake'],
    ['tags: { a: flake, A: data }', '"tags.A" is given twice', 'letter case'],
    ['tags:\n\ta: flake', 'at line 2', 'spaces'],
    ['t\0a\0g\0s\0', 'not UTF-8', 'Save it'],
    ['['.repeat(20_000), 'not valid YAML', 'Indent'],
    ['#'.repeat(600_000), 'more than 500000 characters', 'Check'],
  ])('refuses bad file %# with its name, the cause and the remedy', (text, cause, remedy) => {
    const error = refusal(text);
    expect(error.problem).toContain(NAME);
    expect(error.problem).toContain(cause);
    expect(error.remedy).toContain(remedy);
  });

  it('speaks of JSON for a JSON file', () => {
    expect(refusal('{"tags": {', 'faultline.config.json').message).toMatch(/not valid JSON.*commas/);
  });

  it('accepts every example in the manual', () => {
    const manual = readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8');
    const examples = [...manual.matchAll(/```yaml\n([^`]+)```/g)];
    expect(examples.length).toBeGreaterThan(0);
    for (const [, example = ''] of examples) expect(parseConfig(NAME, example)).not.toEqual(defaultConfig);
  });
});
