import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { Test } from '../../core/model/run.ts';
import { quote } from '../../core/model/text.ts';
import { isLoopback } from '../../core/model/urls.ts';
import type { TestRun } from '../../triage/ports.ts';

// The JSON report leaves out `use`, so a reporter of our own notes where the tests are pointed.
const ADDRESS_REPORTER = `module.exports = class {
  printsToStdio() { return false; }
  onBegin(config) {
    const addresses = Object.fromEntries(config.projects.map(({ name, use }) => [name, use.baseURL]));
    require('node:fs').writeFileSync(require('node:path').join(__dirname, 'addresses.json'), JSON.stringify(addresses));
  }
};`;
const NO_TEST = '(?!)';
/** Well below what Linux allows for one. */
const LONGEST_ARGUMENT = 30_000;

const literal = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** By title, since the test is on another line in another commit. With no test, the run only starts and loads its files. */
function selection({ test, others = [], scope }: TestRun): string[] {
  if (!test) return [`--grep=${NO_TEST}`];
  const each = (part: (test: Test) => string) => [...new Set([test, ...others].map(part))].filter(Boolean);
  const projects = each(({ project }) => project && `--project=${project}`);
  const files = each(({ file }) => `(^|/)${literal(file.replace(/^(\.\.\/)+/, ''))}$`);
  const titles = each(({ title }) => `(^| )${literal(title)}( @\\S+)*$`).join('|');
  if (scope === 'suite') return projects;
  return [...files, ...projects, ...(scope === 'file' || titles.length > LONGEST_ARGUMENT ? [] : [`--grep=${titles}`])];
}

/** The arguments for a run that writes its results into `output`. */
export function playwrightArguments(run: TestRun, output: string): string[] {
  const reporter = join(output, 'addresses.cjs');
  writeFileSync(reporter, ADDRESS_REPORTER);
  return [
    ...selection(run),
    `--reporter=json,${reporter}`,
    `--output=${join(output, 'results')}`,
    '--retries=0',
    '--trace=off',
    ...(run.times > 1 ? [`--repeat-each=${run.times}`] : []),
  ];
}

const isListening = (host: string, port: number) =>
  new Promise<boolean>((resolve) => {
    const socket = connect({ host, port, timeout: 1_000 });
    const settle = (answer: boolean) => () => resolve(socket.destroy() && answer);
    socket.on('connect', settle(true)).on('error', settle(false)).on('timeout', settle(false));
  });

/** Why the run that just ended did not test the worktree's app, if it did not. Call it once its processes are gone. */
export async function whyMeaningless({ test, address }: TestRun, output: string): Promise<string | undefined> {
  const file = join(output, 'addresses.json');
  const addresses = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>) : {};
  const target = test && (addresses[test.project] ?? address);
  if (!target?.startsWith('http') || !URL.canParse(target)) return undefined;
  const { host, hostname, port, protocol } = new URL(target);
  if (!isLoopback(host) && !hostname.endsWith('.localhost')) {
    return `Experiments cannot prove anything here: the tests run against ${quote(host)}, which is the same for every commit.`;
  }
  const local = hostname.endsWith('.localhost') ? 'localhost' : hostname.replace(/[[\]]/g, '');
  return (await isListening(local, Number(port || (protocol === 'https:' ? 443 : 80))))
    ? `Experiments cannot prove anything here: a server that they did not start is running at ${quote(host)}. Stop it, and let Playwright's \`webServer\` start the app.`
    : undefined;
}
