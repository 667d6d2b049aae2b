import { useEffect, useState } from 'preact/hooks';
import { type Collection, type ListQuery, STATUSES, type Status, type Summary } from '../../outputs/tool-results.ts';
import { Chip, Search, Select } from '../parts/controls.tsx';

const TYPING_PAUSE_MS = 200;

export type Filter = Pick<ListQuery, 'collection' | 'text' | 'status' | 'clusterId'>;

type Kind = Readonly<{ label: string; statuses: readonly Status[]; sizeIn(computed: Summary['computed']): number }>;

export const KINDS: Record<Collection, Kind> = {
  failures: {
    label: 'Failures',
    statuses: ['failed', 'flaky'],
    sizeIn: ({ failed, flaky, runErrors }) => failed + flaky + runErrors,
  },
  clusters: { label: 'Causes', statuses: ['failed', 'flaky'], sizeIn: ({ clusters }) => clusters },
  assertions: { label: 'All tests', statuses: STATUSES, sizeIn: ({ total }) => total },
  'file-errors': { label: 'File errors', statuses: [], sizeIn: ({ runErrors }) => runErrors },
};

type Props = Readonly<{ filter: Filter; summary: Summary; disabled: boolean; onChange(to: Filter): void }>;

export function Filters({ filter, summary, disabled, onChange }: Props) {
  // What is typed but not yet searched for. Any other change of the filter drops it.
  const [draft, setDraft] = useState<Readonly<{ over: Filter; text: string }>>();
  const typed = draft?.over === filter ? draft.text : undefined;
  const text = typed ?? filter.text;
  // A search among the causes is not meant for the one that was opened.
  const kept = filter.collection === 'clusters' ? { ...filter, clusterId: undefined } : filter;
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => onChange({ ...kept, text: typed || undefined }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, filter]);
  const { statuses } = KINDS[filter.collection];
  return (
    <search class="section">
      <fieldset class="chips" aria-label="Collection">
        {(Object.keys(KINDS) as Collection[]).map((collection) => (
          <Chip
            label={KINDS[collection].label}
            amount={KINDS[collection].sizeIn(summary.computed)}
            pressed={collection === filter.collection}
            disabled={disabled && collection !== filter.collection}
            onClick={() => disabled || onChange({ collection, text: text || undefined })}
          />
        ))}
      </fieldset>
      <div class="toolbar">
        <Search
          label="Search titles, errors, files"
          value={text ?? ''}
          disabled={disabled}
          onChange={(text) => setDraft({ over: filter, text })}
        />
        {statuses.length > 0 && (
          <Select
            label="Status"
            any="Any status"
            options={statuses}
            value={filter.status ?? ''}
            disabled={disabled}
            onChange={(chosen) =>
              onChange({ ...kept, text: text || undefined, status: statuses.find((status) => status === chosen) })
            }
          />
        )}
      </div>
    </search>
  );
}
