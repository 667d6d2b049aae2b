import { parse } from 'yaml';
import type { Config, Pattern } from '../domain/pattern.ts';
import { UserError } from '../domain/user-error.ts';
import type { Verdict } from '../domain/verdict.ts';
import { say } from '../messages/message.ts';
import { clip, quote } from '../text/text.ts';
import { type ConfigFields, configSchema, type PatternEntry } from './config-schema.ts';
import { builtInPatterns, defaultConfig } from './defaults.ts';
import { LinearRegExp } from './linear-regexp.ts';

const MOST_CHARACTERS = 500_000;

type Refuse = (field: string, cause: string, remedy: string) => UserError;

/** The defaults as changed by a config file in YAML or JSON. `name` is for messages. */
export function parseConfig(name: string, text: string): Config {
  const refuse: Refuse = (field, cause, remedy) =>
    new UserError(`In ${name}, ${field ? `"${clip(field, 120)}"` : 'the top level'} ${cause}.`, remedy);

  const parsed = configSchema.safeParse(readYaml(name, text) || {});
  if (!parsed.success) {
    const { path = [], message = '' } = parsed.error.issues[0] ?? {};
    const [cause = '', remedy = ''] = message.split('|');
    const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    throw refuse(field.slice(1), cause, remedy);
  }
  const { data } = parsed;
  return {
    file: name,
    quarantine: data.quarantine,
    patterns: mergePatterns(data, refuse),
    tags: mergeTags(data, refuse),
  };
}

function readYaml(name: string, text: string): unknown {
  if (text.length > MOST_CHARACTERS) {
    throw new UserError(`${name} has more than ${MOST_CHARACTERS} characters.`, 'Check that it is the config file.');
  }
  if (text.includes('\0')) throw new UserError(`${name} is not UTF-8 text.`, 'Save it as UTF-8.');
  try {
    // JSON is YAML too. The failsafe schema reads every value as text, so `contains: 503` needs no quotes.
    return parse(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), {
      schema: 'failsafe',
      customTags: ['null'],
      logLevel: 'error',
    });
  } catch (error) {
    const isJson = /\.json$/i.test(name);
    throw new UserError(
      `${name} is not valid ${isJson ? 'JSON' : 'YAML'}: ${firstLine(error)}.`,
      isJson
        ? 'Check the commas and brackets there, and write each backslash twice.'
        : 'Indent with spaces, and put expressions and text with a colon in single quotes.',
    );
  }
}

const firstLine = (error: unknown): string =>
  clip((error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '', 200).replace(/:$/, '');

/** A team's own patterns go first. One that changes a built-in keeps its place, and with it its precedence. */
function mergePatterns(file: ConfigFields, refuse: Refuse): Pattern[] {
  const builtIn = new Map(builtInPatterns.map((pattern) => [pattern.id, pattern]));
  const given = new Map<string, Pattern>();
  file.patterns.forEach((entry, index) => {
    const refuseField: Refuse = (field, ...rest) => refuse(`patterns[${index}].${field}`, ...rest);
    if (given.has(entry.id)) throw refuseField('id', `repeats "${entry.id}"`, 'Give each pattern its own id.');
    given.set(entry.id, toPattern(entry, builtIn.get(entry.id), refuseField));
  });
  file.disable.forEach((id, index) => {
    if (builtIn.has(id) || given.has(id)) return;
    throw refuse(`disable[${index}]`, `names "${id}", which is no pattern`, 'Use an id from docs/configuration.md.');
  });
  return [
    ...[...given.values()].filter(({ id }) => !builtIn.has(id)),
    ...builtInPatterns.map((pattern) => given.get(pattern.id) ?? pattern),
  ].filter(({ id }) => !file.disable.includes(id));
}

function toPattern(entry: PatternEntry, base: Pattern | undefined, refuse: Refuse): Pattern {
  const match = toExpression(entry, refuse) ?? base?.match;
  if (!match) {
    throw refuse('match', `is missing, and "${entry.id}" is no built-in pattern`, 'Add "match" or "contains".');
  }
  const { verbatim } = say.common;
  const verdict = entry.verdict ?? base?.verdict ?? 'none';
  return {
    id: entry.id,
    match,
    category: entry.category ?? base?.category ?? 'unknown',
    title: entry.title ? verbatim(entry.title) : (base?.title ?? verbatim(entry.id.replace(/[-_]/g, ' '))),
    rootCause: entry.rootCause
      ? verbatim(entry.rootCause)
      : (base?.rootCause ?? say.patterns.matchesConfig(quote(entry.id))),
    suggestions: entry.suggestions?.map((text) => verbatim(text)) ?? base?.suggestions ?? [],
    links: entry.links ?? base?.links ?? [],
    ...(verdict === 'none' ? {} : { verdict }),
  };
}

function toExpression({ match, contains }: PatternEntry, refuse: Refuse): RegExp | undefined {
  if (match && contains) throw refuse('contains', 'is given beside "match"', 'Keep one of them.');
  if (contains) return new RegExp(contains.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  if (!match) return undefined;

  let expression: RegExp;
  try {
    // People paste literals from JavaScript. A path such as /api/orders has no such flags and stays as it is.
    expression = new LinearRegExp(/^\/(.+)\/[gim]{0,3}$/.exec(match)?.[1] ?? match);
  } catch (error) {
    throw refuse(
      'match',
      `is not a supported regular expression (${firstLine(error)})`,
      'Write it without lookaround and backreferences, or use "contains" for plain text.',
    );
  }
  if (['', 'x'].every((text) => expression.test(text))) {
    throw refuse('match', 'matches every message', 'Look for a stray "|", "*" or "?".');
  }
  return expression;
}

function mergeTags(file: ConfigFields, refuse: Refuse): Map<string, Verdict> {
  const tags = new Map(defaultConfig.tags);
  const seen = new Set<string>();
  for (const [key, verdict] of Object.entries(file.tags)) {
    const tag = key
      .replace(/[[\]]|^@/g, '')
      .trim()
      .toUpperCase();
    if (!tag) throw refuse(`tags.${key}`, 'has no name', 'Name the tag, as in "KNOWN BUG: regression".');
    if (seen.has(tag)) throw refuse(`tags.${key}`, 'is given twice', 'Keep one of them: letter case does not count.');
    seen.add(tag);
    if (verdict === 'none') tags.delete(tag);
    else tags.set(tag, verdict);
  }
  return tags;
}
