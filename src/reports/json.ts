import type { ReportFile } from '../domain/report-file.ts';
import { say } from '../messages/message.ts';
import { clip } from '../text/text.ts';
import { cutOff, damaged } from './errors.ts';
import { type Fields, fieldsOf } from './fields.ts';
import { parsedSize } from './heap-size.ts';
import type { Input } from './report.ts';

/** The JSON object that holds the marker. A report taken from standard output has other output around it. */
export function parseJson({ file, text, markerAt, warn }: Input): Fields {
  file.checkRoom?.(parsedSize(text));
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    // Mended below; a clean file never pays for the scan.
  }
  const start = startOfObject(text, markerAt);
  if (start < 0) return {};
  const end = endOfObject(text, start);
  const report = parseOrExplain(file.name, text.slice(start, end), end === undefined);
  const after = text.slice(end);
  // Skipping a second report would hide its failures.
  if (/"(?:suites|testResults)"\s*:\s*\[/.test(after)) throw damaged(file.name, say.reports.severalReports);
  if (text.slice(0, start).trim()) warn(say.reports.textBefore(file.name));
  if (after.trim()) warn(say.reports.textAfter(file.name));
  return report;
}

/** One part of a report, in UTF-8. Throws what `decoder` or `JSON.parse` throws, or a UserError when it does not fit. */
export function parsePart(file: ReportFile, bytes: Uint8Array, decoder = new TextDecoder()): unknown {
  // The most that it can take. A closer estimate would cost as much as parsing it.
  file.checkRoom?.(2 * bytes.length);
  const text = decoder.decode(bytes);
  file.checkRoom?.(parsedSize(text));
  return JSON.parse(text);
}

function parseOrExplain(name: string, json: string, unclosed: boolean): Fields {
  try {
    return fieldsOf(JSON.parse(json));
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? Number.POSITIVE_INFINITY);
    if (unclosed && position >= json.trimEnd().length - 1) throw cutOff(name);
    // The rest of the message quotes the file, which may hold a secret.
    const cause = clip(message.split(/, (?:\.\.\.)?"/, 1)[0] ?? '', 120);
    throw damaged(name, say.reports.invalidJson(cause));
  }
}

/** Banners hold braces too. The report's own comes just before the marker, or on its line, or starts a line. */
function startOfObject(text: string, markerAt: number): number {
  const before = text.slice(0, markerAt).trimEnd();
  if (text.startsWith('"config"', markerAt) && before.endsWith('{')) return before.length - 1;
  const lineStart = text.lastIndexOf('\n', markerAt) + 1;
  const onLine = text.slice(lineStart, markerAt + 1).search(/\{\s*"/);
  if (onLine >= 0) return lineStart + onLine;
  const above = text.lastIndexOf('\n{', markerAt);
  return above >= 0 ? above + 1 : text.slice(0, markerAt + 1).search(/\{\s*"/);
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}
