// In characters. The document's schema promises these.
export const LONGEST_SUMMARY = 280;
export const LONGEST_ROOT_CAUSE = 800;
/** Of a cause's error. */
export const LONGEST_MESSAGE = 2_000;

// In hunks.
export const MOST_SUSPECTS = 5;
export const MOST_LEADS = 3;
