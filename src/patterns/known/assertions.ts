import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

/** Assertions on a page or on an element that was found. */
export const pageAssertions: readonly Pattern[] = [
  {
    id: 'snapshot-missing',
    category: 'assertion',
    match: /snapshot doesn't exist at|is missing in snapshots|New snapshot was not written/,
    title: 'a reference snapshot is missing',
    rootCause: 'There is no stored snapshot for this test, browser and platform.',
    suggestions: ['Run the test with `--update-snapshots` on the same system as CI, and commit the result.'],
    links: docs('test-snapshots#generating-screenshots'),
  },
  {
    id: 'screenshot-unstable',
    category: 'assertion',
    match: /Failed to take two consecutive stable screenshots|Timeout \d+ms exceeded while generating screenshot/,
    title: 'the page never holds still for a screenshot',
    rootCause: 'The page kept changing, so no two screenshots in a row were equal.',
    suggestions: ['Hide what moves with `mask` or `stylePath`.'],
    links: docs('test-snapshots#options'),
  },
  {
    id: 'screenshot-mismatch',
    category: 'assertion',
    match:
      /Screenshot comparison failed|pixels \(ratio [\d.]+ of all image pixels\) are different|Expected an image \d+px by \d+px|expect\(\w+\)\.toHaveScreenshot/,
    title: 'a screenshot differs',
    rootCause: 'The page does not look like the stored screenshot.',
    suggestions: ['Open the image diff in the report. If the new look is intended, run with `--update-snapshots`.'],
    links: docs('test-snapshots#updating-screenshots'),
  },
  {
    id: 'snapshot-mismatch',
    category: 'assertion',
    match: /\.toMatch(?:Aria|Inline|File)?Snapshot\b|Snapshot comparison failed|Snapshot `[^\n]{1,300}` mismatched/,
    title: 'a snapshot differs',
    rootCause: 'The result does not equal the stored snapshot.',
    suggestions: ['Read the difference. If it is intended, update the snapshot.'],
    links: docs('aria-snapshots', 'test-snapshots'),
  },
  {
    id: 'text-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveText|toContainText)\b/,
    title: 'an element has other text',
    rootCause: 'The element was found, but its text is not what the test expects.',
    suggestions: ['If the new text is intended, update the test. Otherwise follow the value back to where it is made.'],
    links: docs('api/class-locatorassertions#locator-assertions-to-have-text'),
  },
  {
    id: 'visibility-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toBeVisible|toBeHidden|toBeInViewport|toBeAttached)\b/,
    title: 'an element is shown or hidden wrongly',
    rootCause: 'The element is visible where the test expects it hidden, or the reverse.',
    suggestions: ['Check the condition that shows the element, and the step before the assertion.'],
    links: docs('api/class-locatorassertions#locator-assertions-to-be-visible'),
  },
  {
    id: 'count-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveCount)\b/,
    title: 'the number of elements differs',
    rootCause: 'The locator matches more or fewer elements than the test expects.',
    suggestions: ['Check the data behind the list, and whether another test changes it.'],
    links: docs('api/class-locatorassertions#locator-assertions-to-have-count'),
  },
  {
    id: 'attribute-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHave(?:Attribute|Class|CSS|Id|JSProperty|Role|Accessible\w+)|toContainClass)\b/,
    title: 'an element has another attribute',
    rootCause: 'The element was found, but an attribute, class or style is not what the test expects.',
    suggestions: ['If the new markup is intended, update the test.'],
    links: docs('api/class-locatorassertions#locator-assertions-to-have-attribute'),
  },
  {
    id: 'control-state-mismatch',
    category: 'assertion',
    match:
      /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveValues?|toBe(?:Checked|Enabled|Disabled|Editable|Focused|Empty))\b/,
    title: 'a control is in another state',
    rootCause: 'The control was found, but its value or state is not what the test expects.',
    suggestions: ['Check the step that should have changed the control.'],
    links: docs('test-assertions#auto-retrying-assertions'),
  },
  {
    id: 'url-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveURL)\b/,
    title: 'the page is at another address',
    rootCause: 'The browser did not reach the address that the test expects.',
    suggestions: ['Check the action that should navigate, and any redirect or error on the page.'],
    links: docs('api/class-pageassertions#page-assertions-to-have-url'),
  },
  {
    id: 'title-mismatch',
    category: 'assertion',
    match: /(?:expect\(\w+\)\.(?:not\.)?|expect\.|Expect "(?:soft )?(?:not )?)(?:toHaveTitle)\b/,
    title: 'the page has another title',
    rootCause: 'The title of the page is not what the test expects.',
    suggestions: ['Check that the right page loaded. If the new title is intended, update the test.'],
    links: docs('api/class-pageassertions#page-assertions-to-have-title'),
  },
];

/** Assertions on values, with no message from their author. */
export const bareAssertions: readonly Pattern[] = [
  {
    id: 'mock-calls-mismatch',
    category: 'assertion',
    match:
      /expect\([\w.()]{1,40}\)\.(?:not\.)?to(?:HaveBeen\w{0,4}|Be)Called|expected "[^"\n]{1,100}" to (?:not )?(?:be|have been) called/,
    title: 'a mock was called differently',
    rootCause: 'A mocked function was not called as the test expects.',
    suggestions: ['Compare the recorded calls with the expected ones.'],
    links: docs('test-assertions'),
  },
  {
    id: 'value-mismatch',
    category: 'assertion',
    match:
      /^(?:\w{0,20}Error: )?(?:expect\(received\)\.|expected [^\n]{1,300} to (?:not |deeply |strictly )?(?:be|equal|have|include|contain|match|throw)\b)/,
    title: 'a value differs',
    rootCause: 'A value is not what the test expects.',
    suggestions: ['If the new value is intended, update the test. Otherwise follow it back to where it is made.'],
    links: docs('test-assertions#non-retrying-assertions'),
  },
];

/** An author's message on an assertion may name a better cause, so these come after the patterns for such words. */
export const otherAssertions: readonly Pattern[] = [
  {
    id: 'assertion-failed',
    category: 'assertion',
    match: /\bexpect\(\w+\)\.|\bAssertionError\b|ERR_ASSERTION|Expected values to be (?:strictly|loosely)/,
    title: 'an assertion failed',
    rootCause: 'A check in the test did not hold.',
    suggestions: ['Compare the expected and the received value in the error.'],
    links: docs('test-assertions'),
  },
];
