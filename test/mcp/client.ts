import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { folderOf } from '../reports/support.ts';
import { scratch } from '../support/cli.ts';

export const fixtures = fileURLToPath(new URL('../fixtures', import.meta.url));

/** The built server as a process, behind the official client. Every result is held to what all results promise. */
export async function connect(root, { env = {}, options = {}, atEnd = onTestFinished } = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  const args = [join(inject('bundle'), 'cli.js'), 'mcp', '--root', root];
  const complaints = [];
  client.onerror = (error) => complaints.push(error.message);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: tmpdir() }));
  atEnd(async () => {
    await client.close();
    expect(complaints).toEqual([]);
  });

  async function call(name, given) {
    const result = await client.callTool({ name, arguments: given });
    expect(JSON.stringify(result).length).toBeLessThanOrEqual(24_000);
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    expect(Boolean(result.isError)).toBe('error' in result.structuredContent);
    return result.structuredContent;
  }

  async function open(relativePath, more = {}) {
    const imported = await call('test_report_import', { relativePath, ...more });
    expect(imported.error).toBeUndefined();
    return { ...imported, ...about(imported.reportId) };
  }

  function about(reportId) {
    const query = (query) => call('test_report_query', { reportId, query });
    async function pages(first) {
      const all = [];
      for (let offset = 0; offset !== null; offset = all.at(-1).nextOffset) {
        all.push(await query({ ...first, offset }));
        expect(all.at(-1).nextOffset ?? Infinity).toBeGreaterThan(offset);
        expect(all.at(-1).error).toBeUndefined();
      }
      return all;
    }
    return {
      query,
      pages,
      rows: async (filter = {}) => (await pages({ kind: 'list', limit: 50, ...filter })).flatMap(({ items }) => items),
      text: async (itemId, field = 'diagnostics') =>
        (await pages({ kind: 'detail', itemId, field })).map(({ text }) => text).join(''),
      show: (view?) => call('test_report_show', { reportId, view }),
    };
  }

  const refusal = async (relativePath, more = {}) =>
    (await call('test_report_import', { relativePath, ...more })).error;
  return { client, call, open, about, refusal };
}

/** A server whose root holds this one report, imported. */
export async function withReport(report, settings?) {
  const root = folderOf({ 'report.json': report });
  const server = await connect(root, settings);
  return { root, ...server, ...(await server.open('report.json')) };
}

/** Like `withReport`, on one server for a whole test file. Each report takes the place of the last as `report.json`. */
export function useSharedServer() {
  let root: string;
  let server: Awaited<ReturnType<typeof connect>>;
  const endings = [];
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), 'faultline-test-'));
    server = await connect(root, { atEnd: (end) => endings.push(end) });
  });
  afterAll(() => Promise.all(endings.map((end) => end())).finally(() => rmSync(root, { recursive: true })));
  return async (report) => {
    writeFileSync(join(root, 'report.json'), report);
    return { root, ...server, ...(await server.open('report.json')) };
  };
}

/** A checkout at the head of a recorded pull request, with its run in `run/` and its base's in `main.json`. */
export function checkoutOf(id) {
  const [app] = id.split('-');
  const [root, folder] = [scratch(), join(fixtures, app, 'cases', id)];
  const { base, head, baseline } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  execFileSync('git', ['clone', '--quiet', join(fixtures, app, 'repo.bundle'), root], { stdio: 'ignore' });
  execFileSync('git', ['-C', root, 'checkout', '--quiet', head]);
  cpSync(join(folder, 'artifact'), join(root, 'run'), { recursive: true });
  if (baseline) cpSync(join(folder, baseline), join(root, 'main.json'));
  return { root, base };
}
