import type { Run } from '../model/run.ts';
import type { Shard } from './report.ts';

const MAX_LISTED = 10;

/** Suites that are split in different numbers of shards are counted apart and added up. */
export function countShards(seen: readonly Shard[]): Pick<Run, 'shards' | 'gaps'> {
  if (seen.length === 0) return { gaps: [] };
  const shards = { found: 0, total: 0 };
  const gaps: string[] = [];
  for (const total of [...new Set(seen.map((shard) => shard.total))].sort((a, b) => a - b)) {
    const found = new Set(seen.filter((shard) => shard.total === total).map((shard) => shard.current));
    const missing = Array.from({ length: total }, (_, index) => index + 1).filter((number) => !found.has(number));
    shards.found += found.size;
    shards.total += total;
    if (missing.length > 0) gaps.push(describeMissing(missing, total));
  }
  return { shards, gaps };
}

function describeMissing(missing: readonly number[], total: number): string {
  if (missing.length === 1) return `Shard ${missing[0]} of ${total} is missing.`;
  if (missing.length > MAX_LISTED) return `${missing.length} of ${total} shards are missing.`;
  return `Shards ${missing.slice(0, -1).join(', ')} and ${missing.at(-1)} of ${total} are missing.`;
}
