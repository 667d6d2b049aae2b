import { STATUSES, type Summary } from '../../outputs/tool-results.ts';
import { plural } from '../../text/text.ts';
import { count, Fold } from '../parts/controls.tsx';
import { Bullets, Section } from '../parts/text.tsx';
import { STATUS_TONES, TotalsBar } from '../parts/totals.tsx';

const countersLine = ({ file, counters }: Summary['reported'][number]) =>
  `${file}: ${Object.entries(counters)
    .map(([counter, value]) => `${counter} ${count(value)}`)
    .join(', ')}`;

export const SummarySection = ({
  summary: { headline, reported, unknown, notes, truncated },
}: {
  summary: Summary;
}) => (
  <header>
    <h1 data-tone={headline.tone}>
      <span class="dot" />
      {headline.text}
    </h1>
    <Fold class="about" summary="About this report">
      <Section title="What it cannot tell">
        <Bullets items={[...Object.values(unknown), ...notes]} />
      </Section>
      {reported.length > 0 && (
        <Section title="Its own counters, which decide nothing here">
          <Bullets items={reported.map(countersLine)} />
        </Section>
      )}
      {truncated && <p class="muted">This summary was cut to fit.</p>}
    </Fold>
  </header>
);

export const StatusCounts = ({ summary: { computed } }: { summary: Summary }) => (
  <section class="section" aria-label="Status counts">
    <p class="counts">
      {computed.runErrors > 0 && (
        <span data-tone="broken">
          <span class="dot" /> {plural(computed.runErrors, 'file error')}
        </span>
      )}
      {STATUSES.map((status) => (
        <span data-tone={STATUS_TONES[status]} class={computed[status] === 0 ? 'muted' : undefined}>
          <span class="dot" /> {count(computed[status])} {status}
        </span>
      ))}
    </p>
    <TotalsBar totals={computed} />
  </section>
);
