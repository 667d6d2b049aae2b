import { type Assertion, assertionsIn, codeOf } from './test-code.ts';

type Signs = readonly (readonly [RegExp, string])[];

/** Wrong in any test, new or old. */
const FLAWS: Signs = [
  [/\.\s*(?:skip|fixme|todo|skipIf|runIf)\b|\bx(?:it|test|describe)\s*\(|\b(?:test|it)\s*\[/g, 'skips a test'],
  [/\b(?:test|it|\w*[iI]nfo(?:\(\))?)\s*\.\s*fail(?:s|ing)?\b|\bexpectedStatus\s*=[^=]/g, 'expects a test to fail'],
  [/\.\s*only\b/g, 'runs only some tests'],
  [
    /\b(?:testIgnore|testMatch|grep|grepInvert|shard|ignoreSnapshots|updateSnapshots)\s*:/g,
    'leaves tests or snapshots out',
  ],
  [
    /\b(?:waitForTimeout|sleep|delay|pause)\s*\(|(?<!(?:test|[iI]nfo|\))\.)\bsetTimeout\s*\(|\bslowMo\b/g,
    'adds a sleep',
  ],
];
/** What an edit may not have more of. */
const ADDITIONS: Signs = [
  ...FLAWS,
  [/\.\s*slow\s*\(/g, 'raises a timeout'],
  [/\.\s*soft\b|\bsoft\s*:\s*true/g, 'makes an assertion soft'],
  [/\bcatch\b|\ballSettled\b|\bfailOnStatusCode\s*:\s*false/g, 'swallows errors'],
  [/\breturn[ \t]*(?:[;}\r\n]|$)|\bprocess\.exit\b/g, 'returns early'],
  [/\bforce\s*:\s*true/g, 'forces an action'],
  [/\.\s*fulfill\s*\(/g, "fakes the app's response"],
  [/\bexpect\.extend\b|\b(?:const|let|var|function)\s+expect\b/g, 'redefines what an assertion checks'],
];
const TESTS = /(?<![.\w])(?:test|it)(?:\.(?:only|skip|fixme|fail|concurrent))?\s*\(/g;
const LIMITS: Signs = [
  [/timeout(?:_?ms)?\s*[:=(]([^,;)}\n]*)/gi, 'raises a timeout'],
  [/retries\s*[:=]([^,;)}\n]*)/gi, 'raises the retries'],
  [/\b(?:maxDiffPixels|maxDiffPixelRatio|threshold)\s*:([^,;)}\n]*)/g, 'tolerates a larger difference'],
];

const VAGUE = /^toBe(?:Truthy|Falsy|Defined|Attached|InstanceOf)$/;
const PARTIAL =
  /^to(?:Contain|Match$|MatchObject|HaveProperty|Be(?:CloseTo|Greater|Less|Visible|Hidden|InViewport|OK))/;
const OPPOSITE = /^toBe(?:Hidden|Disabled|Falsy|Empty|Null|Undefined)$/;
const LITERAL = /^!*(?:true|false|null|undefined|-?[\d.]+|'[^']*'|"[^"]*")$/;
const MATCHES_ANYTHING = /^(?:\/\^?(?:\.|\\[sSwWd]|\[[^\]]*\]|\(\?:\))[*+?]?\$?\/\w*(?:,|$)|expect\.any)/;

const BOUNDS: Readonly<Record<string, number>> = { toBeLessThan: 1, toBeGreaterThan: -1 };

const count = (code: string, pattern: RegExp) => code.match(pattern)?.length ?? 0;

/** From 0, for one that cannot fail, to 4, for an exact value. */
function strengthOf({ subject, matcher, expected }: Assertion): number {
  if (!matcher) return 4;
  const isPartial = PARTIAL.test(matcher);
  if (subject === expected || LITERAL.test(subject) || (isPartial && /^(''|""|``|\{\s*\})$/.test(expected))) return 0;
  if (VAGUE.test(matcher) || MATCHES_ANYTHING.test(expected)) return 1;
  const isPattern = /^\/|^new RegExp|expect\.\w+(?:Containing|Matching)|ignoreCase\s*:\s*true/.test(expected);
  return 4 - Number(isPartial) - Number(isPattern);
}

const assertsAbsence = ({ matcher, expected, negated }: Assertion): boolean =>
  negated !==
  (OPPOSITE.test(matcher) ||
    /^false$|\b(?:visible|attached|enabled|checked)\s*:\s*false/.test(expected) ||
    (/^toHave(?:Count|Length)$/.test(matcher) && expected === '0'));

/** What an edit may not have fewer of. Adding assertions never hides the loss of a stronger one. */
const KINDS: readonly (readonly [(assertion: Assertion) => boolean, string])[] = [
  [() => true, 'removes an assertion'],
  [(assertion) => strengthOf(assertion) > 0, 'makes an assertion one that cannot fail'],
  [({ avoidable }) => !avoidable, 'lets a test pass without reaching an assertion'],
  [assertsAbsence, 'turns an assertion around'],
  [(assertion) => !assertsAbsence(assertion), 'turns an assertion around'],
  ...[2, 3, 4].map((least) => [(one: Assertion) => strengthOf(one) >= least, 'loosens an assertion'] as const),
  [({ awaited }) => awaited, 'stops awaiting an assertion'],
];

/** How much a numeric matcher lets through: the more, the larger. NaN for another matcher, or a computed bound. */
function slackOf({ matcher, expected, negated }: Assertion): number {
  const [bound, digits = 2] = expected.split(',').map((part) => Number(part.replaceAll('_', '')));
  const slack = matcher === 'toBeCloseTo' ? -digits : Number(bound) * (BOUNDS[matcher.replace('OrEqual', '')] ?? NaN);
  return negated ? -slack : slack;
}

function widensBound(had: readonly Assertion[], has: readonly Assertion[]): boolean {
  const tightest = (assertions: readonly Assertion[], { subject, matcher }: Assertion) =>
    Math.min(...assertions.filter((one) => one.subject === subject && one.matcher === matcher).map(slackOf));
  return has.some((assertion) => tightest(has, assertion) > tightest(had, assertion));
}

/** The values of a setting, largest first. To Playwright a timeout of 0 is none at all. */
function valuesOf(code: string, setting: RegExp): number[] {
  const isTimeout = setting.source.startsWith('timeout');
  return [...code.matchAll(setting)]
    .map(([, value = '']) => {
      const products = value.match(/\b\d[\d_.e]*(?:\s*\*\s*\d[\d_.e]*)*/g) ?? ['1'];
      const largest = Math.max(
        ...products.map((product) => product.split('*').reduce((all, one) => all * Number(one.replaceAll('_', '')), 1)),
      );
      return isTimeout && largest === 0 ? Number.POSITIVE_INFINITY : largest;
    })
    .sort((a, b) => b - a);
}

/**
 * How an edit to a file of the tests skips, deletes or weakens a test or adds a sleep, as words that follow "it", such
 * as "removes an assertion". Undefined stands for a file that does not exist, and is the answer for a sound edit.
 */
export function weakeningIn(before: string | undefined, after: string | undefined): string | undefined {
  const [oldText, newText] = [before ?? '', after ?? ''];
  const [oldCode, newCode] = [codeOf(oldText), codeOf(newText)];
  const added = ADDITIONS.find(([pattern]) => count(newCode, pattern) > count(oldCode, pattern));
  if (added) return added[1];
  if (count(newCode, TESTS) < count(oldCode, TESTS)) return 'deletes a test';

  const [had, has] = [assertionsIn(oldText, oldCode), assertionsIn(newText, newCode)];
  const lost = KINDS.find(([isOfKind]) => has.filter(isOfKind).length < had.filter(isOfKind).length);
  if (lost) return lost[1];
  if (widensBound(had, has)) return 'loosens an assertion';
  return LIMITS.find(([setting]) => {
    const old = valuesOf(oldCode, setting);
    return valuesOf(newCode, setting).some((value, rank) => value > (old[rank] ?? 0));
  })?.[1];
}

/** The same for a new spec, which weakens no other test by mocking a response or setting its own timeout. */
export function flawInNewSpec(text: string): string | undefined {
  const code = codeOf(text);
  return FLAWS.find(([pattern]) => count(code, pattern) > 0)?.[1];
}
