// Takes off what runners, containers and loggers put around a program's own words.

import type { Span } from '../domain/server-output.ts';
import { stripAnsi } from '../text/text.ts';

export const LONGEST_LINE = 1_000;
/** A structured logger's line holds a whole stack. */
export const LONGEST_RECORD = 32_000;

export type Line = Readonly<{ text: string; time?: Span }>;

const TIME = String.raw`(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d{1,9}))?(Z| ?[+-]\d\d:?\d\d)?`;
const LEADING_TIME = new RegExp(String.raw`^\ufeff?\[?${TIME}\]?:? ?`);
const EARLY_TIME = new RegExp(`^.{0,30}?${TIME}`);
const LEVELS = 'error|err|warn|warning|fatal|critical|info|debug|cause';
const LABELS = [
  // Playwright's `[WebServer]`, and concurrently's `[api]`.
  String.raw`\[(?!(?:${LEVELS})\])[\w @/.-]{1,40}\](?: |$)`,
  // Compose's `api-1  | `. A code frame's `12 | ` starts with no letter.
  String.raw`[a-z][\w.-]{0,60} {1,30}\|(?: |$)`,
  // Turborepo's `web:build: `, pnpm's `apps/web build: `, and Docker's `#12 3.45 `.
  String.raw`[\w@/.-]{1,60}:(?:build|dev|start|serve|preview|typecheck)[\w:-]{0,30}:(?: |$)`,
  String.raw`[\w.-]{1,40}/[\w./-]{1,60} [a-z][\w:-]{0,30}:(?: |$)`,
  String.raw`#\d{1,3} \d{1,5}\.\d{1,3}(?: |$)`,
];
const LABEL = new RegExp(`^(?:${LABELS.join('|')})`, 'i');
const MOST_PREFIXES = 5;

/** A time with no zone is taken for UTC, as CI machines have it. One in whole seconds may be any moment of that second. */
function timeOf([, year, month, day, clock, fraction, zone = 'Z']: RegExpExecArray): Span | undefined {
  const millis = (fraction ?? '').padEnd(3, '0').slice(0, 3);
  const offset = zone.trim().replace(/(\d\d)(\d\d)/, '$1:$2');
  const start = Date.parse(`${year}-${month}-${day}T${clock}.${millis}${offset}`);
  return Number.isNaN(start) ? undefined : { start, end: fraction ? start : start + 999 };
}

type Fields = Readonly<Record<string, unknown>>;
const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const firstText = (...values: unknown[]) => values.find((value): value is string => typeof value === 'string');

function parsed(text: string): Fields | undefined {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const PINO_ERROR = 50;

/** A line of pino, bunyan, winston, structlog and their like, as the lines that a plain logger would print. */
function linesOfRecord(record: Fields, outerTime: Span | undefined): Line[] {
  const level = record.level ?? record.levelname ?? record.severity ?? 'error';
  const isError = typeof level === 'number' ? level >= PINO_ERROR : /^(err|fatal|crit)/i.test(firstText(level) ?? '');
  const error = fieldsOf(record.err ?? record.error);
  const stack = firstText(error.stack, record.stack, record.exc_info, record.exception, record.stack_trace);
  const stated = record.time ?? record.timestamp ?? record['@timestamp'];
  const written = typeof stated === 'string' ? EARLY_TIME.exec(stated) : null;
  const time = typeof stated === 'number' ? { start: stated, end: stated } : (written && timeOf(written)) || outerTime;
  const texts = isError && stack ? stack.split('\n') : ['(record)'];
  return texts.map((text) => ({ text: text.slice(0, LONGEST_LINE).trimEnd(), time }));
}

/** The innermost time counts, since `docker compose logs` is often printed long after the fact. */
export function linesIn(raw: string): Line[] {
  let text = stripAnsi(raw.slice(0, LONGEST_RECORD)).trimEnd();
  let time: Span | undefined;
  for (let count = 0; count < MOST_PREFIXES; count++) {
    const stamp = LEADING_TIME.exec(text);
    const prefix = stamp ?? LABEL.exec(text);
    if (!prefix) break;
    if (stamp) time = timeOf(stamp) ?? time;
    text = text.slice(prefix[0].length);
  }
  const record = text.startsWith('{"') ? parsed(text) : undefined;
  if (record) return linesOfRecord(record, time);
  const stamp = EARLY_TIME.exec(text);
  return [{ text: text.slice(0, LONGEST_LINE), time: (stamp && timeOf(stamp)) ?? time }];
}
