import { useMemo } from 'preact/hooks';
import type { OtherTest } from '../../domain/run-details.ts';
import type { ReportData } from '../../outputs/html.ts';
import { groupBy } from '../../text/collections.ts';
import { Chip, Search, Select } from '../parts/controls.tsx';
import { STATUS_TONES } from '../parts/totals.tsx';
import { STATUS_NAMES } from '../wording.ts';
import { kindOf, type Match } from './filter.ts';
import type { View } from './view.ts';

type Props = Readonly<{
  data: ReportData;
  view: View;
  /** What the search and the project leave, which the chips count. */
  found: Readonly<{ matches: readonly Match[]; others: readonly OtherTest[] }>;
  onChange(to: Partial<View>): void;
}>;

export function Toolbar({ data: { document: triage, details }, view, found, onChange }: Props) {
  const { clusters, triaged = true } = triage;
  const { kinds, projects } = useMemo(() => {
    const outcomes = [...new Set(details.others.map(({ outcome }) => outcome))].sort();
    const all = [
      ...clusters.map((cluster) => kindOf(cluster, triage)),
      ...outcomes.map((outcome) => ({ name: STATUS_NAMES[outcome], tone: STATUS_TONES[outcome] })),
    ];
    const tests = [...clusters.flatMap((cluster) => cluster.tests), ...details.others];
    return {
      kinds: [...groupBy(all, ({ name }) => name).values()].map(([kind]) => kind),
      projects: [...new Set(tests.map(({ project }) => project))].filter(Boolean).sort(),
    };
  }, [triage]);
  const names = [
    ...found.matches.map(({ cluster }) => kindOf(cluster, triage).name),
    ...found.others.map(({ outcome }) => STATUS_NAMES[outcome]),
  ];
  const byKind = groupBy(names, (name) => name);
  return (
    <search class="toolbar">
      <Search label="Search tests, errors, files" value={view.text} onChange={(text) => onChange({ text })} />
      {projects.length > 0 && (
        <Select
          label="Project"
          any="All projects"
          options={projects}
          value={view.project}
          onChange={(project) => onChange({ project })}
        />
      )}
      <fieldset class="chips" aria-label={triaged ? 'Verdict' : 'Outcome'}>
        {kinds.map(({ name, tone }) => (
          <Chip
            label={name}
            amount={byKind.get(name)?.length ?? 0}
            tone={tone}
            pressed={view.kind === name}
            onClick={() => onChange({ kind: view.kind === name ? '' : name })}
          />
        ))}
      </fieldset>
    </search>
  );
}
