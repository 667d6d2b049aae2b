/** Rises when a later release needs to tell its own comments' layout from this one's. */
const FORMAT_VERSION = 1;
const MARKER = /^<!-- faultline:v\d+ tag=(\S*) (?:run=(\d+) )?/;

/** A comment's hidden first line. */
export const markerFor = (tag: string, runId: number): string =>
  `<!-- faultline:v${FORMAT_VERSION} tag=${encodeURIComponent(tag)} run=${runId} -->`;

/** Of any format version, so that an upgrade rewrites the old comment instead of adding one. */
export const hasMarker = (body: string, tag: string): boolean => MARKER.exec(body)?.[1] === encodeURIComponent(tag);

export const runIdIn = (body: string): number => Number(MARKER.exec(body)?.[2] ?? 0);
