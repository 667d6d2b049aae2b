// What was seen: the screenshot, the evidence, and earlier runs.
import { useContext } from 'preact/hooks';
import type { CauseJson } from '../../document/schema.ts';
import { flakeRate, neighbourLine } from '../../outputs/history-wording.ts';
import { Bullets, Prose, Section } from '../parts/text.tsx';
import { STATUS_TONES } from '../parts/totals.tsx';
import { historyOf, own, say } from '../wording.ts';
import { Picture } from './pictures.tsx';
import { CommitLink, FileLink, Setting } from './setting.tsx';

const MARKS = { passed: '✓', failed: '✕', flaky: '↻' };

export const LastResults = ({ history }: Pick<CauseJson['tests'][number], 'history'>) =>
  history && (
    <span class="results">
      <span role="img" aria-label={`On the base branch, oldest first: ${history.lastResults.join(', ')}`}>
        {history.lastResults.map((result) => (
          <span data-tone={STATUS_TONES[result]} title={result}>
            {MARKS[result]}
          </span>
        ))}
      </span>{' '}
      {flakeRate(history, say)}
    </span>
  );

function History({ cluster }: { cluster: CauseJson }) {
  const { context, neighbours = [] } = cluster;
  const [account, history] = [historyOf(cluster), cluster.tests[0]?.history];
  if (!account && !history && !context && neighbours.length === 0) return null;
  return (
    <Section title={own.history}>
      {account && (
        <p>
          <Prose text={account} />
        </p>
      )}
      <LastResults history={history} />
      {context && (
        <p>
          For context, <FileLink file={context.file} /> last changed in <CommitLink sha={context.commit} /> “
          {context.commitSubject}”.
        </p>
      )}
      {neighbours.length > 0 && <p class="muted">{say.titles.similar}</p>}
      <Bullets items={neighbours.map((past) => neighbourLine(past, say))} />
    </Section>
  );
}

export function Observations({ cluster, showsLead }: { cluster: CauseJson; showsLead: boolean }) {
  const screenshot = useContext(Setting).details.causes[cluster.id]?.screenshot;
  const evidence = cluster.evidence.filter(({ kind }) => !(screenshot !== undefined && kind === 'screenshot'));
  const facts = (title: string, areMissing: boolean) => {
    const listed = evidence.filter(({ kind }) => (kind === 'missing') === areMissing);
    return (
      listed.length > 0 && (
        <Section title={title}>
          <Bullets items={listed.map(({ summary }) => summary)} />
        </Section>
      )
    );
  };
  return (
    <div class="observations">
      {showsLead && screenshot !== undefined && (
        <Section title={say.explained(own.screenshot, cluster.tests[0]?.title ?? '')}>
          <Picture image={screenshot} label="the screenshot" />
        </Section>
      )}
      {facts(say.titles.evidence, false)}
      {facts(say.titles.missing, true)}
      <History cluster={cluster} />
    </div>
  );
}
