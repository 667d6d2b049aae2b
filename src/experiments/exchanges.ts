// A test's requests and their answers, in the detail that comparing two runs needs. None of it is stored.
import type { Attempt } from '../domain/run.ts';
import { openTraceZip } from '../evidence/trace-zip.ts';
import { routeOf } from '../text/urls.ts';

const LARGEST_BODY = 256 * 1024;
const MOST_EXCHANGES = 200;
const MOST_FIELDS = 2_000;
const DEEPEST = 8;

/** Values by their path, such as `items[0].price`. */
export type Fields = ReadonlyMap<string, string>;

export type Exchange = Readonly<{ method: string; route: string; status: number; request: Fields; response: Fields }>;

// The format is internal to Playwright, so every field is optional.
type Body = { mimeType?: string; text?: string; _sha1?: string; _file?: string };
type Entry = {
  _monotonicTime?: number;
  request?: { method?: string; url?: string; postData?: Body };
  response?: { status?: number; content?: Body };
};

const fileOf = (body?: Body) => body?._file ?? (body?._sha1 && `resources/${body._sha1}`);

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown, path = '', fields = new Map<string, string>(), depth = 0): Map<string, string> {
  if (value === undefined || fields.size >= MOST_FIELDS || depth > DEEPEST) return fields;
  if (typeof value !== 'object' || value === null) return fields.set(path || 'body', JSON.stringify(value));
  const isList = Array.isArray(value);
  const within = (key: string) => (path ? `${path}.${key}` : key);
  if (isList) fields.set(within('length'), String(value.length));
  for (const [key, inner] of Object.entries(value))
    fieldsOf(inner, isList ? `${path}[${key}]` : within(key), fields, depth + 1);
  return fields;
}

/** Scripts, styles and pictures differ with every build, and what was cut short depends on timing. */
const isAppTraffic = ({ request, response }: Entry) =>
  URL.canParse(request?.url ?? '') &&
  (response?.status ?? 0) > 0 &&
  !/\.(?!html|json|php|aspx)\w{2,6}$/.test(new URL(request?.url ?? '').pathname) &&
  (request?.method !== 'GET' || (response?.status ?? 0) >= 400 || /json|html/.test(response?.content?.mimeType ?? ''));

async function exchangesIn(zip: Uint8Array): Promise<Exchange[]> {
  const unpack = await openTraceZip(zip);
  const entries = [...(await unpack((name) => name.endsWith('.network'))).values()]
    .flatMap((log) => log.toString().split('\n'))
    .flatMap((line) => (parsed(line) as { snapshot?: Entry } | undefined)?.snapshot ?? [])
    .filter(isAppTraffic)
    .sort((a, b) => (a._monotonicTime ?? 0) - (b._monotonicTime ?? 0))
    .slice(0, MOST_EXCHANGES);
  const files = new Set(entries.flatMap(({ request, response }) => [request?.postData, response?.content].map(fileOf)));
  const bodies = await unpack((name, size) => files.has(name) && size <= LARGEST_BODY);
  const contentOf = (body?: Body) => {
    const text = bodies.get(fileOf(body) ?? '')?.toString() ?? body?.text ?? '';
    return body?.mimeType?.includes('urlencoded') ? Object.fromEntries(new URLSearchParams(text)) : parsed(text);
  };
  return entries.map(({ request: { method = 'GET', url = '', postData } = {}, response }) => ({
    method,
    route: routeOf(url),
    status: response?.status ?? 0,
    request: fieldsOf(contentOf(postData), '', fieldsOf(Object.fromEntries(new URL(url).searchParams))),
    response: fieldsOf(contentOf(response?.content)),
  }));
}

/** Undefined without a trace that can be read. */
export async function exchangesOf(attempt: Attempt | undefined): Promise<Exchange[] | undefined> {
  const zip = await attempt?.attachments.find(({ name }) => name === 'trace')?.read();
  return zip && exchangesIn(zip).catch(() => undefined);
}
