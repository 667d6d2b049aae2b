import { docs, type KnownError } from './known-error.ts';

/** Assertions on a page or on an element that was found. */
export const pageAssertions: readonly KnownError[] = [
  {
    id: 'snapshot-missing',
    category: 'assertion',
    match: /snapshot doesn't exist at|is missing in snapshots|New snapshot was not written/,
    links: docs('test-snapshots#generating-screenshots'),
  },
  {
    id: 'screenshot-unstable',
    category: 'assertion',
    match: /Failed to take two consecutive stable screenshots|Timeout \d+ms exceeded while generating screenshot/,
    links: docs('test-snapshots#options'),
  },
  {
    id: 'screenshot-mismatch',
    category: 'assertion',
    match:
      /Screenshot comparison failed|pixels \(ratio [\d.]+ of all image pixels\) are different|Expected an image \d+px by \d+px|expect\(\w+\)\.toHaveScreenshot/,
    links: docs('test-snapshots#updating-screenshots'),
  },
  {
    id: 'snapshot-mismatch',
    category: 'assertion',
    match: /\.toMatch(?:Aria|Inline|File)?Snapshot\b|Snapshot comparison failed|Snapshot `[^\n]{1,300}` mismatched/,
    links: docs('aria-snapshots', 'test-snapshots'),
  },
  {
    id: 'text-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveText|toContainText)\b/,
    links: docs('api/class-locatorassertions#locator-assertions-to-have-text'),
  },
  {
    id: 'visibility-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toBeVisible|toBeHidden|toBeInViewport|toBeAttached)\b/,
    links: docs('api/class-locatorassertions#locator-assertions-to-be-visible'),
  },
  {
    id: 'count-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveCount)\b/,
    links: docs('api/class-locatorassertions#locator-assertions-to-have-count'),
  },
  {
    id: 'attribute-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHave(?:Attribute|Class|CSS|Id|JSProperty|Role|Accessible\w+)|toContainClass)\b/,
    links: docs('api/class-locatorassertions#locator-assertions-to-have-attribute'),
  },
  {
    id: 'control-state-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveValues?|toBe(?:Checked|Enabled|Disabled|Editable|Focused|Empty))\b/,
    links: docs('test-assertions#auto-retrying-assertions'),
  },
  {
    id: 'url-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveURL)\b/,
    links: docs('api/class-pageassertions#page-assertions-to-have-url'),
  },
  {
    id: 'title-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveTitle)\b/,
    links: docs('api/class-pageassertions#page-assertions-to-have-title'),
  },
];

/** Assertions on values, with no message from their author. */
export const bareAssertions: readonly KnownError[] = [
  {
    id: 'mock-calls-mismatch',
    category: 'assertion',
    match:
      /expect\([\w.()]{1,40}\)\.(?:not\.)?to(?:HaveBeen\w{0,4}|Be)Called|expected "[^"\n]{1,100}" to (?:not )?(?:be|have been) called/,
    links: docs('test-assertions'),
  },
  {
    id: 'value-mismatch',
    category: 'assertion',
    match:
      /^(?:\w{0,20}Error: )?(?:expect\(received\)\.|expected [^\n]{1,300} to (?:not |deeply |strictly )?(?:be|equal|have|include|contain|match|throw)\b)/,
    links: docs('test-assertions#non-retrying-assertions'),
  },
];

/** An author's message on an assertion may name a better cause, so these come after the patterns for such words. */
export const otherAssertions: readonly KnownError[] = [
  {
    id: 'assertion-failed',
    category: 'assertion',
    match: /\bexpect\(\w+\)\.|\bAssertionError\b|ERR_ASSERTION|Expected values to be (?:strictly|loosely)/,
    links: docs('test-assertions'),
  },
];
