// A failure as weighted tokens. History stores them hashed, so neither their names nor their weights may change.
import { type Fact, type Finding, factsOf } from '../domain/failure.ts';
import { maskNumbers } from '../text/mask.ts';
import { baseName } from '../text/paths.ts';
import { routeOf } from '../text/urls.ts';
import type { Tokens } from './similarity.ts';

// Fixed, since weights drawn from the run itself would discount the very cause of a mass failure.
const WEIGHTS = {
  missing: 8,
  fact: 4,
  route: 4,
  site: 4,
  locator: 3,
  status: 3,
  quoted: 3,
  frame: 2,
  message: 2,
  expected: 1,
  received: 1,
  state: 1,
  words: 1,
};
const MOST_WORDS = 40;

export function factKey(fact: Fact): string {
  if (fact.kind === 'request') return `${fact.method} ${routeOf(fact.url)} ${fact.status}`;
  const frame = 'frames' in fact ? fact.frames[0] : undefined;
  // A bundle's name changes with every build.
  return `${maskNumbers(fact.message)} ${frame ? `${frame.file.replace(/-[\w-]{8}\.js$|^\w+:\/\/[^/]+/g, '')}:${frame.line}` : ''}`;
}

/** The failed request that is near enough to the failure to have caused it. */
export const keyRequestOf = (finding: Finding) =>
  factsOf(finding, 'request').find(({ age, status, aside }) => !aside && age <= (status >= 500 ? 3 : 1));

export const interceptorOf = ({ symptom: { interceptor } }: Finding): string | undefined =>
  interceptor && maskNumbers(interceptor.slice(Math.max(0, interceptor.lastIndexOf(' from <'))).replace(/^ from /, ''));

/** The one fact that stands for what went wrong behind the symptom. */
export function keyFactOf(finding: Finding): string | undefined {
  const fact = factsOf(finding, 'server-error', 'page-error')[0] ?? keyRequestOf(finding);
  return fact ? factKey(fact) : interceptorOf(finding);
}

export function tokensOf(finding: Finding): Tokens {
  const { symptom, shape } = finding;
  const [gist = '', locator, state, route, expected, received] = shape.split('\n');
  const tokens = new Map<string, number>();
  const add = (field: keyof typeof WEIGHTS, value: string | number | undefined) =>
    value && tokens.set(`${field} ${value}`, WEIGHTS[field]);
  const [frame] = symptom.frames;
  const isProse = !locator && !expected && !route;
  add(state === 'absent' ? 'missing' : 'locator', locator);
  add('state', state);
  add('route', route);
  add('status', symptom.status);
  add('fact', keyFactOf(finding));
  add(isProse ? 'site' : 'frame', frame && `${baseName(frame.file)}:${frame.line}`);
  if (state !== 'absent') {
    add('expected', expected);
    add('received', received);
  }
  // Around a locator or a value the words are Playwright's, and the same for every failure.
  if (!locator) add('message', gist);
  if (isProse) {
    const words = gist.split(' ', MOST_WORDS);
    for (const [index, word] of words.entries())
      add(/['"`/]/.test(word) ? 'quoted' : 'words', `${words[index - 1] ?? ''} ${word}`);
  }
  return tokens;
}

/** As history has them: from the message as version 1 read it. */
export const storedTokensOf = (finding: Finding): Tokens =>
  tokensOf({ ...finding, symptom: finding.symptom.stored ?? finding.symptom, shape: finding.storedShape });
