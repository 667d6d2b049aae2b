import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ReportData } from '../../outputs/html.ts';
import { plural } from '../../text/text.ts';
import { AllFolds, count, Pager, pageAt } from '../parts/controls.tsx';
import { STATUS_NAMES } from '../wording.ts';
import { CauseCard, PlainCard } from './cards.tsx';
import { finderFor, kindOf } from './filter.ts';
import { Overview } from './overview.tsx';
import { OtherTests } from './tests.tsx';
import { Toolbar } from './toolbar.tsx';
import { useView, type View, viewOf } from './view.ts';

const CARDS_PER_PAGE = 25;
/** Of more results only the first starts open, so that the others stay in sight. */
const MOST_OPEN = 3;

const counted = (number: number, noun: string) => plural(number, noun).replace(/\d+/, count(number));

export function Causes(data: ReportData) {
  const { document: triage, context } = data;
  const { clusters, sinceLastPush, triaged = true } = triage;
  const subject = triage.change && (context.subject ?? 'change');
  const { view, arrivals, show } = useView();
  const { text, kind, project, cause } = view;
  const [all, setAll] = useState<Readonly<{ open: boolean }>>();

  const find = useMemo(() => finderFor(data), [triage]);
  const found = useMemo(() => find(text, project), [text, project]);
  const { matches, others } = useMemo(() => {
    const wantsOthers = text || kind || clusters.length === 0;
    return {
      matches: found.matches.filter(({ cluster }) => !kind || kindOf(cluster, triage).name === kind),
      others: wantsOthers ? found.others.filter(({ outcome }) => !kind || STATUS_NAMES[outcome] === kind) : [],
    };
  }, [found, kind]);
  // Not `cause` itself, or opening one card would close the last.
  const arrivedAt = useMemo(() => cause, [arrivals]);
  const linked = matches.findIndex(({ cluster }) => cluster.id === cause);
  const wanted = linked >= 0 ? Math.floor(linked / CARDS_PER_PAGE) + 1 : Number.parseInt(view.page, 10) || 1;
  const { page, pager } = pageAt(matches, CARDS_PER_PAGE, wanted, (to) => show({ ...view, page: `${to}`, cause: '' }));

  // The pager is under the list, and the reader goes on from the top of the next page.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('main > .pager')) return;
    list.current?.focus({ preventScroll: true });
    list.current?.scrollIntoView();
  }, [pager.offset]);
  useLayoutEffect(() => {
    if (cause) setAll(undefined);
    document.getElementById(`cause-${cause}`)?.scrollIntoView();
  }, [arrivals]);

  const filterBy = (to: Partial<View>) => show({ ...view, ...to, page: '', cause: '' });
  const isFiltered = Boolean(text || kind || project);
  const causes = counted(clusters.length, triaged ? 'cause' : 'failure');
  const status = [
    clusters.length > 0 && (isFiltered ? `${count(matches.length)} of ${causes}` : causes),
    others.length > 0 && `${counted(others.length, 'test')} with no failure`,
  ];
  return (
    <main>
      <Toolbar data={data} view={view} found={found} onChange={filterBy} />
      <div class="list-head">
        <span role="status">{status.filter(Boolean).join(', ')}</span>
        {isFiltered && (
          <button type="button" class="quiet" onClick={() => show(viewOf(''))}>
            Clear filters
          </button>
        )}
        {matches.length > 0 && (
          <button type="button" class="quiet last" onClick={() => setAll({ open: !all?.open })}>
            {all?.open ? 'Collapse all' : 'Expand all'}
          </button>
        )}
      </div>
      {triaged && matches.length > 1 && <Overview matches={matches} view={view} />}
      <AllFolds.Provider value={all}>
        <div class="cards" ref={list} tabIndex={-1}>
          {page.map((match, index) => {
            const { id } = match.cluster;
            const pageNumber = pager.offset > 0 ? `${pager.offset / CARDS_PER_PAGE + 1}` : '';
            const opening = {
              key: `${id} ${arrivals}`,
              open: id === arrivedAt || pager.offset + index === 0 || matches.length <= MOST_OPEN,
              onChoice: (isOpen: boolean) => isOpen && show({ ...view, page: pageNumber, cause: id }),
            };
            return triaged ? (
              <CauseCard {...opening} {...match} subject={subject} isNew={sinceLastPush?.new.includes(id) ?? false} />
            ) : (
              <PlainCard {...opening} cluster={match.cluster} />
            );
          })}
          {matches.length + others.length === 0 && <p class="empty">Nothing matches.</p>}
        </div>
      </AllFolds.Provider>
      <Pager {...pager} />
      {others.length > 0 && <OtherTests tests={others} />}
    </main>
  );
}
