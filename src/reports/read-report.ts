import type { ReportFile } from '../domain/report-file.ts';
import { UserError } from '../domain/user-error.ts';
import { type Message, say } from '../messages/message.ts';
import { type Decoded, decode, decodeText } from './decode.ts';
import { cutOff, empty } from './errors.ts';
import { recognise } from './formats.ts';
import { textSize } from './heap-size.ts';
import { jobIdOf } from './jobs.ts';
import type { Format, LoadedReport, Report } from './report.ts';

const HEAD_BYTES = 64 * 1024;
const NAMED_LIKE_A_REPORT = /(?:report|result|junit|shard|blob|digest)[^/]*\.(?:jsonl?|xml|html?)$|index\.html$/i;

/** Undefined for a file that was only found and is no report. Throws a UserError for one that should be and is not. */
export async function readReport(file: ReportFile): Promise<LoadedReport[] | undefined> {
  const headBytes = await file.head(HEAD_BYTES);
  const head = decodeText(headBytes);
  const early = recognise(head);
  const mayBeReport = file.origin === 'named' || NAMED_LIKE_A_REPORT.test(file.name);
  if (!early && !mayBeReport) return undefined;

  const content = await contentOf(file, early?.format);
  if (Array.isArray(content)) return content;
  const { text, doubt } = content;
  // Test output before the report can be longer than the head.
  const match = early && text.startsWith(head.slice(0, early.markerAt)) ? early : recognise(text);
  if (!match) return refuse(file, text);

  const warnings = doubt ? [say.reports[doubt](file.name)] : [];
  const warn = (warning: Message) => void warnings.push(warning);
  const reports = match.format.read({ file, text, markerAt: match.markerAt, warn });
  if (!reports) return refuse(file, text);
  return [reports].flat().map((report) => loaded(report, file, match.format, warnings));
}

const loaded = (report: Report, file: ReportFile, format: Format, warnings: readonly Message[]): LoadedReport => ({
  ...report,
  name: file.name,
  source: file.source,
  job: jobIdOf(file, report.path),
  richness: report.richness ?? format.richness,
  warnings: [...warnings, ...(report.warnings ?? [])],
});

/** The report if its format can read the bytes, or else the text. Apart, so that the bytes are freed before that is parsed. */
async function contentOf(file: ReportFile, format: Format | undefined): Promise<LoadedReport[] | Decoded> {
  const bytes = await file.bytes();
  const report = format?.readBytes?.(file, bytes);
  if (format && report) return [loaded(report, file, format, [])];
  file.checkRoom?.(textSize(bytes));
  return decode(bytes);
}

function refuse(file: ReportFile, text: string): undefined {
  const content = text.trim();
  if (file.origin === 'named') throw unwritten(file.name, content) ?? notAReport(file.name, content);
  const error = NAMED_LIKE_A_REPORT.test(file.name) && unwritten(file.name, content);
  if (error) throw error;
  return undefined;
}

/** A report can be cut off before its marker. */
function unwritten(name: string, content: string): UserError | undefined {
  if (!/[^\0]/.test(content)) return empty(name);
  if (content.length > 1000) return undefined;
  const openJson = content.startsWith('{') && !content.endsWith('}');
  const openMarkup = content.startsWith('<') && (!content.endsWith('>') || !/<\/|\/>/.test(content));
  return openJson || openMarkup ? cutOff(name) : undefined;
}

const notAReport = (name: string, content: string): UserError =>
  new UserError(say.reports.notAReport(name, kindOf(content.slice(0, 1000))), say.reports.passKnownFormat);

function kindOf(start: string) {
  if (/^[[{]/.test(start)) return 'json';
  if (/<!doctype html|<html/i.test(start)) return 'html';
  if (start.startsWith('<')) return 'xml';
  return start.includes('\0') ? 'binary' : 'text';
}
