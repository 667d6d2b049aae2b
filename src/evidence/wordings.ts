// Playwright's clients for Python and .NET, and the test runners around them, word a failure in their own ways.
import type { Symptom } from '../domain/failure.ts';
import type { Place } from '../domain/run.ts';

const LOCATOR = String.raw`(?:get_by_\w+|GetBy\w+|[lL]ocator|frame_locator|FrameLocator)\(`;
const WAITED_FOR = new RegExp(String.raw`waiting for (${LOCATOR}.*\)(?:\.(?:first|last|First|Last))?)`);
const ASSERTION = /\b(Locator|Page URL|Page title|Page) expected (not )?to ([\w ]+?)(?: '(.*)')?$/;
const PYTHON_PLACE = /^(\S[^:\n]{0,300}\.py):(\d+):(?: in \S+| \w*)?$/;
const DOTNET_FRAME = /^\s*at \S.{0,500}? in (.{1,300}\.(?:cs|fs|vb)):line (\d+)$/;
const FOREIGN = /site-packages|dist-packages|\/lib\/python\d|^\/_\/src\//;
const MATCHERS: Readonly<Record<string, Symptom['matcher']>> = {
  'Locator have count': 'toHaveCount',
  'Page URL be': 'toHaveURL',
  'Page title be': 'toHaveTitle',
};

const unquote = (value: string) => value.replace(/^(["'])(.*)\1$/s, '$2');

/** Both clients print a list as `['a', 'b']`. */
const entriesOf = (value: string) =>
  /^\[['"]/.test(value) ? [...value.matchAll(/'([^']*)'|"([^"]*)"/g)].map(([entry]) => unquote(entry)) : [value];

/** Lists keep only the entries that differ, as in the diff that Node's client prints. */
function compared(wanted: string, got: string | undefined): Pick<Symptom, 'expected' | 'received'> {
  const expected = entriesOf(wanted.replace(/^re\.compile\((['"])(.*)\1.*\)$/, '/$2/'));
  const received = got === undefined ? [] : entriesOf(got);
  const differing = {
    expected: expected.filter((entry) => !received.includes(entry)),
    received: received.filter((entry) => !expected.includes(entry)),
  };
  return differing.expected.length + differing.received.length > 0 ? differing : { expected, received };
}

function valuesIn(headline: string, message: string): Partial<Symptom> {
  const assertion = ASSERTION.exec(headline);
  const wanted = assertion?.[4] ?? /^Expected value: '(.*)'$/m.exec(message)?.[1];
  const actual = /^Actual value: (.*)$|^But was: '(.*)'$/m.exec(message);
  if (wanted !== undefined && actual) {
    const got = actual[1] ?? actual[2];
    const isMissing = /^(None|null|<element\(s\) not found>)$/.test(got ?? '');
    const { expected, received } = compared(wanted, isMissing ? undefined : got);
    const matcher = MATCHERS[`${assertion?.[1]} ${assertion?.[3]}`];
    return assertion?.[2]
      ? { expected: [`not ${wanted}`], received: isMissing ? [] : [got ?? ''], matcher, negated: true }
      : { expected, received, matcher };
  }
  const plain = /^(?:AssertionError: )?assert (.{1,300}?) == (.{1,300})$/.exec(headline);
  if (plain) return compared(unquote(plain[2] ?? ''), unquote(plain[1] ?? ''));
  // NUnit, then xUnit.
  const pair = /^ *Expected: +(.*)\n *(?:But was|Actual): +(.*)$/m.exec(message);
  return pair ? compared(unquote(pair[1] ?? ''), unquote(pair[2] ?? '')) : {};
}

/** pytest prints each frame's code with `>` at its line, then the place, outermost first. */
function pytestStack(lines: readonly string[]): Partial<Symptom> {
  const frames: Place[] = [];
  let [marked, sourceLine]: (string | undefined)[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('>   ')) marked = line.slice(1).trim();
    const [, file, number] = PYTHON_PLACE.exec(line) ?? [];
    if (!file) continue;
    if (!FOREIGN.test(file)) {
      frames.push({ file: file.replaceAll('\\', '/'), line: Number(number) });
      // In its short style the code follows the place.
      sourceLine = line.includes(': in ') ? lines[index + 1]?.trim() : marked;
    }
    marked = undefined;
  }
  return frames.length > 0 ? { frames: frames.reverse(), sourceLine } : {};
}

function dotnetStack(lines: readonly string[]): Partial<Symptom> {
  const frames = lines.flatMap((line) => {
    const [, file, number] = DOTNET_FRAME.exec(line) ?? [];
    return file && !FOREIGN.test(file) ? [{ file: file.replaceAll('\\', '/'), line: Number(number) }] : [];
  });
  return frames.length > 0 ? { frames } : {};
}

/** What a message in one of those wordings says. Nothing, for any other. */
export function inOtherWordings({ headline, message, frames }: Symptom): Partial<Symptom> {
  const lines = message.split('\n');
  const locator = WAITED_FOR.exec(message)?.[1];
  return {
    ...(locator && !/^.ocator\(["']:root/.test(locator) && !/^[ \t]*Locator: /m.test(message) ? { locator } : {}),
    ...valuesIn(headline, message),
    ...(frames.length > 0 ? {} : { ...pytestStack(lines), ...dotnetStack(lines) }),
  };
}

/** A locator as Node's client would print it, as far as its texts and roles go. */
export const asNodeLocator = (locator: string): string =>
  locator
    .replace(/(^|\.)get_by_(\w+)\(/g, (_, dot: string, by: string) =>
      [dot, 'getBy', ...by.split('_').map((part) => part.charAt(0).toUpperCase() + part.slice(1)), '('].join(''),
    )
    .replace(/(^|\.)GetBy/g, '$1getBy')
    .replace(/\(AriaRole\.(\w+)/g, (_, role: string) => `('${role.toLowerCase()}'`)
    .replace(
      /(?:re\.compile\(r|new Regex\()"((?:[^"\\]|\\.){0,300})"[^()]{0,60}\)/g,
      (_, source: string) => `/${source}/`,
    )
    .replace(/(?<=, )name=|\bName(?:String|Regex)? = /g, 'name: ')
    .replace(/\bhas_text=|\bHasText(?:String|Regex)? = /g, 'hasText: ');

/** Python's client ends a failed assertion with the page's ARIA tree, since it writes no error context. */
export const snapshotInMessage = (message: string): string | undefined =>
  /^Aria snapshot:\n((?: *- .*(?:\n|$))+)/m.exec(message)?.[1];
