import { Fragment } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  type FailureList,
  type Grouping,
  type Page,
  type Row,
  type Shown,
  TOOL_LIMITS,
} from '../../outputs/tool-results.ts';
import { count, Pager } from '../parts/controls.tsx';
import { Prose } from '../parts/text.tsx';
import { ClusterCard, ItemCard } from './cards.tsx';
import { type Filter, Filters, KINDS } from './filters.tsx';
import { HostContext } from './host.ts';
import { Problem, useReply } from './reply.tsx';

/** `earlier` holds the offsets of the pages before this one, as the size limit can make a page short. */
type Place = Readonly<{ filter: Filter; offset: number; earlier: readonly number[] }>;

const startOf = (filter: Filter): Place => ({ filter, offset: 0, earlier: [] });

const groupOf = (row: Row | undefined, grouping: Grouping) =>
  !row || row.kind === 'cluster' || grouping === 'none'
    ? undefined
    : (row[grouping === 'cause' ? 'clusterId' : grouping] ?? '');

function GroupHead({ group, grouping, page }: { group: string; grouping: Grouping; page: Page }) {
  const cause = grouping === 'cause' && page.causes[group];
  return <h3>{cause ? <Prose text={`${cause.verdict}: ${cause.title}`} /> : group || `No ${grouping}`}</h3>;
}

export function List({ layout, shown }: { layout: FailureList; shown: Shown }) {
  const { server } = useContext(HostContext);
  const { columns, groupBy } = layout;
  const [first] = useState(() => ({
    place: startOf({ collection: 'failures', ...layout.filter }),
    page: shown.failures,
  }));
  const [wanted, goTo] = useState(first.place);
  const query = { ...wanted.filter, groupBy, offset: wanted.offset, limit: TOOL_LIMITS.usualPage };
  const reply = useReply(
    JSON.stringify(query),
    async () => (server && wanted !== first.place ? { place: wanted, page: await server.list(query) } : first),
    first,
  );
  // Until the wanted page comes, the last one stays, under its own count and pager.
  const { place, page } = reply.value ?? first;
  const { filter, earlier } = place;
  const { items, offset, nextOffset, total, causes } = page;

  const cards = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => cards.current?.scrollTo(0, 0), [page]);

  const filterBy = (to: Filter) => goTo(startOf(to));
  const focusOn = (to: Filter) => {
    // The button that was pressed is about to go.
    cards.current?.focus({ preventScroll: true });
    filterBy(to);
  };
  const previous = earlier.at(-1);
  const isFiltered = Boolean(filter.text || filter.status || filter.clusterId);
  const { label, sizeIn } = KINDS[filter.collection];
  return (
    <section class="section list" aria-label="Results" aria-busy={reply.isPending}>
      <Filters filter={wanted.filter} summary={shown.summary} disabled={!server} onChange={filterBy} />
      <Problem reply={reply} title="The list did not load, so this is the earlier one." />
      <div class="list-head">
        <span role="status">
          {`${label}: ${count(total)}`}
          {isFiltered && ` of ${count(sizeIn(shown.summary.computed))}`}
          {filter.clusterId && filter.collection === 'failures' && ', from one cause'}
        </span>
        {isFiltered && server && (
          <button type="button" class="quiet" onClick={() => focusOn({ collection: filter.collection })}>
            Clear filters
          </button>
        )}
        {!server && <span class="last">This host allows no queries, so only the first page is here.</span>}
      </div>
      <div class="cards" ref={cards} tabIndex={-1}>
        {items.map((row, index) => {
          const group = groupOf(row, groupBy);
          return (
            <Fragment key={row.id}>
              {group !== undefined && group !== groupOf(items[index - 1], groupBy) && (
                <GroupHead group={group} grouping={groupBy} page={page} />
              )}
              {row.kind === 'cluster' ? (
                <ClusterCard
                  row={row}
                  causes={causes}
                  open={total === 1}
                  hasChange={shown.summary.change !== undefined}
                  onFailures={(clusterId) => focusOn({ collection: 'failures', clusterId })}
                />
              ) : (
                <ItemCard
                  row={row}
                  causes={causes}
                  columns={columns}
                  onCause={server && ((clusterId) => focusOn({ collection: 'clusters', clusterId }))}
                />
              )}
            </Fragment>
          );
        })}
        {total === 0 && <p class="empty">{isFiltered ? 'Nothing matches.' : 'There are none.'}</p>}
      </div>
      <Pager
        offset={offset}
        shown={items.length}
        total={total}
        onPrevious={
          previous === undefined ? undefined : () => goTo({ filter, offset: previous, earlier: earlier.slice(0, -1) })
        }
        onNext={
          !server || nextOffset === null
            ? undefined
            : () => goTo({ filter, offset: nextOffset, earlier: [...earlier, offset] })
        }
      />
    </section>
  );
}
