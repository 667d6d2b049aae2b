// What is wrong with a report, or missing from a run. `name` is the path of a file, folder or zip.
import { plural } from '../../text/text.ts';

type Content = 'json' | 'html' | 'xml' | 'binary' | 'text';
/** `label` is the quoted project or package. `inPart`: some jobs of a matrix did run the shard. */
type MissingShards = [label: string | undefined, inPart: boolean];

const CONTENTS: Record<Content, string> = {
  json: 'JSON',
  html: 'HTML',
  xml: 'XML',
  binary: 'binary data',
  text: 'text',
};

const where = (...[label, inPart]: MissingShards) => (label ? ` for ${label}` : inPart ? ' in part of the matrix' : '');

const gaps = {
  interrupted: 'The run was interrupted.',
  stoppedEarly: (tests: number) => `The run stopped early: ${plural(tests, 'test')} did not finish or did not start.`,
  projectFailed: (project: string, tests: number, isInferred: boolean) =>
    `The project ${project} failed, and ${plural(tests, 'test')} that ${isInferred ? 'probably ' : ''}depended on it did not run.`,
  shardsMissing: (numbers: readonly number[], total: number, ...place: MissingShards) =>
    numbers.length === 1
      ? `Shard ${numbers[0]} of ${total} is missing${where(...place)}.`
      : `Shards ${numbers.slice(0, -1).join(', ')} and ${numbers.at(-1)} of ${total} are missing${where(...place)}.`,
  manyShardsMissing: (count: number, total: number, ...place: MissingShards) =>
    `${count} of ${total} shards are missing${where(...place)}.`,
  unexplainedFailure: (name: string) =>
    `"${name}" says that the run failed, but names no failure. The job's log has the cause.`,
  failuresLost: (name: string, stated: number, listed: number) =>
    `"${name}" counts ${plural(stated, 'failed test')} but lists ${listed}.`,
  testsLost: (name: string, stated: number, listed: number) =>
    `"${name}" counts ${plural(stated, 'test')} but lists ${listed}.`,
  eventsUnreadable: (name: string, count: number) => `"${name}" has ${plural(count, 'event')} that could not be read.`,
};

const warnings = {
  textBefore: (name: string) => `"${name}" has other text before the report, which was skipped.`,
  textAfter: (name: string) => `"${name}" has other text after the report, which was skipped.`,
  declaresEntities: (name: string) => `"${name}" declares XML entities, which are not expanded.`,
  invalidUtf8: (name: string) => `"${name}" has bytes that are not valid UTF-8; they are shown as \ufffd.`,
  readAsWindows1252: (name: string) =>
    `"${name}" is not UTF-8 and was read as Windows-1252; save it as UTF-8 if letters look wrong.`,
};

/** Each problem is followed by its remedy. */
const unusable = {
  noneGiven: 'No report was given.',
  passAReport: 'Pass a report file, folder, zip or glob.',
  moreUnusable: (count: number) => `${count} more cannot be used either.`,
  doesNotExist: (name: string) => `"${name}" does not exist.`,
  checkPath: 'Check the path, and that the tests ran and wrote a report.',
  nothingMatches: (pattern: string) => `No file matches "${pattern}".`,
  checkPattern: 'Check the pattern, and that the tests ran and wrote a report.',
  cannotBeRead: (name: string, code: string) => `"${name}" cannot be read (${code}).`,
  checkPermissions: 'Check its permissions and the disk.',
  notAFile: (name: string) => `"${name}" is a pipe or a device.`,
  saveToFile: 'Save the report to a file and pass that.',
  holdsNoReport: (name: string) => `"${name}" holds no test report.`,
  notAReport: (name: string, content: Content) => `"${name}" is ${CONTENTS[content]}, but not a test report.`,
  passKnownFormat:
    "Pass the output of Playwright's html, json, blob or junit reporter, or of the json reporter of Vitest or Jest.",
  empty: (name: string) => `"${name}" is empty.`,
  cutOff: (name: string) => `"${name}" is cut off: it ends in the middle of the report.`,
  writeAgain: 'Run the tests again, and check that the job was not stopped and the disk was not full.',
  damaged: (name: string, damage: string) => `"${name}" is damaged: ${damage}.`,
  passUnedited: 'Have the reporter write straight to a file, and pass that file unedited.',
  damagedZip: (name: string, damage: string) => `"${name}" is a cut-off or damaged zip: ${damage}.`,
  transferAgain: 'Download or upload it again.',
  newerDigest: (name: string, version: number, known: number) =>
    `"${name}" is a digest of version ${version}, and this Faultline reads up to version ${known}.`,
  updateForDigest: 'Update Faultline in this job, or write the digests with the same release.',
  newerBlob: (name: string, version: number, known: number) =>
    `"${name}" is a blob report of version ${version}, and this Faultline reads up to version ${known}.`,
  updateForBlob: 'Update Faultline, or convert it with "npx playwright merge-reports --reporter html".',
};

/** For `damaged` and `damagedZip`. */
const damage = {
  invalidJson: (parserError: string) => `it is not valid JSON (${parserError})`,
  severalReports: 'it holds more than one report',
  unclosedElement: (element: string) => `a <${element}> element is not closed`,
  unknownPlaywrightStatus: 'a test has no status that Playwright writes',
  unknownVitestStatus: 'a test has no status that Vitest or Jest writes',
  embeddedSummaryMissing: 'its embedded data has no report.json',
  embeddedResultsMissing: 'its embedded data lacks the results of a test file',
  embeddedJsonInvalid: 'its embedded data is not valid JSON',
  embeddedZipInvalid: 'its embedded zip does not unpack',
  embedsTooMany: (limit: number) => `it embeds over ${limit} files, the limit`,
  digestVersionInvalid: 'its digest version is not a number',
  digestEmpty: 'the digest lists no report',
  digestOutcomeUnknown: 'a test has no outcome that Faultline writes',
  digestEvidenceMissing: 'an attempt refers to evidence that the digest lacks',
  zipDirectoryMissing: 'its directory is missing',
  zipUnsupported: 'it is encrypted, or packed by another method than deflate',
  zipSizeWrong: 'it unpacks to more than its stated size',
  zipChecksumWrong: 'its checksum is wrong',
};

/** Sizes come with their unit. */
const limits = {
  tooLarge: (name: string, size: string, limit: string) =>
    `"${name}" is ${size}, over the limit of ${limit} for one report.`,
  splitOrAttachByPath: 'Split the run into shards, or attach large data by path instead of inline.',
  exceedsHeap: (name: string, heap: string) => `"${name}" does not fit in what is left of Node's heap of ${heap}.`,
  enlargeHeap:
    'Raise `--max-old-space-size` in `NODE_OPTIONS`, or have the tests print less and attach large data by path.',
  unpacksTooFar: (name: string, limit: string) => `"${name}" unpacks to more than the limit of ${limit}.`,
  checkOrSplit: 'Check that it is a test report; if it is, split the run into shards.',
  nestedTooDeep: (name: string, limit: number) => `"${name}" is nested deeper than the limit of ${limit} levels.`,
  lookForRecursion: 'Check that a test runner wrote it, and look for a describe block or step that calls itself.',
  zipsTooDeep: (name: string, limit: number) => `"${name}" is nested deeper than the limit of ${limit} zips.`,
  unpackFirst: 'Unpack the outer zips first.',
  zipTooFull: (name: string, entries: number, limit: number) =>
    `"${name}" has ${entries} entries, over the limit of ${limit}.`,
  uploadLess: 'Upload only the report and its attachments.',
  foldersTooDeep: (name: string, limit: number) => `"${name}" has folders nested deeper than the limit of ${limit}.`,
  folderTooFull: (name: string, limit: number) => `"${name}" has more entries than the limit of ${limit}.`,
  passReportsFolder: 'Pass the folder that holds the reports.',
};

export const reports = { ...gaps, ...warnings, ...unusable, ...damage, ...limits };
