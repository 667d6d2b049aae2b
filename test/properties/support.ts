import type { ReportFile } from '../../src/domain/report-file.ts';

export const SEED = 20_250_101;

export function inMemory(content: string | Uint8Array, index = 0): ReportFile {
  const bytes = Buffer.from(content);
  const name = `report-${index}`;
  return {
    name,
    source: name,
    origin: 'named',
    head: async (length) => bytes.subarray(0, length),
    bytes: async () => bytes,
    beside: async () => undefined,
  };
}

/** Every place in a JSON value, as its parent and its key. */
export const slotsOf = (value) =>
  typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]) : [];
