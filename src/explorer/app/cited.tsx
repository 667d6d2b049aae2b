// The sections in which a view refers to failures.
import { useContext } from 'preact/hooks';
import { type Hypothesis, type ItemRow, type Shown, TOOL_LIMITS } from '../../outputs/tool-results.ts';
import { plural } from '../../text/text.ts';
import { Fold } from '../parts/controls.tsx';
import { ModelMark, Section } from '../parts/text.tsx';
import { ItemCard } from './cards.tsx';
import { HostContext } from './host.ts';
import { Problem, useReply } from './reply.tsx';

/** More than these start closed, so that the other sections stay in sight. */
const MOST_OPEN = 3;

type CitedProps = Readonly<{ failureIds: readonly string[]; shown: Shown }>;

/** The rows that came with the view, and then those that it had no room for. */
function Cited({ failureIds, shown, open }: CitedProps & { open: boolean }) {
  const { server } = useContext(HostContext);
  const given = [shown.failures, ...(shown.cited ? [shown.cited] : [])];
  const reply = useReply(failureIds.join(), async () => {
    const pages = [...given];
    const lacking = failureIds.filter((id) => !given.some(({ items }) => items.some((row) => row.id === id)));
    for (let offset = lacking.length > 0 ? 0 : null; server && offset !== null; ) {
      const page = await server.list({ collection: 'failures', failureIds: lacking, offset, limit: TOOL_LIMITS.page });
      pages.push(page);
      offset = page.nextOffset;
    }
    return pages;
  });
  const pages = reply.value ?? given;
  const rows = new Map(pages.flatMap(({ items, causes }) => items.map((row) => [row.id, { row, causes }])));
  const absent = failureIds.filter((id) => !rows.has(id));
  return (
    <div class="section">
      <div class="cards">
        {failureIds.map((id) => {
          const found = rows.get(id);
          return found && <ItemCard key={id} row={found.row as ItemRow} causes={found.causes} open={open} />;
        })}
      </div>
      {absent.length > 0 && !reply.isPending && <p class="small muted">Not loaded: {absent.join(', ')}</p>}
      <Problem reply={reply} title="Some failures did not load." />
    </div>
  );
}

export const Evidence = ({ failureIds, shown }: CitedProps) => (
  <Section title="Evidence from the report, picked by a model">
    <Cited failureIds={failureIds} shown={shown} open={failureIds.length <= MOST_OPEN} />
  </Section>
);

export const Hypotheses = ({ groups, shown }: { groups: readonly Hypothesis[]; shown: Shown }) => (
  <Section title="Hypotheses">
    {groups.map(({ title, rationale, failureIds }) => (
      <div class="hypothesis">
        <div class="section">
          <p>
            <ModelMark>A model's hypothesis, not verified</ModelMark>
          </p>
          <h2>{title}</h2>
          {rationale && <p>{rationale}</p>}
        </div>
        <Fold class="fold" summary={plural(failureIds.length, 'failure')}>
          <Cited failureIds={failureIds} shown={shown} open={false} />
        </Fold>
      </div>
    ))}
  </Section>
);
