import { redact } from '../core/model/redact.ts';

/** A copy of plain data with every string redacted. */
export function redactDeep<T>(value: T, secrets: readonly string[]): T {
  if (typeof value === 'string') return (value && redact(value, secrets)) as T;
  if (Array.isArray(value)) return value.map((item) => redactDeep(item, secrets)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = redactDeep(copy[key], secrets);
  return copy;
}
