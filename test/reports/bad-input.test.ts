import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/domain/report-file.ts';
import { UserError } from '../../src/domain/user-error.ts';
import { fixture, folderOf, htmlReport, jsonReport, read, readFiles, zipOf } from './support.ts';

const json = jsonReport([{ title: 'pays', outcome: 'failed' }]);
const large = jsonReport(Array.from({ length: 1000 }, (_, n) => ({ title: `pays ${n}`, outcome: 'failed' })));
const junit = fixture('playwright-1.40/junit.xml');
const html = htmlReport(zipOf({ 'report.json': '{"files": [{"fileId": "a"}]}', 'a.json': '{"tests": []}' }));

async function expectRefusal(reading, name, cause) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.problem).toContain(`"${name}`);
  expect(error.problem).toContain(cause);
  expect(error.remedy).toMatch(/^[A-Z].{15,}\.$/);
}

/** Overwrites a 32-bit field of the zip's first directory record. */
function withField(zip, offset, value) {
  zip.writeUInt32LE(value, zip.indexOf('PK\x01\x02') + offset);
  return zip;
}
const [CHECKSUM, PACKED_SIZE, UNPACKED_SIZE] = [16, 20, 24];
const nested = (open, close) => open.repeat(20_000) + close.repeat(20_000);

test.each([
  ['an empty file', '', 'is empty'],
  ['a blank file', ' \r\n', 'is empty'],
  ['cut-off JSON', json.slice(0, -40), 'is cut off'],
  ['JSON cut off in a string', json.slice(0, json.indexOf('pays')), 'is cut off'],
  ['JSON cut off after a banner', `> test\n${json.slice(0, -40)}`, 'is cut off'],
  ['JSON with a log line inside', json.replace('"suites"', 'listening\n"suites"'), 'is not valid JSON'],
  ['two reports in one file', json + json, 'more than one report'],
  ['an unknown status', json.replace('unexpected', 'red'), 'no status'],
  ['cut-off XML', junit.subarray(0, 1500), 'is cut off'],
  ['XML cut off before its last tag', junit.toString().replace('</testsuites>', ''), 'is cut off'],
  ['XML with an unclosed test', '<testsuite><testcase name="a"><testcase name="b"/></testsuite>', 'is not closed'],
  ['HTML cut off in its data', html.slice(0, -60), 'is cut off'],
  ['HTML cut off before its data', html.slice(0, 45), 'is cut off'],
  ['HTML that lacks a file', htmlReport(zipOf({ 'report.json': '{"files": [{"fileId": "a"}]}' })), 'lacks the results'],
  ['a cut-off zip', zipOf({ 'a.json': json }).subarray(0, 100), 'cut-off or damaged zip'],
  ['a zip with a wrong checksum', withField(zipOf({ 'a.json': json }), CHECKSUM, 1), 'checksum'],
  ['a zip with no report', zipOf({ 'a.json': '{}' }), 'holds no test report'],
  ['an empty zip', zipOf({}), 'holds no test report'],
  ['other JSON', '{"name": "app"}', 'is JSON, but not a test report'],
  ['other HTML', '<html><body>502</body></html>', 'is HTML, but not a test report'],
  ['an image', Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'), 'is binary data'],
  ['suites nested 20,000 deep', `{"config": {}, "suites": [${nested('{"suites": [', ']}')}]}`, 'nested deeper'],
  ['XML nested 20,000 deep', nested('<testsuite>', '</testsuite>'), 'nested deeper'],
  ['a zip that states gigabytes', withField(zipOf({ 'a.json': json }), UNPACKED_SIZE, 4e9), 'unpacks to more than'],
  ['a zip that understates its size', withField(zipOf({ 'a.json': json }), UNPACKED_SIZE, 10), 'its stated size'],
  ['a large zip with a wrong checksum', withField(zipOf({ 'a.json': large }), CHECKSUM, 1), 'checksum'],
  [
    'a large zip that understates its size',
    withField(zipOf({ 'a.json': large }), UNPACKED_SIZE, large.length - 1),
    'its stated size',
  ],
  [
    'a large zip that overstates its size',
    withField(zipOf({ 'a.json': large }), UNPACKED_SIZE, large.length + 1),
    'checksum',
  ],
  [
    'a large zip whose data ends early',
    withField(zipOf({ 'a.json': large }), PACKED_SIZE, 4000),
    'cut-off or damaged zip',
  ],
  [
    'zips nested four deep',
    [1, 2, 3].reduce((zip) => zipOf({ 'a.zip': zip }), zipOf({ 'a.json': json })),
    'nested deeper',
  ],
])('refuses %s', (_, content, cause) => expectRefusal(readFiles({ input: content }), 'input', cause));

test.each([
  ['missing.json', 'does not exist'],
  ['out/*.json', 'No file matches'],
  ['out', 'holds no test report'],
])('refuses the path %s', (path, cause) => expectRefusal(readFiles({ 'out/a.png': '' }, [path]), path, cause));

test('refuses a file over the size limit', async () => {
  const cwd = folderOf({ 'a.json': json });
  truncateSync(join(cwd, 'a.json'), LIMITS.reportBytes + 1);
  await expectRefusal(read(['a.json'], cwd), 'a.json', 'over the limit of 500 MB');
});

test('refuses a zip with too many entries', async () => {
  // Only a zip64 directory can count that far.
  const directory = Buffer.alloc(56 + 20 + 22);
  directory.write('PK\x06\x06');
  directory.writeBigUInt64LE(BigInt(LIMITS.entries + 1), 32);
  directory.write('PK\x06\x07', 56);
  directory.writeBigUInt64LE(4n, 64);
  directory.write('PK\x05\x06', 76);
  const zip = Buffer.concat([Buffer.from('PK\x03\x04'), directory]);
  await expectRefusal(readFiles({ 'a.zip': zip }), 'a.zip', 'entries, over the limit');
});

test('refuses an HTML report whose data unpacks too far', async () => {
  const zip = zipOf({ 'report.json': Buffer.alloc(260 * 1024 * 1024) }, { level: 1 });
  await expectRefusal(readFiles({ 'a.html': htmlReport(zip) }), 'a.html', 'unpacks to more than the limit of 256 MB');
});

test('XML entities neither read a file nor multiply', async () => {
  const url = pathToFileURL(join(folderOf({ key: 'secret' }), 'key'));
  const run = await readFiles({
    'a.xml': `<!DOCTYPE x [<!ENTITY key SYSTEM "${url}"><!ENTITY a "ha"><!ENTITY b "&a;&a;">]>
      <testsuite><testcase name="a"><failure>&key; &b;</failure></testcase></testsuite>`,
  });
  expect(run.tests[0].attempts[0].errors).toEqual([{ message: '&key; &b;' }]);
  expect(run.warnings).toEqual(['"a.xml" declares XML entities, which are not expanded.']);
});

test.each(['x', ' ', '    at a:1', '{"', '\n'])(
  'a 5 MB message of %j is kept whole in every kind of text',
  async (unit) => {
    const message = `a${unit.repeat(5_000_000 / unit.length)}z`;
    const assertionResults = [{ status: 'failed', failureMessages: [message] }];
    for (const content of [
      `banner\n${jsonReport([{ title: 'a', outcome: 'failed', message }])}`,
      JSON.stringify({ testResults: [{ assertionResults }] }),
      `<testsuites id=""><testsuite name="a.ts"><testcase><failure>${message}</failure></testcase></testsuite></testsuites>`,
    ]) {
      const { tests } = await readFiles({ report: content });
      expect(tests[0].attempts[0].errors[0].message.length).toBe(message.length);
    }
  },
);
