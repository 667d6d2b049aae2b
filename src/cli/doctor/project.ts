import { access, constants } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { GitRepository } from '../../adapters/git/repository.ts';
import { git } from '../../adapters/git/run-git.ts';
import { loadConfig } from '../../patterns/load-config.ts';
import { plural, quote } from '../../text/text.ts';
import { readConfig } from '../checkout.ts';
import { readFolder } from '../history-folder.ts';
import { type CheckResult, green, red, yellow } from './check.ts';

const OLDEST_NODE = '20.20';
const MOST_RUNNER_CONFIGS = 20;
const TRACE_SETTING = /^(?:(?!\/\/).){0,200}\btrace\s*:([^,\n]*)/m;
const TRACES_FIRST_FAILURE = /['"](on['"]|retain-on-)/;

export async function lookAtNode(): Promise<CheckResult> {
  const { node } = process.versions;
  return node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0
    ? green(`Version ${node}.`)
    : red(`Version ${node} is too old.`, `Use ${OLDEST_NODE} or later.`);
}

export async function lookAtRepository(repository: GitRepository | undefined): Promise<CheckResult> {
  if (!repository) {
    return yellow(
      'There is no git repository here, or no git, so no failure can be tied to a commit.',
      'Run Faultline in the checkout, or pass --repo.',
    );
  }
  return (await git(repository.root, ['rev-parse', '--is-shallow-repository'])).trim() === 'true'
    ? yellow('The clone is shallow, so the base of a change may be missing.', 'Run "git fetch --unshallow".')
    : green(repository.root);
}

export async function lookAtConfig(
  name: string | undefined,
  repository: GitRepository | undefined,
): Promise<CheckResult> {
  const { patterns } = await loadConfig(await readConfig(name), repository);
  return green(`${plural(patterns.length, 'error pattern')} in use.`);
}

/** Nothing for a project that has no Playwright config. */
export async function lookAtTraces(repository: GitRepository | undefined): Promise<CheckResult | undefined> {
  const files = (await repository?.listFiles())?.filter((file) => /(^|\/)playwright[\w.-]*\.config\.\w+$/.test(file));
  const configs = [...((await repository?.readFiles(files?.slice(0, MOST_RUNNER_CONFIGS) ?? [])) ?? [])];
  const settings = configs.map(([name, text]) => ({ name, trace: TRACE_SETTING.exec(text)?.[1] ?? "'off'" }));
  const lacking = settings.find(({ trace }) => !TRACES_FIRST_FAILURE.test(trace) && /['"](off|on-)/.test(trace));
  if (!lacking) return settings[0] && green(`${quote(settings[0].name)} records them.`);
  const what = /['"]on-/.test(lacking.trace)
    ? "only retries, so a flaky test's failure goes"
    : 'none, so failed requests and page errors go';
  return yellow(`${quote(lacking.name)} records ${what} unseen.`, "Set `use: { trace: 'retain-on-failure' }`.");
}

/** A folder that does not exist yet is made in the nearest one that does. */
const isWritable = (folder: string): Promise<boolean> =>
  access(folder, constants.W_OK).then(
    () => true,
    ({ code }) => code === 'ENOENT' && dirname(folder) !== folder && isWritable(dirname(folder)),
  );

export async function lookAtHistory(folder: string | undefined): Promise<CheckResult | undefined> {
  if (folder === undefined) return undefined;
  const { history, problems } = await readFolder(folder);
  if (problems.length > 0) return red('Not all of it can be used.', problems.join(' '));
  if (!(await isWritable(folder)))
    return red(`${quote(folder)} cannot be written.`, 'Name a folder that you can write to.');
  const runs = history.runs.filter(({ change }) => change === undefined).length;
  return runs > 0
    ? green(`${plural(runs, 'run')} of the base branch.`)
    : yellow('It has no run of the base branch yet.', 'Record one with "faultline analyze --history" and no --base.');
}
