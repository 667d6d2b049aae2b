// The closed part of a cause's card.
import type { Suspect } from '../../document/schema.ts';
import { placeOf } from '../../outputs/wording.ts';
import { Prose } from '../parts/text.tsx';
import { say, withoutStop } from '../wording.ts';

export const Owner = ({ fromChange, text }: { fromChange: boolean | null; text: string }) => (
  <span class={fromChange === false ? undefined : 'owner'}>{withoutStop(text)}</span>
);

export const Title = ({ text }: { text: string }) => (
  <h2>
    <Prose text={text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())} />
  </h2>
);

type Place = Pick<Suspect, 'file' | 'lines' | 'grade'>;

export function Where({ suspect, lead }: { suspect: Place | undefined; lead: Place | undefined }) {
  const place = suspect ?? lead;
  const hedge = suspect ? suspect.grade === 'possible' && say.cause.perhaps : say.leads.lookAt;
  return (
    place && (
      <span class="where">
        {hedge && <span class="muted">{hedge} </span>}
        <span class="mono">{placeOf(place)}</span>
      </span>
    )
  );
}
