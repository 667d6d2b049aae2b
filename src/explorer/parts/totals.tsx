import type { TriageDocument } from '../../document/schema.ts';

export const STATUS_TONES = { failed: 'broken', flaky: 'flaky', passed: 'clear', skipped: 'elsewhere' } as const;

/** Only a picture: the counts stand beside it in words. */
export const TotalsBar = ({ totals }: Pick<TriageDocument, 'totals'>) => (
  <div class="bar" aria-hidden="true">
    {(['failed', 'flaky', 'passed', 'skipped'] as const).map(
      (status) => totals[status] > 0 && <span data-tone={STATUS_TONES[status]} style={{ flexGrow: totals[status] }} />,
    )}
  </div>
);
