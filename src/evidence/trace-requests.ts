// A trace's network log as requests.
import type { Request } from '../domain/capture.ts';
import { carriedError } from './carried-error.ts';
import type { Unpack } from './trace-zip.ts';

const LARGEST_BODY = 1024 * 1024;
const KEPT_OF_BODY = 6_000;
export const MOST_REQUESTS = 400;
/** Of the answers that succeeded, only the latest are searched for an error. */
const MOST_SEARCHED = 20;
const MOST_FRAMES = 200;
const LONGEST_VALUE = 200;
const LONGEST_URL = 2_000;

export type HarEntry = {
  pageref?: string;
  startedDateTime?: string;
  _monotonicTime?: number;
  _resourceType?: string;
  _wasFulfilled?: boolean;
  _wasAborted?: boolean;
  request?: { method?: string; url?: string };
  response?: {
    status?: number;
    _failureText?: string;
    content?: { mimeType?: string; _sha1?: string; _file?: string };
  };
};

type Said = Readonly<{ body?: string; time?: number }>;

export const latestOf = (entries: readonly HarEntry[]) =>
  entries.toSorted((a, b) => (a._monotonicTime ?? 0) - (b._monotonicTime ?? 0)).slice(-MOST_REQUESTS);

export const textOf = (value: unknown, longest: number) =>
  typeof value === 'string' ? value.slice(0, longest) : undefined;

function kindOf({ _resourceType: type, request, response }: HarEntry): Request['kind'] {
  if (type) return type === 'document' ? 'document' : /^(xhr|fetch)$/.test(type) ? 'data' : 'asset';
  if (/\.(m?[jt]sx?|css|png|jpe?g|gif|svg|webp|ico|woff2?|ttf|map|vue|svelte)(\?|$)/.test(request?.url ?? ''))
    return 'asset';
  return response?.content?.mimeType?.includes('html') ? 'document' : 'data';
}

const isRefused = ({ response }: HarEntry) => (response?.status ?? 0) >= 400;
const isSocket = (entry: HarEntry) => entry._resourceType === 'websocket';
const isJson = (entry: HarEntry) => kindOf(entry) === 'data' && /json/.test(String(entry.response?.content?.mimeType));

function bodyFileOf({ response }: HarEntry): string {
  const { _file, _sha1 } = response?.content ?? {};
  return _file ?? (_sha1 ? `resources/${_sha1}` : '');
}

/** An element that is never closed ends the search, or every later one would scan to the end again. */
const startOfBody = (body: string) => body.replace(/<(style|script)\b[\s\S]*?(?:<\/\1>|$)/g, '').slice(0, KEPT_OF_BODY);

/** The last error that a socket received. Its file has a frame on each line, timed by the wall clock. */
function lastErrorOf(socket: HarEntry, frames: string): Said {
  for (const line of frames.split('\n').slice(-MOST_FRAMES).reverse()) {
    if (!line.startsWith('{"type":"receive"') || !line.endsWith('}')) continue;
    const { time, data } = JSON.parse(line) as { time?: number; data?: unknown };
    const body = carriedError(String(data));
    const sinceOpened = Number(time) - Date.parse(socket.startedDateTime ?? '') || 0;
    if (body) return { body, time: (socket._monotonicTime ?? 0) + sinceOpened };
  }
  return {};
}

function saidIn(entry: HarEntry, text: string | undefined): Said {
  if (text === undefined) return {};
  if (isRefused(entry)) return { body: startOfBody(text) };
  return isSocket(entry) ? lastErrorOf(entry, text) : { body: carriedError(text) };
}

export async function toRequests(unpack: Unpack, all: HarEntry[], actionTimes: readonly number[]): Promise<Request[]> {
  // The page cannot see what became of a beacon.
  const entries = latestOf(all).filter(({ _resourceType }) => _resourceType !== 'ping');
  const opened = new Set([
    ...entries.filter(isRefused),
    ...entries.filter(isSocket).slice(-MOST_SEARCHED),
    ...entries.filter(isJson).slice(-MOST_SEARCHED),
  ]);
  const bodyFiles = new Set([...opened].map(bodyFileOf));
  const bodies = await unpack((name, size) => bodyFiles.has(name) && size <= LARGEST_BODY);
  return entries.map((entry) => {
    const text = opened.has(entry) ? bodies.get(bodyFileOf(entry))?.toString() : undefined;
    const { body, time = entry._monotonicTime ?? Infinity } = saidIn(entry, text);
    return {
      method: textOf(entry.request?.method, LONGEST_VALUE) ?? 'GET',
      url: textOf(entry.request?.url, LONGEST_URL) ?? '',
      status: Math.max(0, Number(entry.response?.status) || 0),
      failure: textOf(entry.response?._failureText, LONGEST_VALUE),
      kind: kindOf(entry),
      body,
      mocked: Boolean(entry._wasFulfilled || entry._wasAborted),
      direct: entry.pageref === undefined,
      age: actionTimes.filter((began) => began > time).length,
    };
  });
}
