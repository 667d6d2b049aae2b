import type { Place } from './run.ts';

/**
 * For frames in scripts that a build wrote, their places in the source. A frame is left out if no map of its script is
 * found, and is `undefined` if its script has a map that leads to a library or to nothing.
 */
export type SourceMaps = (frames: readonly Place[]) => Promise<ReadonlyMap<Place, Place | undefined>>;
