import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { TriageDocument } from '../../document/schema.ts';
import { groupBy } from '../../text/collections.ts';
import { plural } from '../../text/text.ts';
import { Chip, count, Pager, Search, Select, usePage } from '../parts/controls.tsx';
import { CauseCard, PlainCard } from './cards.tsx';
import { type Filter, kindOf, matching, NO_FILTER } from './filter.ts';

const CARDS_PER_PAGE = 25;
/** Of a longer list only the first card starts open, so that the others stay in sight. */
const MOST_OPEN = 3;

type Props = Readonly<{ triage: TriageDocument; subject: string | undefined }>;

function Filters({ triage, filter, onChange }: Pick<Props, 'triage'> & { filter: Filter; onChange(to: Filter): void }) {
  const { clusters, triaged = true } = triage;
  const kinds = useMemo(() => [...groupBy(clusters, (cluster) => kindOf(cluster, triage).name)], [triage]);
  const projects = useMemo(
    () => [...new Set(clusters.flatMap(({ tests }) => tests.map(({ project }) => project)))].filter(Boolean).sort(),
    [triage],
  );
  return (
    <search class="toolbar">
      <Search
        label="Search tests, errors, files"
        value={filter.text}
        onChange={(text) => onChange({ ...filter, text })}
      />
      {projects.length > 0 && (
        <Select
          label="Project"
          any="All projects"
          options={projects}
          value={filter.project}
          onChange={(project) => onChange({ ...filter, project })}
        />
      )}
      <fieldset class="chips" aria-label={triaged ? 'Verdict' : 'Outcome'}>
        {kinds.map(([kind, causes]) => (
          <Chip
            label={kind}
            amount={causes.length}
            tone={kindOf(causes[0], triage).tone}
            pressed={filter.kind === kind}
            onClick={() => onChange({ ...filter, kind: filter.kind === kind ? '' : kind })}
          />
        ))}
      </fieldset>
    </search>
  );
}

export function Causes({ triage, subject }: Props) {
  const { clusters, sinceLastPush, triaged = true } = triage;
  const [filter, setFilter] = useState(NO_FILTER);
  const [allOpen, setAllOpen] = useState<boolean>();
  const matches = useMemo(() => matching(triage, filter), [triage, filter]);
  const { page, pager } = usePage(matches, CARDS_PER_PAGE);

  // The pager is under the list, and the reader goes on from the top of the next page.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('main > .pager')) return;
    list.current?.focus({ preventScroll: true });
    list.current?.scrollIntoView();
  }, [pager.offset]);

  const all = plural(clusters.length, triaged ? 'cause' : 'failure').replace(/\d+/, count(clusters.length));
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <main>
      <Filters triage={triage} filter={filter} onChange={setFilter} />
      <div class="list-head">
        <span role="status">{isFiltered ? `${count(matches.length)} of ${all}` : all}</span>
        {isFiltered && (
          <button type="button" class="quiet" onClick={() => setFilter(NO_FILTER)}>
            Clear filters
          </button>
        )}
        <button type="button" class="quiet last" onClick={() => setAllOpen(!allOpen)}>
          {allOpen ? 'Collapse all' : 'Expand all'}
        </button>
      </div>
      <div class="cards" ref={list} tabIndex={-1}>
        {page.map((match, index) => {
          const { id } = match.cluster;
          const open = allOpen ?? (pager.offset + index === 0 || matches.length <= MOST_OPEN);
          return triaged ? (
            <CauseCard
              key={id}
              {...match}
              open={open}
              subject={subject}
              isNew={sinceLastPush?.new.includes(id) ?? false}
            />
          ) : (
            <PlainCard key={id} cluster={match.cluster} open={open} />
          );
        })}
        {matches.length === 0 && <p class="empty">Nothing matches.</p>}
      </div>
      <Pager {...pager} />
    </main>
  );
}
