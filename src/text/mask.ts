// What differs between two runs of one failure. Every quantifier is bounded, so a huge line stays linear.
const UUIDS_AND_TIMES = [
  String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b`,
  String.raw`\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?Z?)?`,
  String.raw`\b\d\d?:\d\d:\d\d(?:\.\d{1,9})?`,
  String.raw`\b\d{1,9}(?:\.\d{1,9})? ?(?:ms|s)\b`,
];
const HEX = String.raw`(?<![a-z\d])(?=[a-f]{0,63}\d)[\da-f]{6,64}(?![a-z\d])`;
const MIXED = String.raw`(?<![a-z\d])(?=[a-z\d]{6})[a-z]{0,20}\d{1,20}[a-z]{1,20}\d[a-z\d]{0,40}`;
const VOLATILE = new RegExp([...UUIDS_AND_TIMES, HEX, MIXED, String.raw`\d{4,20}`].join('|'), 'gi');
const IDS_AND_TIMES = new RegExp(
  [
    ...UUIDS_AND_TIMES,
    String.raw`\b\d\d?:\d\d\b`,
    String.raw`\b\d{1,9}(?:\.\d{1,9})? (?:milli)?seconds\b`,
    String.raw`\b\d{1,3}(?:\.\d{1,3}){3}(?::\d{1,5})?`,
    String.raw`(?=\d{0,63}[a-f])${HEX}`,
    MIXED,
  ].join('|'),
  'gi',
);
const TEMPORARY_NAME = /(mkdtemp '[^']{0,300}?|\/tmp\/[\w.-]{0,80}?)\w{6}(?=['/\s]|$)/g;

/** Replaces ids, times and ports. Small numbers stay: a total of 17 is another failure than a total of 18. */
export const maskVolatile = (text: string): string => text.replace(TEMPORARY_NAME, '$1#').replace(VOLATILE, '#');

/** Like `maskVolatile`, but leaves every plain number, however long. */
export const maskIdsAndTimes = (text: string): string =>
  text.replace(TEMPORARY_NAME, '$1#').replace(IDS_AND_TIMES, '#');

/** The free-standing numbers that `maskVolatile` leaves. Digits that are part of a name (`h2`, `v1`) stay. */
export const maskSmallNumbers = (text: string): string => text.replace(/(?<![a-z\d])\d[\d,.]{0,20}(?<![,.])/gi, '#');

export const maskNumbers = (text: string): string => maskSmallNumbers(maskVolatile(text));
