// The open part of a cause's card.

import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { CauseJson } from '../../document/schema.ts';
import { namedHunks } from '../../outputs/hunks.ts';
import { quarantineLines } from '../../outputs/upkeep-wording.ts';
import { flakeWarning, nextTitle } from '../../outputs/wording.ts';
import { Fold } from '../parts/controls.tsx';
import { Command } from '../parts/take.tsx';
import { Bullets, Link, Prose, Section } from '../parts/text.tsx';
import { basisOf, own, say } from '../wording.ts';
import { Hunk, Patches } from './changes.tsx';
import { Byline, ModelWork } from './model.tsx';
import { Observations } from './observations.tsx';
import { FileLink, Setting } from './setting.tsx';

function Narrative({ cluster, showsLead }: { cluster: CauseJson; showsLead: boolean }) {
  const { diagnosis, experiments } = cluster;
  const rerun = showsLead && cluster.rerun;
  const printed = cluster.evidence.flatMap(({ excerpt }) => excerpt ?? []);
  const { quoted, listed } = namedHunks(cluster, say);
  return (
    <div class="narrative">
      <div class="section">
        <Byline cluster={cluster} />
        <p class="lead">
          <Prose text={diagnosis.summary} />
        </p>
        <p>
          <Prose text={diagnosis.rootCause} /> {flakeWarning(cluster, say)}
        </p>
        <Bullets items={quarantineLines(cluster, say)} />
        {cluster.owners.length > 0 && <p>{say.explained(say.owners.title, cluster.owners.join(say.comma))}</p>}
      </div>
      {diagnosis.rulesRootCause && (
        <Section title={own.byRules}>
          <p>
            <Prose text={diagnosis.rulesRootCause} />
          </p>
        </Section>
      )}
      {quoted.map(({ hunk, name }) => (
        <Hunk hunk={hunk} title={name} />
      ))}
      {listed.map((lead) => (
        <Hunk hunk={lead} title={say.leads.one} />
      ))}
      {printed.length > 0 && (
        <Section title={own.serverOutput}>
          <pre class="box">{printed.join('\n\n')}</pre>
        </Section>
      )}
      {experiments && (
        <Section title={say.titles.experiments}>
          <p>
            <Prose text={experiments.summary} />
          </p>
        </Section>
      )}
      <Patches cluster={cluster} />
      {(diagnosis.suggestions.length > 0 || rerun) && (
        <Section title={nextTitle(cluster, say)}>
          <Bullets items={diagnosis.suggestions} />
          {rerun && <Command text={rerun} />}
          {cluster.updateSnapshots && <Command text={cluster.updateSnapshots} />}
        </Section>
      )}
    </div>
  );
}

function ErrorFold({ cluster: { error, verdict, suspects } }: { cluster: CauseJson }) {
  return (
    // With no verdict and no suspect, the error itself says the most.
    <Fold class="fold" summary={say.titles.error} open={verdict === 'unknown' && suspects.length === 0}>
      {error.file && (
        <p>
          <FileLink file={error.file} lines={[error.line]} />
        </p>
      )}
      <pre class="box">{error.message || say.cause.noMessage}</pre>
    </Fold>
  );
}

type Props = Readonly<{
  cluster: CauseJson;
  /** False when a search has left out the diagnosed test, whose command and screenshot would then mislead. */
  showsLead?: boolean;
  /** Lists the cause's tests. */
  children: ComponentChildren;
}>;

export function Account({ cluster, showsLead = true, children }: Props) {
  const { diagnosis, suspects } = cluster;
  const { folded, foldedName } = namedHunks(cluster, say);
  const hasEveryError = cluster.id in useContext(Setting).details.causes;
  return (
    <div class="account">
      <div class="columns">
        <Narrative cluster={cluster} showsLead={showsLead} />
        <Observations cluster={cluster} showsLead={showsLead} />
      </div>
      {!hasEveryError && <ErrorFold cluster={cluster} />}
      {folded.length > 0 && (
        <Fold class="fold" summary={foldedName}>
          {folded.map((hunk) => (
            <Hunk hunk={hunk} title={suspects.length > 0 ? say.cause.grades[hunk.grade] : say.leads.one} />
          ))}
        </Fold>
      )}
      <ModelWork diagnosis={diagnosis} />
      {children}
      <p class="basis">
        <span>
          <Prose text={basisOf(cluster)} /> {own.cause} <code>{cluster.id}</code>
        </span>
        {diagnosis.links.map((url) => (
          <Link url={url}>{url.replace(/^https?:\/\//, '')}</Link>
        ))}
      </p>
    </div>
  );
}
