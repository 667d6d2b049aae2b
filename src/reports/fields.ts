// Reports are untrusted JSON, and a schema check would cost more than parsing them. These read one field each and
// give an empty value for one of the wrong type.

export type Fields = Readonly<Record<string, unknown>>;

/** Shared, since most tests have no labels and no attempts. */
export const NONE: readonly never[] = Object.freeze([]);
const NO_FIELDS: Fields = Object.freeze({});

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NONE);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const numberOf = (value: unknown): number => (Number.isFinite(value) ? (value as number) : 0);

/** XML has numbers as text, and so has JSON that went through some converters. */
export function positiveOf(value: unknown): number | undefined {
  const number = typeof value === 'string' ? Number(value) : numberOf(value);
  return Number.isSafeInteger(number) && number > 0 ? number : undefined;
}

export function pathOf(value: unknown): string {
  const path = textOf(value);
  return path.includes('\\') ? path.replaceAll('\\', '/') : path;
}

/** `start` is ISO text or milliseconds. */
export function timeOf(start: unknown, duration: unknown): { start: number; end: number } | undefined {
  const at = typeof start === 'string' ? Date.parse(start) : numberOf(start);
  return at > 0 ? { start: at, end: at + numberOf(duration) } : undefined;
}

/** Those of `names` that hold a count. XML has them as text. */
export const countersOf = (fields: Fields, names: readonly string[]): Record<string, number> =>
  Object.fromEntries(
    names.flatMap((name) => {
      const value = fields[name];
      return typeof value !== 'object' && /^\d{1,15}$/.test(String(value)) ? [[name, Number(value)]] : [];
    }),
  );
