import type { App, AppEventMap } from '@modelcontextprotocol/ext-apps';
import { createContext } from 'preact';
import type { Detail, DetailQuery, ListQuery, Page } from '../../outputs/tool-results.ts';

/** What the host lets the App do with one report. It may allow none of it. */
export type Host = Readonly<{
  server?: Readonly<{ list(query: ListQuery): Promise<Page>; detail(query: DetailQuery): Promise<Detail> }>;
  send?(message: string): Promise<void>;
}>;

export const HostContext = createContext<Host>({});

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Throws a refusal's message. Some hosts pass on only the text, which holds the same JSON. */
export function contentOf<T>({ structuredContent, content, isError }: AppEventMap['toolresult']): T {
  const text = content.find((block) => block.type === 'text')?.text ?? '';
  const data = (structuredContent ?? parse(text)) as (T & { error?: { message: string } }) | undefined;
  if (isError || !data) throw new Error(data?.error?.message ?? (text || 'The host sent an empty result.'));
  return data;
}

export function hostOf(app: App, reportId: string): Host {
  const { serverTools, message } = app.getHostCapabilities() ?? {};
  const ask = async <T>(query: object) =>
    contentOf<T>(await app.callServerTool({ name: 'test_report_query', arguments: { reportId, query } }));
  const send = async (text: string) => {
    const { isError } = await app.sendMessage({ role: 'user', content: [{ type: 'text', text }] });
    if (isError) throw new Error('The host refused the message.');
  };
  return {
    server: serverTools && {
      list: (query) => ask({ kind: 'list', ...query }),
      detail: (query) => ask({ kind: 'detail', ...query }),
    },
    send: message && send,
  };
}
