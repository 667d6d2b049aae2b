import type { Judged } from '../domain/case.ts';
import { type Finding, testFileOf } from '../domain/failure.ts';
import type { Runner } from '../domain/run.ts';
import type { Message } from '../messages/message.ts';
import { plural, quote } from '../text/text.ts';
import { stillRunningOf } from './run-evidence.ts';

/** Past this share of the run, one cause is a mass failure. */
const MASS_SHARE = 0.2;
const MASS_AT_LEAST = 3;
const MOST_FILES = 20;
/** Steps that Playwright adds around a test's own, in the words of old and new releases. */
const NO_ACTION =
  /^(Before Hooks$|before(Each|All) hook$|Fixture "|fixture: |[Aa]ttach "|Launch browser$|Create (context|page|request context)$|browserType\.launch$|browser\.newContext$|browserContext\.newPage$)/;

const ON_BASE = {
  fails: 'The baseline shows the same failure.',
  flakes: 'In the baseline the test failed in the same way, then passed.',
  differs: 'The test fails in the baseline too, but in another way, so this failure is new.',
  passes: 'The test passes in the baseline.',
  stable: 'The test has passed at once in every recent run of the base branch.',
  unknown: undefined,
};

function attemptsOf({ test }: Finding): string | undefined {
  if (!test || test.attempts.length === 0) return undefined;
  if (test.repeats) {
    const { passed, ran } = test.repeats;
    return passed > 0 ? `Passed ${passed} of ${ran} repeats on the same commit.` : `Failed all ${ran} repeats.`;
  }
  const failed = test.attempts.filter(({ status }) => status !== 'passed' && status !== 'skipped').length;
  if (test.outcome === 'flaky')
    return `Failed ${failed > 1 ? `${failed} times` : 'once'}, then passed on the same commit.`;
  if (test.attempts.at(-1)?.status === 'skipped')
    return `Failed ${failed > 1 ? `${failed} times` : 'once'}, and its last retry was skipped, so it never passed.`;
  return failed > 1
    ? `Failed ${failed === 2 ? 'both' : `all ${failed}`} attempts.`
    : 'Ran once, so no retry shows whether the failure repeats.';
}

function missingFrom({ finding, ruling }: Judged, runner: Runner): string[] {
  const { test, capture, attempt } = finding;
  if (!test)
    return /web-server/.test(finding.pattern?.id ?? '')
      ? [
          "The report does not hold the web server's output. It is in the job's log when `webServer.stderr` is `'pipe'`.",
        ]
      : [];
  if (runner !== 'playwright' || /^(runner-failed|author-tag)$/.test(ruling.rule)) return [];
  if (capture.unreadable.length > 0) {
    const names = capture.unreadable.map((name) => quote(name)).join(' and ');
    return [
      `The report names ${names}, which could not be read. Upload \`test-results/\` with the report, or use the HTML reporter.`,
    ];
  }
  if (capture.trace) return [];
  const tracedLater = test.attempts.some(
    (other) => other !== attempt && other.attachments.some(({ name }) => name === 'trace'),
  );
  return [
    `No trace of ${tracedLater ? 'the failed attempt' : 'this test'}, so its requests and page errors are unknown. Set \`use: { trace: 'retain-on-failure' }\`.`,
  ];
}

/** A file that does not load has no test to name it, and often its error does not either. */
function brokenFilesOf(cases: readonly Judged[]): string[] {
  const files = [
    ...new Set(cases.flatMap(({ finding, alike }) => [finding, ...alike]).flatMap((one) => testFileOf(one) ?? [])),
  ].sort();
  const named = files.slice(0, MOST_FILES).map((file) => `The file ${quote(file, 300)} failed outside its tests.`);
  return files.length > 1 ? [`This error hit ${plural(files.length, 'test file')}.`, ...named] : named;
}

type Observation = Readonly<{ kind: string; summary: Message }>;
type Setting = Readonly<{ runner: Runner; tests: number; testsInRun: number }>;

export function evidenceOf(
  [lead, ...others]: readonly [Judged, ...Judged[]],
  { runner, tests, testsInRun }: Setting,
): Observation[] {
  const { finding } = lead;
  const { symptom, capture, tag, outage, attempt } = finding;
  const evidence: Observation[] = [];
  const add = (kind: string, summary: Message | false | undefined) => {
    if (summary && !evidence.some((other) => String(other.summary) === String(summary)))
      evidence.push({ kind, summary });
  };
  for (const { kind, summary } of finding.facts) add(kind, summary);
  // The other tests of a cause often show its other side, such as the app's answer to a refused connection.
  for (const { kind, summary } of others.flatMap((other) => other.finding.facts.slice(0, 1)).slice(0, 20))
    if (evidence.length < 4) add(kind, summary);
  if (outage && !finding.facts.some(({ summary }) => String(summary) === String(outage.summary)))
    add('outage', outage.summary);
  add(
    'background',
    finding.background?.[0] && `While the page loaded, and perhaps on every run, ${finding.background[0].summary}`,
  );
  add('element', symptom.interceptor && `${quote(symptom.interceptor)} took the click.`);
  add('element', symptom.resolved && `The locator found ${quote(symptom.resolved, 120)}.`);
  add(
    'tag',
    tag &&
      `Tagged ${quote(`[${tag.name}]`)}${lead.ruling.rule === 'author-tag' ? '.' : ', which a direct link to the change overrules.'}`,
  );
  add('baseline', ON_BASE[lead.onBase]);
  add('attempts', attemptsOf(finding));
  const lastStep = attempt.steps.findLast((title) => !NO_ACTION.test(title));
  add('step', lastStep && `The last step was ${quote(lastStep)}.`);
  add(
    'screenshot',
    capture.screenshots.length > 0 &&
      `The report has ${plural(capture.screenshots.length, 'screenshot')} of the failure.`,
  );
  const isMass = tests >= MASS_AT_LEAST && tests > MASS_SHARE * testsInRun;
  add('spread', isMass && `${tests} of the run's ${testsInRun} tests fail for this one reason.`);
  for (const summary of stillRunningOf([lead, ...others])) add('running', summary);
  for (const summary of brokenFilesOf([lead, ...others])) add('file', summary);
  for (const summary of missingFrom(lead, runner)) add('missing', summary);
  if (evidence.length === 0) add('error', `The run reported ${quote(symptom.headline, 200)}.`);
  return evidence;
}
