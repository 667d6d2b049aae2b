import { setFlagsFromString } from 'node:v8';

const EVERY_VERSION = [
  // Nearly every pattern runs twice, and V8 would compile it for each time.
  '--regexp-tier-up-ticks=0',
  // The young generation reaches its full size in one step, which spares copying what is in it.
  '--semi-space-growth-factor=16',
];
const BY_CALLS = '--invocation-count-for-maglev=4000 --invocation-count-for-turbofan=30000';

/** By V8's major version. It complains of a flag that it lacks, so a version that is not here is left as it is. */
const LATER_OPTIMIZING: Readonly<Record<number, string>> = {
  11: '--interrupt-budget=1000000',
  12: BY_CALLS,
  13: BY_CALLS,
  14: BY_CALLS,
};

/**
 * V8's defaults suit a server, and a triage ends before most optimized code has paid for itself. Only thresholds are
 * moved: switching a compiler on in a running process can crash it. Those of Node's own modules that load afterwards
 * cannot use their compiled code, so load them first.
 */
export function tuneForShortRun(): void {
  const own = LATER_OPTIMIZING[Number.parseInt(process.versions.v8, 10)];
  if (own) setFlagsFromString([...EVERY_VERSION, own].join(' '));
}
