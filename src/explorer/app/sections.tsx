import { useState } from 'preact/hooks';
import type { Section, Shown } from '../../outputs/tool-results.ts';
import { ModelMark, Notice } from '../parts/text.tsx';
import { Evidence, Hypotheses } from './cited.tsx';
import { List } from './list.tsx';
import { Request, SelectionContext } from './selection.tsx';
import { StatusCounts, SummarySection } from './summary.tsx';

function Part({ section, shown }: { section: Section; shown: Shown }) {
  switch (section.type) {
    case 'summary':
      return <SummarySection summary={shown.summary} />;
    case 'status-counts':
      return <StatusCounts summary={shown.summary} />;
    case 'failure-list':
      return <List layout={section} shown={shown} />;
    case 'evidence':
      return <Evidence failureIds={section.failureIds} shown={shown} />;
    case 'hypotheses':
      return <Hypotheses groups={section.groups} shown={shown} />;
  }
}

export function Sections({ shown }: { shown: Shown }) {
  const { reportId, summary, view, viewSource, viewFallbackReason } = shown;
  const [ids, setIds] = useState<readonly string[]>([]);
  return (
    <SelectionContext.Provider value={{ ids, setIds }}>
      <main class="page">
        <div class="masthead">
          <span class="brand">Faultline</span>
          <span class="mono">{summary.source.path}</span>
          {viewSource === 'model' && <ModelMark>Arranged by a model</ModelMark>}
        </div>
        {/* Outside the sections, so that no view can leave these out. */}
        <Notice title="Results are missing" items={summary.gaps} />
        {viewFallbackReason && (
          <p class="notice">
            <strong>The model's view was not used.</strong> {viewFallbackReason}
          </p>
        )}
        {view.sections.map((section) => (
          <Part section={section} shown={shown} />
        ))}
        <Request reportId={reportId} />
      </main>
    </SelectionContext.Provider>
  );
}
