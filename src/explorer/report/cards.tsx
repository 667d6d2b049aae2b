import { useContext } from 'preact/hooks';
import type { CauseJson } from '../../document/schema.ts';
import { firstHunk } from '../../outputs/hunks.ts';
import { ownership, reachOf, testName, testPlace, toneOf, verdictName } from '../../outputs/wording.ts';
import { Account } from '../cause/account.tsx';
import { Owner, Title, Where } from '../cause/head.tsx';
import { Setting } from '../cause/setting.tsx';
import { count, Fold, Pager, usePage } from '../parts/controls.tsx';
import { Prose } from '../parts/text.tsx';
import { own, say, withoutStop } from '../wording.ts';
import { type Match, outcomeOf } from './filter.ts';
import { ErrorText, TestDetails, TestList } from './tests.tsx';

const ERRORS_PER_PAGE = 10;
const NONE: readonly number[] = [];

/** The cause's errors outside any test. */
function RunErrors({ cluster }: { cluster: CauseJson }) {
  const { page, pager } = usePage(useContext(Setting).details.causes[cluster.id]?.errors ?? NONE, ERRORS_PER_PAGE);
  return (
    page.length > 0 && (
      <div class="section inset">
        {page.map((at) => (
          <ErrorText at={at} />
        ))}
        <Pager {...pager} />
      </div>
    )
  );
}

type Opening = Readonly<{ open: boolean; onChoice(isOpen: boolean): void }>;
type CauseProps = Match & Opening & Readonly<{ isNew: boolean; subject: string | undefined }>;

export function CauseCard({ cluster, tests, isNew, subject, ...opening }: CauseProps) {
  const isNarrowed = tests.length < cluster.tests.length;
  const reach = isNarrowed ? `${count(tests.length)} of ${reachOf(cluster, say)}` : reachOf(cluster, say);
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
  const list = <TestList cluster={cluster} tests={tests} />;
  const showsLead = tests[0] === cluster.tests[0];
  return (
    <article class="card" id={`cause-${cluster.id}`} data-tone={toneOf(cluster)}>
      <Fold class="entry" summary={summary} {...opening}>
        {!showsLead && (
          <>
            {list}
            <p class="aside">The cause was diagnosed on another of its tests:</p>
          </>
        )}
        <Account cluster={cluster} showsLead={showsLead}>
          <RunErrors cluster={cluster} />
          {showsLead && list}
        </Account>
      </Fold>
    </article>
  );
}

/** One failure of a run that was not triaged. */
export function PlainCard({ cluster, ...opening }: Opening & Readonly<{ cluster: CauseJson }>) {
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
    <article class="card" id={`cause-${cluster.id}`} data-tone={outcome.tone}>
      <Fold class="entry" summary={summary} {...opening}>
        <RunErrors cluster={cluster} />
        {test && (
          <div class="inset">
            <TestDetails cluster={cluster} test={test} />
          </div>
        )}
      </Fold>
    </article>
  );
}
