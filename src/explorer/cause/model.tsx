import type { CauseJson } from '../../document/schema.ts';
import { percent } from '../../outputs/history-wording.ts';
import { isModelProse, modelCaveats } from '../../outputs/model-wording.ts';
import { sentences } from '../../outputs/wording.ts';
import { Fold } from '../parts/controls.tsx';
import { ModelMark } from '../parts/text.tsx';
import { own, say } from '../wording.ts';

/** Whose words the diagnosis is in and how far to trust them, when a model was asked. */
export function Byline({ cluster }: { cluster: CauseJson }) {
  const { model, modelConfidence: own, calibratedConfidence: weighed, cached } = cluster.diagnosis;
  const caveats = sentences(...modelCaveats(cluster, say));
  const facts = [
    model,
    weighed !== undefined && `${percent(weighed)} confidence`,
    own !== undefined && `${percent(own)} by its own account`,
    cached && 'from an earlier run',
  ];
  return (
    <>
      {isModelProse(cluster) && (
        <p class="muted small">
          <ModelMark>{say.model.summary}</ModelMark> {facts.filter(Boolean).join(' · ')}
        </p>
      )}
      {caveats && <p class="notice small">{caveats}</p>}
    </>
  );
}

export const ModelWork = ({ diagnosis: { contextUsed = [], steps = [] } }: Pick<CauseJson, 'diagnosis'>) =>
  contextUsed.length + steps.length > 0 && (
    <Fold class="fold" summary={own.modelWork}>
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
