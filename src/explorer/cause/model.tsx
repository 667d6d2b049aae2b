import type { Cluster } from '../../core/document/schema.ts';
import { Fold } from '../parts/controls.tsx';
import { ModelMark } from '../parts/text.tsx';
import { percent } from '../wording.ts';

type Props = Pick<Cluster, 'diagnosis'>;

export const isByModel = ({ analysisMode }: Cluster['diagnosis']): boolean =>
  analysisMode === 'single' || analysisMode === 'agent';

/** Whose words the diagnosis is in, when a model was asked. */
export function Byline({ diagnosis }: Props) {
  const { analysisMode, model, modelConfidence: own, calibratedConfidence: weighed } = diagnosis;
  if (analysisMode === 'fallback')
    return <p class="muted small">The model gave no usable answer, so the rules wrote this.</p>;
  const facts = [
    model,
    weighed !== undefined && `${percent(weighed)} confidence`,
    own !== undefined && `${percent(own)} by its own account`,
    diagnosis.cutShort && 'stopped at its limit of rounds',
    diagnosis.cached && 'from an earlier run',
  ];
  return (
    isByModel(diagnosis) && (
      <p class="muted small">
        <ModelMark>Written by a model{diagnosis.needsReview && ', needs review'}</ModelMark>{' '}
        {facts.filter(Boolean).join(' · ')}
      </p>
    )
  );
}

export const ModelWork = ({ diagnosis: { contextUsed = [], steps = [] } }: Props) =>
  contextUsed.length + steps.length > 0 && (
    <Fold class="fold" summary="What the model saw and did">
      {contextUsed.length > 0 && <p>It was sent: {contextUsed.join(', ')}.</p>}
      <ol class="bullets">
        {steps.map(({ tool, input, outcome }) => (
          <li>
            <code>{`${tool} ${input}`}</code> {outcome}
          </li>
        ))}
      </ol>
    </Fold>
  );
