// Each test with its own attempts: errors, steps, output, pictures and commands.
import { useContext } from 'preact/hooks';
import type { CauseJson } from '../../document/schema.ts';
import type { AttemptDetails, OtherTest } from '../../domain/run-details.ts';
import { testUrl } from '../../outputs/test-urls.ts';
import { testName, testPlace } from '../../outputs/wording.ts';
import { LastResults } from '../cause/observations.tsx';
import { Picture, ScreenshotComparison } from '../cause/pictures.tsx';
import { Setting } from '../cause/setting.tsx';
import { Fold, Pager, usePage } from '../parts/controls.tsx';
import { Command } from '../parts/take.tsx';
import { STATUS_TONES } from '../parts/totals.tsx';
import { durationOf, STATUS_NAMES, say } from '../wording.ts';

const TESTS_PER_PAGE = 20;
const OTHERS_PER_PAGE = 50;
const STATUSES = {
  passed: 'passed',
  failed: 'failed',
  timedOut: 'timed out',
  skipped: 'skipped',
  interrupted: 'interrupted',
};
/** How Playwright and Jest point at the failing line of the code that they quote. */
const FAILING_LINE = /^( *> +\d+ \|.*)$/m;

type Test = CauseJson['tests'][number];

export function ErrorText({ at }: { at: number }) {
  const text = useContext(Setting).details.texts[at] || say.cause.noMessage;
  return (
    <pre class="box">{text.split(FAILING_LINE).map((part, index) => (index % 2 ? <mark>{part}</mark> : part))}</pre>
  );
}

function Attempt({
  errors,
  steps = [],
  failedSteps = [],
  output,
  showTrace,
  screenshot,
  comparisons = [],
}: AttemptDetails) {
  const { texts } = useContext(Setting).details;
  return (
    <div class="attempt">
      {comparisons.map((comparison) => (
        <ScreenshotComparison {...comparison} />
      ))}
      {errors.map((at) => (
        <ErrorText at={at} />
      ))}
      <div class="beside">
        {steps.length > 0 && (
          <ol class="steps" aria-label="Steps">
            {steps.map((at, index) =>
              failedSteps.includes(index) ? <li class="failed">{texts[at]} — failed</li> : <li>{texts[at]}</li>,
            )}
          </ol>
        )}
        {screenshot !== undefined && (
          <div>
            <Picture image={screenshot} label="this attempt's screenshot" />
          </div>
        )}
      </div>
      {output !== undefined && (
        <Fold class="part" summary="What the test printed">
          <pre class="box">{texts[output]}</pre>
        </Fold>
      )}
      {showTrace && <Command text={showTrace} />}
    </div>
  );
}

export function TestDetails({ cluster, test }: { cluster: CauseJson; test: Test }) {
  const { details, context } = useContext(Setting);
  const { rerun, attempts = [] } = details.causes[cluster.id]?.tests[cluster.tests.indexOf(test)] ?? {};
  const url = testUrl(context.hostedReportUrl, test);
  const firstFailed = attempts.findIndex(({ errors }) => errors.length > 0);
  return (
    <div class="test">
      {attempts.map((attempt, index) => {
        const summary = [`Attempt ${index + 1} ${STATUSES[attempt.status]}`, attempt.ms && durationOf(attempt.ms)];
        return (
          <Fold class="part" summary={summary.filter(Boolean).join(' · ')} open={index === Math.max(0, firstFailed)}>
            <Attempt {...attempt} />
          </Fold>
        );
      })}
      {rerun && <Command text={rerun} />}
      {url && (
        <a href={url} target="_blank" rel="noreferrer">
          {say.run.links.test}
        </a>
      )}
    </div>
  );
}

const Facts = (test: Test | OtherTest) => (
  <>
    <span class="mono">{testPlace(test)}</span>
    {test.project && <span>{test.project}</span>}
  </>
);

export function TestList({ cluster, tests }: { cluster: CauseJson; tests: readonly Test[] }) {
  const { page, pager } = usePage(tests, TESTS_PER_PAGE);
  const summaryOf = (test: Test) => (
    <>
      <span>{testName(test)}</span>
      <span class="facts">
        {test.outcome === 'flaky' && <span>{say.cause.passedOnRetry}</span>}
        {test.quarantined && <span>{say.quarantine.name}</span>}
        {test.tags?.map((tag) => (
          <span>{tag}</span>
        ))}
        <LastResults history={test.history} />
        <Facts {...test} />
      </span>
    </>
  );
  return (
    <>
      <ul class="tests">
        {page.map((test) => (
          <li key={test}>
            <Fold class="fold" summary={summaryOf(test)} open={test === tests[0]}>
              <TestDetails cluster={cluster} test={test} />
            </Fold>
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </>
  );
}

/** Tests that passed or were skipped. */
export function OtherTests({ tests }: { tests: readonly OtherTest[] }) {
  const { page, pager } = usePage(tests, OTHERS_PER_PAGE);
  return (
    <section class="section" aria-label="Tests with no failure">
      <ul class="others">
        {page.map((test) => (
          <li data-tone={STATUS_TONES[test.outcome]}>
            <span>
              <span class="badge">{STATUS_NAMES[test.outcome]}</span> {testName(test)}
            </span>
            <span class="facts">
              <Facts {...test} />
            </span>
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </section>
  );
}
