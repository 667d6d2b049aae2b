import { constants, deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { attached, logged, traceAttachment } from '../digest/support.ts';
import { folderOf, htmlReport, jsonReport, zipOf } from '../reports/support.ts';
import { analyze, faultline } from '../support/cli.ts';

const nodeArgs = ['--max-old-space-size=512'];
const red = jsonReport([{ title: 'pays', outcome: 'failed' }]);
const nested = (open: string, close: string) => open.repeat(20_000) + close.repeat(20_000);

/** A zip of a few megabytes whose one entry really unpacks to 3 GB: one deflated block, over and over. */
function bomb(name: string, statedSize = 3 * 2 ** 30) {
  const filler = Buffer.alloc(2 ** 24, ' ');
  const block = deflateRawSync(filler, { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(192).fill(block), deflateRawSync('')]);
  const zip = zipOf({ [name]: packed }, { level: 0 });
  for (const method of [8, zip.lastIndexOf('PK\x01\x02') + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(statedSize, method + 14);
  }
  return zip;
}

test.each([
  ['a missing file', () => undefined, 'does not exist'],
  ['an empty file', () => '', 'is empty'],
  ['cut-off JSON', () => red.slice(0, -40), 'is cut off'],
  ['a cut-off digest', () => '{"faultlineDigest":1,"reports":[{"runner":"playw', 'is cut off'],
  ['a cut-off zip', () => zipOf({ 'a.json': red }).subarray(0, 100), 'cut-off or damaged zip'],
  ['other JSON', () => '{"name": "app"}', 'is JSON, but not a test report'],
  ['JSON that speaks of the HTML report', () => '["see playwrightReportBase64"]', 'is JSON, but not a test report'],
  ['other HTML', () => '<html><body>502</body></html>', 'is HTML, but not a test report'],
  ['suites 20,000 deep', () => `{"config": {}, "suites": [${nested('{"suites": [', ']}')}]}`, 'nested deeper'],
  ['XML 20,000 deep', () => nested('<testsuite>', '</testsuite>'), 'nested deeper'],
  ['a zip bomb', () => bomb('report.json'), 'unpacks to more than the limit'],
  ['a zip bomb that hides its size', () => bomb('report.json', 1000), 'more than its stated size'],
  ['a zip bomb in an HTML report', () => htmlReport(bomb('report.json')), 'unpacks to more than the limit'],
])('%s is refused by name, with a cause and a remedy and no stack', (_, make, cause) => {
  const content = make();
  const cwd = folderOf(content === undefined ? {} : { input: content });
  const { status, stdout, stderr } = faultline(['analyze', 'input'], { cwd, nodeArgs });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/^faultline: "input.+\.\n[A-Z].+\.\n$/);
});

test.each([3 * 2 ** 30, 1000])('a trace that is a zip bomb of a stated %i bytes costs only its evidence', (size) => {
  const attachments = [attached('trace', 'application/zip', bomb('0.trace', size))];
  const cwd = folderOf({ 'r.json': jsonReport([{ title: 'pays', outcome: 'failed', attachments }]) });
  const [{ evidence }] = analyze(['r.json'], { cwd, nodeArgs }).clusters;
  expect(evidence.at(-1).summary).toContain('`trace`, which could not be read');
});

test.each([
  ['passed', 'incomplete'],
  ['failed', 'failed'],
])('with one shard cut off and a test that %s, the run is %s', (outcome, status) => {
  const shard = (current: number) => jsonReport([{ title: `${current}`, outcome }], { shard: { current, total: 2 } });
  const cwd = folderOf({ 'report-1.json': shard(1), 'report-2.json': shard(2).slice(0, -40) });
  const result = faultline(['analyze', '.', '--format', 'json', '--fail-on', 'change'], { cwd });
  expect(result.status).toBe(1);
  expect(result.stderr).toContain('report-2.json" is cut off');
  expect(JSON.parse(result.stdout)).toMatchObject({ totals: { [outcome]: 1 }, run: { status } });
});

// Each begins something that an expression looks for, and never ends it.
const HOSTILE = [
  'x',
  ' ',
  '1',
  '\n',
  '\u001b[',
  ' at a:1',
  'waiting for locator(',
  'password="',
  '<script ',
  'TypeError: ',
];
const repeated = (unit: string, bytes: number) => `a${unit.repeat(bytes / unit.length)}z`;

test('5 MB messages of hostile kinds are triaged', () => {
  const tests = HOSTILE.map((unit, index) => ({ title: `${index}`, outcome: 'failed', message: repeated(unit, 5e6) }));
  const { clusters } = analyze(['r.json'], { cwd: folderOf({ 'r.json': jsonReport(tests) }), nodeArgs });
  expect(clusters.flatMap((cluster) => cluster.tests)).toHaveLength(HOSTILE.length);
  for (const cluster of clusters) expect(JSON.stringify(cluster).length).toBeLessThan(20_000);
});

test('hostile output, snapshots, logs and traces are triaged', () => {
  const tests = HOSTILE.map((unit, index) => {
    const text = repeated(unit, 5e5);
    const response = { status: 500, content: { _file: 'body' } };
    const events = [
      logged(text),
      { type: 'resource-snapshot', snapshot: { request: { url: `http://localhost/${text}` }, response } },
      { type: 'frame-snapshot', snapshot: { isMainFrame: true, html: ['P', {}, text] } },
    ];
    const attachments = [
      traceAttachment(events, { body: text }),
      attached('error-context', 'text/markdown', `\`\`\`yaml\n${text}`),
      attached('server', 'text/plain', text),
    ];
    const report = JSON.parse(jsonReport([{ title: `${index}`, outcome: 'failed', attachments }]));
    report.suites[0].specs[0].tests[0].results[0].stdout = [{ text }];
    return [`report-${index}.json`, JSON.stringify(report)];
  });
  const { clusters } = analyze(['.'], { cwd: folderOf(Object.fromEntries(tests)), nodeArgs });
  expect(clusters.flatMap((cluster) => cluster.tests)).toHaveLength(HOSTILE.length);
  for (const { evidence } of clusters) expect(evidence[0].summary).toContain('answered 500');
});
