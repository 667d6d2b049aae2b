// The open part of a row.
import type { ComponentChildren } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { CauseJson } from '../../document/schema.ts';
import type { Field, ItemRow } from '../../outputs/tool-results.ts';
import { Account } from '../cause/account.tsx';
import { count } from '../parts/controls.tsx';
import { Section } from '../parts/text.tsx';
import { type Host, HostContext } from './host.ts';
import { Problem, useReply } from './reply.tsx';

type Server = NonNullable<Host['server']>;

const TITLES = { title: 'Whole title', path: 'Whole path' };

/** Long text comes a piece at a time, as the reader asks for it. */
function Text({ server, itemId, field }: { server: Server; itemId: string; field: Field }) {
  const [read, setRead] = useState({ text: '', offset: 0 });
  const reply = useReply(String(read.offset), async () => {
    const piece = await server.detail({ itemId, field, offset: read.offset });
    return { ...piece, text: read.text + piece.text };
  });
  const { text, nextOffset, totalCharacters = 0 } = reply.value ?? {};
  return (
    <>
      {text === undefined ? reply.isPending && <p class="muted">Loading…</p> : <pre class="box">{text}</pre>}
      {text && nextOffset && !reply.problem && (
        <p class="actions small muted">
          <button type="button" aria-disabled={reply.isPending} onClick={() => setRead({ text, offset: nextOffset })}>
            Show more
          </button>
          {`${count(nextOffset)} of ${count(totalCharacters)} characters`}
        </p>
      )}
      <Problem reply={reply} title="The details did not load." />
    </>
  );
}

export function ItemDetails({ row, children }: { row: ItemRow; children: ComponentChildren }) {
  const { server } = useContext(HostContext);
  const { id, message, shortened = [], status } = row;
  return (
    <div class="section inset">
      {server &&
        shortened.map((field) => (
          <Section title={TITLES[field]}>
            <Text server={server} itemId={id} field={field} />
          </Section>
        ))}
      {message === undefined ? (
        <p class="muted">{status === 'passed' ? 'This test passed.' : 'This test did not run.'}</p>
      ) : server ? (
        <Text server={server} itemId={id} field="diagnostics" />
      ) : (
        <pre class="box">{message}</pre>
      )}
      <p class="facts">
        {children}
        <span>
          Item <code>{id}</code>
        </span>
      </p>
    </div>
  );
}

async function readCluster(server: Server, itemId: string): Promise<CauseJson> {
  let json = '';
  for (let offset: number | null = 0; offset !== null; ) {
    const piece = await server.detail({ itemId, field: 'diagnostics', offset });
    json += piece.text;
    offset = piece.nextOffset;
  }
  return JSON.parse(json);
}

export function ClusterDetails({ server, id, children }: { server: Server; id: string; children: ComponentChildren }) {
  const reply = useReply(id, () => readCluster(server, id));
  if (reply.value) return <Account cluster={reply.value}>{children}</Account>;
  return (
    <div class="inset">
      {reply.isPending && <p class="muted">Loading…</p>}
      <Problem reply={reply} title="The details did not load." />
    </div>
  );
}
