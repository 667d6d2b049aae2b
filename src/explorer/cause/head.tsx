// The closed part of a cause's card.
import type { Suspect } from '../../document/schema.ts';
import { placeOf } from '../../outputs/wording.ts';
import { Prose } from '../parts/text.tsx';
import { say, withoutStop } from '../wording.ts';

export const Owner = ({ fromChange, subject }: { fromChange: boolean | null; subject: string }) => (
  <span class={fromChange === false ? undefined : 'owner'}>
    {withoutStop(say.cause.ownership(fromChange, subject))}
  </span>
);

export const Title = ({ text }: { text: string }) => (
  <h2>
    <Prose text={text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())} />
  </h2>
);

export const Where = ({ suspect }: { suspect: Pick<Suspect, 'file' | 'lines' | 'grade'> | undefined }) =>
  suspect && (
    <span class="where">
      {suspect.grade === 'possible' && <span class="muted">{say.cause.perhaps} </span>}
      <span class="mono">{placeOf(suspect)}</span>
    </span>
  );
