import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { Test } from '../../domain/run.ts';
import type { TestRun } from '../../experiments/test-runner.ts';
import { quote } from '../../text/text.ts';
import { isLoopback } from '../../text/urls.ts';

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

/** It must follow a flag of ours, or a command that ends in `--project NAME` would take it for another project. */
export const fileFilter = (file: string): string => `(^|/)${literal(file.replace(/^(\.\.\/)+/, ''))}$`;

/** By title, since the test is on another line in another commit. With no test, the run only starts and loads its files. */
function selection({ test, others = [], scope }: TestRun): string[] {
  if (!test) return [`--grep=${NO_TEST}`];
  const each = (part: (test: Test) => string) => [...new Set([test, ...others].map(part))].filter(Boolean);
  const projects = each(({ project }) => project && `--project=${project}`);
  const files = each(({ file }) => fileFilter(file));
  const titles = each(({ title }) => `(^| )${literal(title)}( @\\S+)*$`).join('|');
  if (scope === 'suite') return projects;
  return [...files, ...projects, ...(scope === 'file' || titles.length > LONGEST_ARGUMENT ? [] : [`--grep=${titles}`])];
}

/** The arguments that have a run write its results into `output`. */
export function reportingArguments(output: string, otherReporters: readonly string[] = []): string[] {
  const reporter = join(output, 'addresses.cjs');
  writeFileSync(reporter, ADDRESS_REPORTER);
  return [`--reporter=${['json', ...otherReporters, reporter].join()}`, `--output=${join(output, 'results')}`];
}

export const playwrightArguments = (run: TestRun, output: string): string[] => [
  ...reportingArguments(output),
  ...selection(run),
  '--retries=0',
  '--trace=off',
  ...(run.times > 1 ? [`--repeat-each=${run.times}`] : []),
];

const isListening = (host: string, port: number) =>
  new Promise<boolean>((resolve) => {
    const socket = connect({ host, port, timeout: 1_000 });
    const settle = (answer: boolean) => () => resolve(socket.destroy() && answer);
    socket.on('connect', settle(true)).on('error', settle(false)).on('timeout', settle(false));
  });

/** The `baseURL` of each project in the run that wrote to `output`. */
export function addressesIn(output: string): Record<string, string> {
  const file = join(output, 'addresses.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** The server at this address, unless the run that just ended started it. Call it once the run's processes are gone. */
export async function outsideServerAt(address = ''): Promise<{ host: string; isLocal: boolean } | undefined> {
  if (!address.startsWith('http') || !URL.canParse(address)) return undefined;
  const { host, hostname, port, protocol } = new URL(address);
  if (!isLoopback(host) && !hostname.endsWith('.localhost')) return { host, isLocal: false };
  const local = hostname.endsWith('.localhost') ? 'localhost' : hostname.replace(/[[\]]/g, '');
  const listens = await isListening(local, Number(port || (protocol === 'https:' ? 443 : 80)));
  return listens ? { host, isLocal: true } : undefined;
}

/** Why the run that just ended did not test the worktree's app, if it did not. */
export async function whyMeaningless({ test, address }: TestRun, output: string): Promise<string | undefined> {
  const server = await outsideServerAt(test && (addressesIn(output)[test.project] ?? address));
  if (!server) return undefined;
  return server.isLocal
    ? `Experiments cannot prove anything here: a server that they did not start is running at ${quote(server.host)}. Stop it, and let Playwright's \`webServer\` start the app.`
    : `Experiments cannot prove anything here: the tests run against ${quote(server.host)}, which is the same for every commit.`;
}
