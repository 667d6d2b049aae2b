import type { Message } from '../messages/message.ts';
import { hostOf } from '../text/urls.ts';
import type { Capture } from './capture.ts';
import type { Pattern } from './pattern.ts';
import type { Attempt, Place, Test } from './run.ts';
import type { LoggedKind } from './server-output.ts';
import type { Verdict } from './verdict.ts';

/** One thing that a locator looks for. */
export type Sought = Readonly<{
  text: string;
  by: 'text' | 'attribute';
  /** An ARIA role, or `label` or `placeholder`. */
  role?: string;
}>;

export type ElementState = 'absent' | 'ambiguous' | 'covered' | 'hidden' | 'disabled' | 'present';

/** What an error message says, taken apart. */
export type Symptom = Readonly<{
  /** With its call log, without ANSI codes, code snippet or stack. */
  message: string;
  headline: string;
  locator?: string;
  element?: ElementState;
  /** Markup of the element that the locator found, and of the one that covered it. */
  resolved?: string;
  interceptor?: string;
  /** For a compared object or list, only the entries that differ. */
  expected: readonly string[];
  received: readonly string[];
  /** The assertion's matcher, where it tells what was compared. */
  matcher?: 'toHaveCount' | 'toHaveURL' | 'toHaveTitle';
  /** The values were printed as a diff. */
  hasDiff: boolean;
  /** The navigation or API call that failed. */
  call?: Readonly<{ method: string; url: string }>;
  status?: number;
  /** Innermost first, with the runner's paths. */
  frames: readonly Place[];
  /** The line of test code that failed. */
  sourceLine?: string;
  /** The name of the matcher that failed, and whether `not` stood before it. */
  check?: string;
  negated?: boolean;
  /** The further soft assertions that failed. */
  others?: readonly Symptom[];
  /** As version 1 read the message, where that differs. What is stored, and so must keep matching, is made of this. */
  stored?: Symptom;
}>;

export type RequestFact = Readonly<{
  kind: 'request';
  method: string;
  url: string;
  status: number;
  failure?: string;
  body?: string;
  direct: boolean;
  age: number;
  /** Probably nothing to do with the failure: listed, but never its title or what joins it to others. */
  aside?: boolean;
}>;
export type ErrorFact = Readonly<{
  kind: 'page-error' | 'server-error';
  message: string;
  frames: readonly Place[];
  /** For an error in the output of a server or a build: what it was, and its first lines. */
  logged?: LoggedKind;
  excerpt?: string;
}>;
/** `assertion`: a further soft one that failed. */
export type TextFact = Readonly<{ kind: 'console' | 'alert' | 'assertion'; message: string }>;
/** A sign-in form or an error page that stopped the test, by its heading. */
export type WallFact = Readonly<{ kind: 'wall'; message: string; isSignIn?: boolean }>;

/** Something out of the ordinary that a failed attempt showed. */
export type Fact = Readonly<{ summary: Message }> & (RequestFact | ErrorFact | TextFact | WallFact);

/** A failed or flaky test, or an error of the whole run. */
export type Failure = Readonly<{
  key: string;
  test?: Test;
  /** The failed attempt with the most evidence. */
  attempt: Attempt;
  symptom: Symptom;
  /** The symptom without its ids, times and numbers. */
  shape: string;
  /** As version 1 made it, for cluster ids and the tokens in history. */
  storedShape: string;
  /** Of the symptom as the report has it: a trace may add to it, and a baseline has no trace. */
  signature: string;
  /** What its signature masks, yet tells two failures apart. */
  amountsHash?: string;
  titleHash?: string;
}>;

/** A sign that something the app depends on is down or refuses it. */
export type Outage = Readonly<{
  kind: 'unreachable' | 'unavailable' | 'credentials' | 'setting';
  /** What is out: a host or a route. Empty when the evidence does not say. */
  target: string;
  /** The request that showed it. */
  url?: string;
  /** Absent when the run does not show whose service it is. */
  owner?: 'repository' | 'third-party';
  status?: number;
  /** The app's or the service's own words that showed it. */
  said?: string;
  summary: Message;
  /** The test saw it itself, with none of the app's code in between. */
  firstHand: boolean;
  /** Known only from words on the page, which a broken app may show too. */
  hearsay?: boolean;
  /** A request of the page to a third party that only the time ties to the failure. */
  coincides?: boolean;
}>;

/** A failure whose attachments were read. */
export type Finding = Failure &
  Readonly<{
    sought: readonly Sought[];
    capture: Capture;
    facts: readonly Fact[];
    /** Failed requests of the page's loading that may well be there on every run. */
    background?: readonly Fact[];
    /** Errors of the server that another test may have caused. */
    alsoLogged?: readonly Fact[];
    pattern?: Pattern;
    tag?: Readonly<{ name: string; verdict: Verdict }>;
    outage?: Outage;
  }>;

export const factsOf = <K extends Fact['kind']>(finding: Pick<Finding, 'facts'>, ...kinds: K[]) =>
  finding.facts.filter((fact): fact is Fact & { kind: K } => (kinds as string[]).includes(fact.kind));

/** The crash, or the error of the build, that left the failure without a working server. */
export const breakdownOf = (finding: Pick<Finding, 'facts'>) =>
  factsOf(finding, 'server-error').find(({ logged }) => logged === 'crash' || logged === 'build');

const DROPPED = /socket hang up|ECONNRESET|ERR_EMPTY_RESPONSE|ERR_CONNECTION_(RESET|CLOSED)/;

/** The server that hung up in the middle of a request, as one does when it crashes. */
export function droppedHostOf(finding: Pick<Finding, 'facts'>): string | undefined {
  const dropped = factsOf(finding, 'request').find(({ failure = '' }) => DROPPED.test(failure));
  return dropped && hostOf(dropped.url);
}

/** The same for a failure and its finding. A key will not do, since two tests can have one title. */
export const identityOf = ({ test, key }: Failure): unknown => test ?? key;

export const isFlaky = (failure: Failure): boolean => failure.test?.outcome === 'flaky';

/** It passed on the same commit too: on a retry, or in one of its repeats. */
export const isIntermittent = (failure: Failure): boolean => isFlaky(failure) || Boolean(failure.test?.repeats?.passed);

/** Console errors aside, which many pages log on every run, and the test's own assertions. */
export const showsTrouble = ({ facts }: Finding): boolean =>
  facts.some(({ kind }) => kind !== 'console' && kind !== 'assertion');

/** The option that a `<select>` lacks. Playwright's message does not name it, so it must stand in the failing line. */
export const missingOption = ({ message, sourceLine = '' }: Symptom): string | undefined =>
  message.includes('did not find some options')
    ? /selectOption\((?:.*\blabel: *)?(["'`])([^"'`$]+)\1[ }]*\)/.exec(sourceLine)?.[2]
    : undefined;

/** For an error outside any test, the test file that it stopped, where the runner says. */
export const testFileOf = ({ test, attempt }: Failure): string | undefined =>
  test ? undefined : attempt.errors[0]?.testFile;

/** For a timeout of the whole run, the tests that it cut short. */
export const runningAt = ({ attempt }: Failure): readonly string[] => attempt.errors[0]?.running ?? [];
