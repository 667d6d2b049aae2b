import type { Trace } from '../domain/capture.ts';
import { isSecretField, MASK } from '../redaction/redact.ts';
import { type DomNode, lastMarkup, passwordsIn } from './dom.ts';
import { type HarEntry, latestOf, MOST_REQUESTS, textOf, toRequests } from './trace-requests.ts';
import { openTraceZip } from './trace-zip.ts';

const [NEWLINE, OPENING_BRACE, CLOSING_BRACE] = [0x0a, 0x7b, 0x7d];
const LARGEST_EVENT = 12 * 1024 * 1024;
const MOST_SNAPSHOT_BYTES = 16 * 1024 * 1024;
const LONGEST_MESSAGE = 6_000;
const MOST_MESSAGES = 30;
const MOST_INPUTS = 200;
const LONGEST_VALUE = 200;
const LONGEST_URL = 2_000;
const ACTIONS =
  /^(goto|reload|goBack|click|dblclick|tap|fill|type|press|check|uncheck|selectOption|setInputFiles|dragAndDrop|fetch)$/;

// The format is internal to Playwright and changes between versions, so every field is optional.
type Event = {
  type?: string;
  callId?: string;
  message?: string;
  error?: unknown;
  class?: string;
  method?: string;
  startTime?: number;
  messageType?: string;
  text?: string;
  params?: {
    selector?: unknown;
    value?: unknown;
    text?: unknown;
    error?: { value?: unknown; error?: { name?: string; message?: string; stack?: string } };
  };
  snapshot?: HarEntry & { frameId?: string; frameUrl?: string; isMainFrame?: boolean; html?: DomNode };
};

const eventOn = (line: Buffer) => JSON.parse(line.toString()) as Event;

/** Lines stay bytes, outside the heap, since a parsed event takes ten times the room. */
function* linesIn(files: Iterable<Buffer>): Generator<Buffer> {
  for (const bytes of files) {
    for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(NEWLINE, start);
      if (end < 0) end = bytes.length;
      if (end - start > LARGEST_EVENT) throw new RangeError('An event of the trace is too large to read.');
      // A worker that is killed leaves its last line unfinished.
      if (bytes[start] === OPENING_BRACE && bytes[end - 1] === CLOSING_BRACE) yield bytes.subarray(start, end);
    }
  }
}

/** Only the snapshots that the last one refers to are parsed again, for as long as there is room. */
function markupOf(snapshots: readonly Buffer[]): string {
  let room = MOST_SNAPSHOT_BYTES;
  return lastMarkup(snapshots.length, (index) => {
    const line = snapshots[index];
    if (!line || line.length > room) return undefined;
    room -= line.length;
    return eventOn(line).snapshot?.html;
  });
}

export type TraceReading = Readonly<{ trace: Trace; typedSecrets: readonly string[] }>;

/** Throws when the bytes are no trace, or unpack to more than the limit. */
export async function readTrace(zip: Uint8Array): Promise<TraceReading> {
  const unpack = await openTraceZip(zip);
  const logs = await unpack((name) => /\.(trace|network)$/.test(name));
  let entries: HarEntry[] = [];
  const actionTimes: number[] = [];
  const consoleErrors = new Set<string>();
  const pageErrors = new Set<string>();
  const inputs: string[] = [];
  const typedBy = new Map<string | undefined, string>();
  const typedSecrets = new Set<string>();
  const shownPasswords = new Set<string>();
  const unfinished = new Map<string | undefined, Set<string>>();
  const frames = new Map<string, Buffer[]>();
  let page: { url?: string; snapshots: Buffer[] } | undefined;

  let isEmpty = true;
  for (const line of linesIn(logs.values())) {
    const event = eventOn(line);
    const { type, snapshot, params } = event;
    isEmpty = false;
    if (entries.length > 2 * MOST_REQUESTS) entries = latestOf(entries);
    if (unfinished.size > MOST_INPUTS) unfinished.delete(unfinished.keys().next().value);
    if (type === 'log') {
      const message = String(event.message).trim().slice(0, 300);
      unfinished.get(event.callId)?.add(message);
      const typed = typedBy.get(event.callId);
      if (typed && message.includes('resolved to <') && isSecretField(message)) typedSecrets.add(typed);
    } else if (type === 'after' && !event.error) unfinished.delete(event.callId);
    else if (type === 'resource-snapshot' && snapshot) entries.push(snapshot);
    else if (type === 'console' && event.messageType === 'error')
      consoleErrors.add(String(event.text).slice(0, LONGEST_MESSAGE));
    else if (event.method === 'pageError') {
      const { name = 'Error', message = String(params?.error?.value), stack = '' } = params?.error?.error ?? {};
      pageErrors.add((stack.includes(message) ? stack : `${name}: ${message}\n${stack}`).slice(0, LONGEST_MESSAGE));
    } else if (type === 'before' && event.class !== 'Test' && ACTIONS.test(event.method ?? '')) {
      unfinished.set(event.callId, new Set([`action.${event.method}: Test timeout exceeded.\nCall log:`]));
      actionTimes.push(event.startTime ?? 0);
      if (typeof params?.value === 'string') inputs.push(params.value);
      const typed = params?.value ?? params?.text;
      if (typeof typed !== 'string') continue;
      typedBy.set(event.callId, typed);
      if (isSecretField(String(params?.selector))) typedSecrets.add(typed);
    } else if (type === 'frame-snapshot' && snapshot?.isMainFrame && snapshot.html) {
      const snapshots = frames.get(snapshot.frameId ?? '') ?? [];
      snapshots.push(line);
      for (const password of passwordsIn(snapshot.html)) shownPasswords.add(password);
      frames.set(snapshot.frameId ?? '', snapshots);
      page = { url: snapshot.frameUrl, snapshots };
    }
  }
  if (isEmpty) throw new RangeError('The trace holds no event.');
  // A field that is typed key by key shows every prefix of its value.
  const shown = [...shownPasswords].slice(-MOST_INPUTS);
  for (const value of shown)
    if (!shown.some((other) => other !== value && other.startsWith(value))) typedSecrets.add(value);
  const trace = {
    requests: await toRequests(unpack, entries, actionTimes),
    consoleErrors: [...consoleErrors].slice(-MOST_MESSAGES),
    pageErrors: [...pageErrors].slice(-MOST_MESSAGES),
    inputs: inputs
      .slice(-MOST_INPUTS)
      .map((value) => (typedSecrets.has(value) || shownPasswords.has(value) ? MASK : value.slice(0, LONGEST_VALUE))),
    pending: [...([...unfinished.values()].at(-1) ?? [])].slice(0, MOST_MESSAGES).join('\n  - ') || undefined,
    url: textOf(page?.url, LONGEST_URL),
    dom: page && markupOf(page.snapshots),
  };
  // A copy, since a slice of a string keeps all of that string in memory.
  return structuredClone({ trace, typedSecrets: [...typedSecrets].slice(-MOST_INPUTS) });
}
