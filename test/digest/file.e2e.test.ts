import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderOf, jsonReport } from '../reports/support.ts';
import { analyze, faultline } from '../support/cli.ts';
import { attached, digestOf, logged, traceAttachment } from './support.ts';

// Never written again: it stands for the digests that users' artifacts hold.
const VERSION_1 = fileURLToPath(new URL('../fixtures/digest/version-1.json', import.meta.url));

test('a digest of version 1 opens, with what its traces showed', () => {
  const { totals, clusters } = analyze([VERSION_1]);
  expect(totals).toMatchObject({ failed: 4, runErrors: 0 });
  expect(clusters.flatMap(({ evidence }) => evidence.map(({ kind }) => kind))).toContain('request');
});

test('a newer digest is refused', () => {
  const newer = readFileSync(VERSION_1, 'utf8').replace('"faultlineDigest":1', '"faultlineDigest":2');
  const { status, stderr } = faultline(['analyze', 'd.json'], { cwd: folderOf({ 'd.json': newer }) });
  expect(status).toBe(2);
  expect(stderr).toMatch(/"d\.json" is a digest of version 2, .* up to version 1\.\nUpdate Faultline/);
});

test('a bad file among those of a digest keeps the run incomplete', () => {
  const cwd = folderOf({ 'a.json': jsonReport([{ title: 'pays', outcome: 'passed' }]), 'b.json': '' });
  const { run } = analyze([digestOf(['a.json', 'b.json'], { cwd })]);
  expect(run).toMatchObject({ status: 'incomplete', gaps: [expect.stringContaining('"b.json" is empty')] });
});

const fill = (callId: string, selector: string, value: string) => ({
  type: 'before',
  callId,
  class: 'Frame',
  method: 'fill',
  params: { selector, value },
});
const answered = (status: number, _file: string) => ({
  type: 'resource-snapshot',
  snapshot: { request: { method: 'POST', url: `http://localhost/${_file}` }, response: { status, content: { _file } } },
});

test('neither a digest nor a triage holds a secret', () => {
  const secrets = [
    'by-label-1',
    'by-call-log-2',
    'by-markup-3',
    'swordfish',
    'in-colour-4',
    'from-the-job-5',
    'in-body-6',
  ];
  const [byLabel, byLog, byMarkup, word, coloured, ofJob, inBody] = secrets;
  const field = (value: string) => ['INPUT', { type: 'password', value, __playwright_value_: value }];
  const html = ['BODY', {}, field(byMarkup), field(word), ['P', { role: 'alert' }, `${byLabel} is too weak`]];
  const events = [
    fill('1', 'internal:label="Password"i', byLabel),
    fill('2', '#second', byLog),
    { type: 'log', callId: '2', message: 'locator resolved to <input id="second" type="password"/>' },
    fill('3', '#third', word),
    fill('4', '#name', 'Ada Lovelace'),
    { type: 'frame-snapshot', snapshot: { isMainFrame: true, html } },
    logged(`rejected ${byLog} and ${ofJob}`),
    answered(200, 'session'),
    answered(500, 'profile'),
  ];
  const attachments = [
    traceAttachment(events, { session: `{"id": "${inBody}"}`, profile: `cannot hash ${byMarkup}` }),
    attached('error-context', 'text/markdown', `\`\`\`yaml\n- textbox [ref=e1]: ${word}\n- textbox: ${byLog}\n\`\`\``),
    attached('server', 'text/plain', `Error: password: \u001b[32m'${coloured}'\u001b[39m`),
  ];
  const message = `Error: no welcome\n> 4 | await page.locator('#third').fill('${word}');`;
  const cwd = folderOf({ 'r.json': jsonReport([{ title: 'signs in', outcome: 'failed', message, attachments }]) });
  const options = { cwd, env: { DEPLOY_TOKEN: ofJob } };
  const digest = readFileSync(digestOf([join(cwd, 'r.json')], options), 'utf8');
  const triage = JSON.stringify(analyze(['r.json'], options));

  expect(secrets.filter((secret) => digest.includes(secret) || triage.includes(secret))).toEqual([]);
  expect(digest).toContain('Ada Lovelace');
  expect(triage).toContain('[redacted] is too weak');
});

test('a password that is an ordinary word stays in routes and texts', () => {
  const attachments = [traceAttachment([fill('1', '#password', 'admin'), answered(500, 'admin')])];
  const cwd = folderOf({ 'r.json': jsonReport([{ title: 'signs in', outcome: 'failed', attachments }]) });
  const [{ trace }] = JSON.parse(readFileSync(digestOf(['r.json'], { cwd }), 'utf8')).captures;
  expect(trace).toMatchObject({ inputs: ['[redacted]'], requests: [{ url: 'http://localhost/admin' }] });
});

test('a typed password does not rename a test', () => {
  const attachments = [traceAttachment([fill('1', '#password', 'wrong password')])];
  const title = 'rejects a wrong password';
  const cwd = folderOf({ 'r.json': jsonReport([{ title, outcome: 'failed', attachments }]) });
  expect(analyze([digestOf(['r.json'], { cwd })]).clusters[0].tests).toMatchObject([{ title }]);
});

test('a digest opens with its keys reordered, and is refused without its evidence', () => {
  const { captures, reports, faultlineDigest } = JSON.parse(readFileSync(VERSION_1, 'utf8'));
  const cwd = folderOf({
    reordered: JSON.stringify({ captures, reports, faultlineDigest }, null, 2),
    stripped: JSON.stringify({ faultlineDigest, reports }),
  });
  expect(analyze(['reordered'], { cwd })).toEqual(analyze([VERSION_1]));
  expect(faultline(['analyze', 'stripped'], { cwd }).stderr).toContain('evidence that the digest lacks');
});
