import type { ComponentChild } from 'preact';
import { useContext } from 'preact/hooks';
import { type Causes, type ClusterRow, COLUMNS, type Column, type ItemRow } from '../../outputs/tool-results.ts';
import { plural } from '../../text/text.ts';
import { Owner, Title, Where } from '../cause/head.tsx';
import { Fold } from '../parts/controls.tsx';
import { Prose } from '../parts/text.tsx';
import { STATUS_TONES } from '../parts/totals.tsx';
import { STATUS_NAMES, say } from '../wording.ts';
import { ClusterDetails, ItemDetails } from './details.tsx';
import { HostContext } from './host.ts';
import { Checkbox } from './selection.tsx';

const nameOf = ({ suite, title }: ItemRow): string => (suite ? `${suite} › ${title}` : title);

type ItemProps = Readonly<{
  row: ItemRow;
  causes: Causes;
  columns?: readonly Column[];
  open?: boolean;
  onCause?(clusterId: string): void;
}>;

export function ItemCard({ row, causes, columns = COLUMNS, open, onCause }: ItemProps) {
  const { id, kind, status, file, line, project, message, clusterId = '' } = row;
  const cause = causes[clusterId];
  const facts: Partial<Record<Column, ComponentChild>> = {
    status: <span class="badge">{kind === 'file-error' ? 'File error' : STATUS_NAMES[status]}</span>,
    verdict: cause && <span class="owner">{cause.verdict}</span>,
    file: file && <span class="mono">{line ? `${file}:${line}` : file}</span>,
    project: project && <span>{project}</span>,
  };
  const summary = (
    <>
      <h2>{nameOf(row)}</h2>
      <span class="facts">{columns.map((column) => facts[column])}</span>
      {columns.includes('message') && message && message !== row.title && <span class="preview">{message}</span>}
    </>
  );
  return (
    <article class="card row" data-tone={STATUS_TONES[status]}>
      {(status === 'failed' || status === 'flaky') && <Checkbox id={id} label={nameOf(row)} />}
      <Fold class="entry" summary={summary} open={open}>
        <ItemDetails row={row}>
          {cause && (
            <span>
              Cause: <Prose text={cause.title} />{' '}
              {onCause && (
                <button type="button" class="quiet" onClick={() => onCause(clusterId)}>
                  Open the cause
                </button>
              )}
            </span>
          )}
        </ItemDetails>
      </Fold>
    </article>
  );
}

type ClusterProps = Readonly<{
  row: ClusterRow;
  causes: Causes;
  open: boolean;
  hasChange: boolean;
  onFailures(clusterId: string): void;
}>;

export function ClusterCard({ row, causes, open, hasChange, onFailures }: ClusterProps) {
  const { server } = useContext(HostContext);
  const { id, title, fromChange, tests, suspect, lead } = row;
  const summary = (
    <>
      <span class="facts">
        <span class="badge">{causes[id]?.verdict}</span>
        {hasChange && <Owner fromChange={fromChange} text={say.cause.ownership(fromChange, 'change')} />}
        <span>{tests > 0 ? say.tests(tests) : say.cause.wholeRun}</span>
      </span>
      <Title text={title} />
      <Where suspect={suspect} lead={lead} />
    </>
  );
  return (
    <article class="card" data-tone={causes[id]?.tone}>
      <Fold class="entry" summary={summary} open={open}>
        {server && (
          <ClusterDetails server={server} id={id}>
            <p class="basis">
              <button type="button" class="quiet" onClick={() => onFailures(id)}>
                {tests > 0 ? `List its ${plural(tests, 'failure')}` : 'List its errors'}
              </button>
            </p>
          </ClusterDetails>
        )}
      </Fold>
    </article>
  );
}
