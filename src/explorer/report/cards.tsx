import type { CauseJson } from '../../document/schema.ts';
import { firstHunk } from '../../outputs/hunks.ts';
import { ownership, reachOf, testName, testPlace, toneOf, verdictName } from '../../outputs/wording.ts';
import { Account } from '../cause/account.tsx';
import { Owner, Title, Where } from '../cause/head.tsx';
import { LastResults } from '../cause/observations.tsx';
import { count, Fold, Pager, usePage } from '../parts/controls.tsx';
import { Command } from '../parts/take.tsx';
import { Prose } from '../parts/text.tsx';
import { own, say, withoutStop } from '../wording.ts';
import { type Match, outcomeOf } from './filter.ts';

const TESTS_PER_PAGE = 20;
const FEW_TESTS = 3;

function TestList({ tests }: Pick<Match, 'tests'>) {
  const { page, pager } = usePage(tests, TESTS_PER_PAGE);
  return (
    <>
      <ul class="tests">
        {page.map((test) => (
          <li>
            <span>{testName(test)}</span>
            <span class="facts">
              {test.outcome === 'flaky' && <span>{say.cause.passedOnRetry}</span>}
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
  const reach =
    tests.length < cluster.tests.length ? `${count(tests.length)} of ${reachOf(cluster, say)}` : reachOf(cluster, say);
  const summary = (
    <>
      <span class="facts">
        <span class="badge">{verdictName(cluster, say)}</span>
        {subject && <Owner fromChange={cluster.fromChange} text={ownership(cluster, subject, say)} />}
        <span>{reach}</span>
        {isNew && <span>{withoutStop(say.cause.isNew)}</span>}
        {cluster.fix && <span>{own.hasPatch}</span>}
      </span>
      <Title text={cluster.title} />
      {tests[0] && (
        <span class="sample">
          {testName(tests[0])} {tests.length > 1 && say.andMore(tests.length - 1)}
        </span>
      )}
      <Where suspect={cluster.suspects[0]} lead={firstHunk(cluster, say)?.hunk} />
    </>
  );
  return (
    <article class="card" data-tone={toneOf(cluster)}>
      <Fold class="entry" summary={summary} open={open}>
        <Account cluster={cluster}>
          {tests.length > 0 && (
            <Fold class="fold" summary={reach} open={foundByTest || tests.length <= FEW_TESTS}>
              <TestList tests={tests} />
            </Fold>
          )}
        </Account>
      </Fold>
    </article>
  );
}

/** One failure of a run that was not triaged. */
export function PlainCard({ cluster, open }: { cluster: CauseJson; open: boolean }) {
  const [test] = cluster.tests;
  const outcome = outcomeOf(cluster);
  const summary = (
    <>
      <span class="facts">
        <span class="badge">{outcome.name}</span>
        {test?.project && <span>{test.project}</span>}
      </span>
      <h2>{test ? testName(test) : <Prose text={cluster.title} />}</h2>
      {test && <span class="where mono">{testPlace(test)}</span>}
    </>
  );
  return (
    <article class="card" data-tone={outcome.tone}>
      <Fold class="entry" summary={summary} open={open}>
        <div class="section inset">
          <pre class="box">{cluster.error.message || say.cause.noMessage}</pre>
          {cluster.rerun && <Command text={cluster.rerun} />}
        </div>
      </Fold>
    </article>
  );
}
