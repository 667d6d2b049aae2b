import { Message } from '../messages/message.ts';
import { memoize } from '../text/collections.ts';
import { stripAnsi } from '../text/text.ts';
import { redact } from './redact.ts';
import type { Redacted } from './redacted.ts';

/** A copy of plain data with every string changed, but for those under the keys in `except`. */
export function mapTexts<T>(value: T, change: (text: string) => string, except?: ReadonlySet<string>): T {
  if (typeof value === 'string') return (value && change(value)) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, except)) as T;
  if (value instanceof Message) return new Message(value.section, value.entry, mapTexts(value.args, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const copy = { ...value };
  for (const key in copy) if (!except?.has(key)) copy[key] = mapTexts(copy[key], change, except);
  return copy;
}

/** Escape sequences go first: one between a name and its value, or inside the value, would hide a secret from the rules. */
export const redactText = (text: string, secrets: readonly string[]): Redacted => redact(stripAnsi(text), secrets);

export function redactDeep<T>(value: T, secrets: readonly string[], except?: ReadonlySet<string>): Redacted<T> {
  // Lists of tests and of requests repeat most of their texts.
  const redacted = memoize((text: string) => redactText(text, secrets));
  return mapTexts(value, redacted, except) as Redacted<T>;
}
