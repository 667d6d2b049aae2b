import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fixture, folderOf, unitReport, zipOf } from '../reports/support.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';
import { checkoutOf, connect, fixtures, withReport } from './client.ts';

const REPORT = unitReport([{ title: 'adds', message: 'AssertionError: expected 3 to be 4' }, { title: 'passes' }]);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const snapshotsIn = (root) => join(root, '.faultline', 'snapshots');
const snapshotOf = (root, reportId) => join(snapshotsIn(root), `${reportId}.json.gz`);

test('needs a root that is a folder, and ends with its input', () => {
  const cwd = folderOf({ 'report.json': REPORT });
  for (const [args, words] of [
    [[], 'takes its folder from --root'],
    [['--root', ''], '--root needs a value'],
    [['--root', 'absent'], '"absent" does not exist'],
    [['--root', 'report.json'], 'is not a folder'],
  ]) {
    expect(faultline(['mcp', ...args], { cwd })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  }
  expect(faultline(['mcp', '--root', cwd])).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(fs.readdirSync(cwd)).toEqual(['report.json']);
});

test('reads every format, with the totals and verdicts of analyze', async () => {
  const root = folderOf({
    'artifact.zip': zipOf({ 'results/report.json': fixture('playwright-1.40/report.json') }),
    'digest.json': fs.readFileSync(join(fixtures, 'digest/version-1.json')),
  });
  fs.cpSync(join(fixtures, 'reports'), root, { recursive: true });
  fs.cpSync(join(fixtures, 'shop/html'), join(root, 'html'), { recursive: true });
  const server = await connect(root);
  const playwright = ['report.json', 'report.zip', 'junit.xml'].map((name) => `playwright-1.40/${name}`);
  for (const path of [
    ...playwright,
    'jest-29/report.json',
    'jest-29/junit.xml',
    'html',
    'artifact.zip',
    'digest.json',
  ]) {
    const { totals, clusters } = analyze([path], { cwd: root });
    const report = await server.open(path);
    expect(report.summary.computed, path).toEqual({ ...totals, clusters: clusters.length });
    expect(await report.rows({ collection: 'clusters' }), path).toMatchObject(
      clusters.map(({ id, verdict, fromChange, tests }) => ({ id, verdict, fromChange, tests: tests.length })),
    );
    const failures = await report.rows();
    expect(failures, path).toHaveLength(totals.failed + totals.flaky + totals.runErrors);
    for (const { id, tests } of clusters)
      expect(failures.filter(({ clusterId }) => clusterId === id).length, path).toBe(tests.length || 1);
  }
});

test('with a base, names the commit and offers the patch that analyze does', async () => {
  const { root, base } = checkoutOf('shop-17');
  const server = await connect(root);
  const { clusters } = analyze(['run', '--base', base, '--baseline', 'main.json'], { cwd: root });
  const report = await server.open('run', { base, baseline: 'main.json' });
  expect(clusters[0]).toMatchObject({ fromChange: true, fix: { diff: expect.any(String) } });
  for (const cluster of clusters)
    expect(JSON.parse(await report.text(cluster.id))).toEqual({ ...cluster, tests: cluster.tests.slice(0, 1) });

  const alone = await server.open('run');
  expect(alone.reportId).not.toBe(report.reportId);
  expect(alone.sourceHash).toBe(report.sourceHash);
  expect(execFileSync('git', ['-C', root, 'status', '--porcelain']).toString()).not.toContain('.faultline');
  expect(await server.refusal('run', { base: 'no-such-branch' })).toMatchObject({ code: 'INVALID_ARGUMENT' });
  // The checkout around a root lies outside it.
  const inner = await connect(join(root, 'run'));
  expect((await inner.refusal('.', { base })).message).toContain('not the top folder');
});

test('the same source has the same id, and its snapshot outlives it and the server', async () => {
  const root = folderOf({ 'run/report.json': REPORT, 'copy.json': REPORT, 'other.json': `${REPORT}\n` });
  const first = await connect(root);
  const [report, twin] = await Promise.all([first.open('run/report.json'), first.open('run/report.json')]);
  expect(report).toMatchObject({ reportId: twin.reportId, sourceHash: sha256(REPORT), failures: { total: 1 } });
  expect(report.created || twin.created).toBe(true);
  expect(fs.readdirSync(snapshotsIn(root))).toEqual(['.gitignore', `${report.reportId}.json.gz`]);

  const stored = fs.statSync(snapshotOf(root, report.reportId), { bigint: true });
  expect(await first.open('copy.json')).toMatchObject({ reportId: report.reportId, created: false });
  expect(fs.statSync(snapshotOf(root, report.reportId), { bigint: true }).ctimeNs).toBe(stored.ctimeNs);
  expect((await first.open('other.json')).reportId).not.toBe(report.reportId);
  expect((await first.open('run')).sourceHash).toBe(sha256(`${sha256(REPORT)}  report.json\n`));
  // Snapshots are under the root, and no part of it as a source.
  expect((await first.open('.')).reportId).toBe((await first.open('.')).reportId);

  await first.client.close();
  for (const name of ['run', 'copy.json', 'other.json']) fs.rmSync(join(root, name), { recursive: true });
  const second = await connect(root, { options: { versionNegotiation: { mode: 'auto' } } });
  expect(await second.about(report.reportId).rows()).toEqual(report.failures.items);
});

test('a missing, damaged or newer snapshot is unavailable, and is not replaced', async () => {
  const { root, reportId, query, about, open, refusal } = await withReport(REPORT);
  const path = snapshotOf(root, reportId);
  const good = fs.readFileSync(path);
  const edited = (from, to) => gzipSync(gunzipSync(good).toString().replace(from, to));
  fs.writeFileSync(join(root, 'other.json'), `${REPORT} `);
  const another = fs.readFileSync(snapshotOf(root, (await open('other.json')).reportId));

  for (const [bytes, words] of [
    [Buffer.alloc(0), 'damaged'],
    [good.subarray(0, -9), 'damaged'],
    [gzipSync('null'), 'damaged'],
    [edited('"status":"failed"', '"status":"passed"'), 'edited'],
    [another, 'damaged'],
    [edited('"snapshotVersion":1', '"snapshotVersion":2'), 'Upgrade Faultline'],
  ]) {
    fs.writeFileSync(path, bytes);
    const unavailable = { code: 'REPORT_UNAVAILABLE', message: expect.stringContaining(words) };
    expect((await query({ kind: 'summary' })).error).toEqual(unavailable);
    expect(await refusal('report.json')).toEqual(unavailable);
    expect(fs.readFileSync(path)).toEqual(bytes);
  }

  fs.rmSync(path);
  fs.writeFileSync(join(root, 'kept.json.gz'), good);
  for (const id of [reportId, '../../kept', 'no such id'])
    expect((await about(id).query({ kind: 'summary' })).error.code).toBe('REPORT_UNAVAILABLE');
  fs.symlinkSync(join(root, 'kept.json.gz'), path);
  expect((await query({ kind: 'summary' })).error.message).toContain('is a link');
  fs.rmSync(path);
  expect(await open('report.json')).toMatchObject({ reportId, created: true });
});

// The fixture is what the first release with a server stored. Never write it again.
test('opens a stored snapshot of version 1, also with fields that a later release added', async () => {
  const reportId = '42dcfbb93d06a2f5de190a89';
  const stored = fs.readFileSync(join(fixtures, 'snapshot-v1', `${reportId}.json.gz`));
  const report = { ...JSON.parse(gunzipSync(stored).toString()).report, addedLater: true };
  const extended = gzipSync(JSON.stringify({ snapshotVersion: 1, sha256: sha256(JSON.stringify(report)), report }));
  for (const bytes of [stored, extended]) {
    const root = folderOf({ [`.faultline/snapshots/${reportId}.json.gz`]: bytes });
    const { show, rows, text } = (await connect(root)).about(reportId);
    expect((await show()).summary.computed).toMatchObject({ total: 17, failed: 7, skipped: 2, clusters: 4 });
    const [cause] = await rows({ collection: 'clusters' });
    expect(cause).toMatchObject({ verdict: 'regression', fromChange: true, suspect: { file: 'public/js/ui.js' } });
    expect((await rows({ clusterId: cause.id })).map(({ id }) => id)).toEqual(['42dc-8', '42dc-9']);
    expect(await text('42dc-9')).toContain('Received: "$1,805.00"');
  }
});

test('refuses paths and links that leave the root, and files that are irregular, too big or no report', async () => {
  const around = folderOf({
    'outside/report.json': REPORT,
    'root-2/report.json': REPORT,
    'root/..inside/report.json': REPORT,
    'root/shards/report.json': REPORT,
    'root/notes.json': '{"private": "words"}',
    'root/cut.json': REPORT.slice(0, -20),
    'root/huge.json': '',
    'root/huge.zip': '',
  });
  const root = join(around, 'root');
  fs.symlinkSync('../outside/report.json', join(root, 'file-link.json'));
  fs.symlinkSync('../outside', join(root, 'folder-link'));
  fs.symlinkSync('../../outside/report.json', join(root, 'shards/report-2.json'));
  fs.symlinkSync('..inside/report.json', join(root, 'latest.json'));
  fs.symlinkSync('loop.json', join(root, 'loop.json'));
  fs.truncateSync(join(root, 'huge.json'), 500 * 2 ** 20 + 1);
  fs.truncateSync(join(root, 'huge.zip'), 2 ** 31 + 1);
  execFileSync('mkfifo', [join(root, 'pipe.json')]);
  const server = await connect(root);

  const refused = {
    PATH_OUTSIDE_ROOT: [
      ...['../outside/report.json', '../root-2/report.json', '../absent.json', '..', 'shards/../../outside'],
      ...[join(root, 'latest.json'), 'C:\\report.json', 'file-link.json', 'folder-link/report.json', 'shards'],
      'folder-link/absent.json',
    ],
    SOURCE_NOT_FOUND: ['absent.json', '*.json', 'loop.json', 'notes.json/report.json'],
    SOURCE_NOT_REGULAR: ['pipe.json'],
    SOURCE_TOO_LARGE: ['huge.json', 'huge.zip'],
    INVALID_REPORT: ['notes.json', 'cut.json'],
    INVALID_ARGUMENT: ['', 'a\0b', 7, undefined],
  };
  for (const [code, paths] of Object.entries(refused))
    for (const path of paths) {
      const error = await server.refusal(path);
      expect(error?.code, String(path)).toBe(code);
      expect(error.message).not.toContain('words');
    }
  expect((await server.refusal('latest.json', { baseline: 'file-link.json' })).code).toBe('PATH_OUTSIDE_ROOT');
  expect(fs.existsSync(join(root, '.faultline'))).toBe(false);

  fs.symlinkSync('../outside', join(root, '.faultline'));
  expect((await server.refusal('latest.json')).code).toBe('PATH_OUTSIDE_ROOT');
  expect(fs.readdirSync(join(around, 'outside'))).toEqual(['report.json']);
  fs.rmSync(join(root, '.faultline'));
  fs.writeFileSync(join(root, '.faultline'), '');
  expect((await server.refusal('latest.json')).code).toBe('STORAGE_FAILED');
  fs.rmSync(join(root, '.faultline'));
  expect((await server.open('latest.json')).summary.source.path).toBe('..inside/report.json');
});

test('refuses a source that changes while it is read', async () => {
  const { root } = checkoutOf('shop-01');
  const bin = scratch();
  // The triage lists the repository's files after it has read the report, so this git writes at just that point.
  const git = execFileSync('which', ['git']).toString().trim();
  const script = `#!/bin/sh\ncase "$*" in *ls-tree*) . "${bin}/change";; esac\nexec "${git}" "$@"\n`;
  fs.writeFileSync(join(bin, 'git'), script, { mode: 0o755 });
  const server = await connect(root, { env: { PATH: bin + delimiter + process.env.PATH } });
  for (const [path, change] of [
    ['run/report.json', 'echo >> report.json'],
    ['run/report.json', 'cp -p report.json next && mv next report.json'],
    ['run', 'cp report.json report-2.json'],
  ]) {
    fs.writeFileSync(join(bin, 'change'), `(cd "${root}/run" && ${change})`);
    expect((await server.refusal(path))?.code, change).toBe('SOURCE_CHANGED');
  }
  expect(fs.existsSync(snapshotsIn(root))).toBe(false);
});

test('stores no secret and no terminal control', async () => {
  const [token, password] = [`ghp_${'a1B2'.repeat(9)}`, 'correct-horse.battery'];
  const controls = '\u001b[31m\u001b]0;window title\u0007\u001b[?25l\u009b2J\u0008\u202e';
  const split = `${token.slice(0, 10)}\u0000${token.slice(10)}`;
  const report = await withReport(
    unitReport(
      [
        { title: `signs in${controls} with ${password}`, suite: [token], file: `/ci/${controls}a.ts`, message: split },
        { title: `passes with ${password}`, file: '/ci/b.ts' },
      ],
      { brokenFiles: { '/ci/c.ts': `Error: ${controls}cannot reach postgres://app:${password}@db` } },
    ),
    { env: { DB_PASSWORD: password } },
  );
  const stored = gunzipSync(fs.readFileSync(snapshotOf(report.root, report.reportId))).toString();
  expect(stored).not.toMatch(/a1B2a1B2a1B2|correct-horse|\\u00[01]|\\b|\u009b|\u202e/);
  expect(await report.rows()).toMatchObject([
    { message: 'Error: cannot reach postgres://app:[redacted]@db' },
    { title: 'signs in with [redacted]', suite: '[redacted]', file: '/ci/a.ts', message: '[redacted]' },
  ]);
});
