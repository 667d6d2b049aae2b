import type { Cluster } from '../../core/document/schema.ts';
import { Account } from '../cause/account.tsx';
import { LastResults } from '../cause/observations.tsx';
import { count, Fold, Pager, usePage } from '../parts/controls.tsx';
import { Command } from '../parts/take.tsx';
import { ModelMark, Prose } from '../parts/text.tsx';
import { STATUS_TONES } from '../parts/totals.tsx';
import { ownership, placeOf, reachOf, testName, testPlace, toneOf, verdictName } from '../wording.ts';
import type { Match } from './filter.ts';

const TESTS_PER_PAGE = 20;

function TestList({ tests }: Pick<Match, 'tests'>) {
  const { page, pager } = usePage(tests, TESTS_PER_PAGE);
  return (
    <>
      <ul class="tests">
        {page.map((test) => (
          <li>
            <span>{testName(test)}</span>
            <span class="facts">
              {test.outcome === 'flaky' && <span>passed on retry</span>}
              <LastResults history={test.history} />
              <span class="mono">{testPlace(test)}</span>
              {test.project && <span>{test.project}</span>}
            </span>
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </>
  );
}

type CauseProps = Match & Readonly<{ open: boolean; isNew: boolean; subject: string | undefined }>;

export function CauseCard({ cluster, tests, foundByTest, open, isNew, subject }: CauseProps) {
  const [suspect] = cluster.suspects;
  const reach =
    tests.length < cluster.tests.length ? `${count(tests.length)} of ${reachOf(cluster)}` : reachOf(cluster);
  const summary = (
    <>
      <span class="facts">
        <span class="badge">{verdictName(cluster)}</span>
        {cluster.decidedBy === 'model' && <ModelMark>a model's verdict</ModelMark>}
        {subject && <span class="owner">{ownership(cluster, subject).replace(/\.$/, '')}</span>}
        <span>{reach}</span>
        {isNew && <span>new since the last push</span>}
        {cluster.fix && <span>has a fix</span>}
      </span>
      <h2>
        <Prose text={cluster.title} />
      </h2>
      {suspect && (
        <span class="where">
          {suspect.grade === 'possible' && <span class="muted">perhaps </span>}
          <span class="mono">{placeOf(suspect)}</span>
        </span>
      )}
    </>
  );
  return (
    <article class="card" data-tone={toneOf(cluster)}>
      <Fold class="entry" summary={summary} open={open}>
        <Account cluster={cluster}>
          {tests.length > 0 && (
            <Fold class="fold" summary={reach} open={foundByTest}>
              <TestList tests={tests} />
            </Fold>
          )}
        </Account>
      </Fold>
    </article>
  );
}

/** One failure of a run that was not triaged. */
export function PlainCard({ cluster, open }: { cluster: Cluster; open: boolean }) {
  const [test] = cluster.tests;
  const summary = (
    <>
      <span class="facts">
        <span class="badge">
          {test ? (test.outcome === 'flaky' ? 'Passed on retry' : 'Failed') : 'Error outside the tests'}
        </span>
        {test?.project && <span>{test.project}</span>}
      </span>
      <h2>{test ? testName(test) : <Prose text={cluster.title} />}</h2>
      {test && <span class="where mono">{testPlace(test)}</span>}
    </>
  );
  return (
    <article class="card" data-tone={STATUS_TONES[test?.outcome ?? 'failed']}>
      <Fold class="entry" summary={summary} open={open}>
        <div class="section inset">
          <pre class="box">{cluster.error.message}</pre>
          {cluster.rerun && <Command text={cluster.rerun} />}
        </div>
      </Fold>
    </article>
  );
}
