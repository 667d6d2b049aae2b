// The command that experiments run. It must end in `playwright test`, since they append their arguments.
import { posix } from 'node:path';
import { isLoopback } from '../../text/urls.ts';
import { commandsIn, shellWord, type Word } from '../process/shell-text.ts';
import { type Package, type Project, pathFrom, pathIn, upFrom } from './project.ts';
import {
  callIn,
  DEEPEST_SCRIPT,
  inFolder,
  placed,
  playwrightArgumentsAt,
  runsPlaywright,
  type Step,
  scriptOf,
  stepsOf,
  textsOf,
} from './scripts.ts';

/** Each would keep a chosen test from running, and no later flag undoes it. */
const NARROWS = /^(?:--shard|--only-changed|--last-failed|--test-list|--test-list-invert|-x)(?:=|$)/;
const TAKES_VALUE = /^(?:--shard|--only-changed|--test-list|--test-list-invert)$/;
/** With any other flag, a script is for debugging, for updating snapshots or for a part of the suite. */
const ORDINARY_FLAG =
  /^(?:-c|--config|--reporter|-j|--workers|--retries|--timeout|--trace|--forbid-only|--quiet)(?:=|$)/;
const DEFAULT_CONFIG = /(?:^|\/)playwright\.config\.[cm]?[jt]s$/;

function argumentsKept(text: string, words: readonly Word[]): string[] {
  const isValue = (index: number) =>
    TAKES_VALUE.test(words[index - 1]?.text ?? '') && !words[index]?.text.startsWith('-');
  return words
    .filter((word, index) => word.text !== '--' && !NARROWS.test(word.text) && !isValue(index))
    .map(({ start, end }) => text.slice(start, end));
}

/** A script's text as its package manager would run it, ready for more arguments. */
function inlined(text: string, owner: Package, script: string, from: string, project: Project): string {
  const bins = upFrom(owner.folder).map(
    (folder) => `$PWD/${pathFrom(owner.folder, pathIn(folder, 'node_modules/.bin'))}`,
  );
  const before =
    scriptOf(owner, `pre${script}`) && `${project.managerOf(owner.folder)} run ${shellWord(`pre${script}`)}`;
  const steps = [`export PATH="${bins.join(':')}:$PATH"`, before, `${text} "$@"`].filter(Boolean);
  return `sh -c ${shellWord(inFolder(from, owner.folder, steps.join(' && ')))} sh`;
}

/**
 * The text up to its first `playwright test`. What follows that may publish or deploy, and must not run for an experiment
 * that passes. Undefined where neither the text nor its scripts show Playwright.
 */
export function upToPlaywright(text: string, start: string, project: Project, depth = 0): string | undefined {
  for (const command of placed(text, start)) {
    const { words, folder, isNested } = command;
    const upTo = (index: number) => text.slice(0, words[index - 1]?.end);
    const call = depth < DEEPEST_SCRIPT ? callIn(textsOf(command), folder, project) : undefined;
    const [owner, another] = call?.packages.filter((one) => scriptOf(one, call.script)) ?? [];
    if (!call || !owner) {
      const at = playwrightArgumentsAt(textsOf(command));
      if (at < 0) continue;
      // `npm exec` keeps the flags before the dashes for itself.
      const dashes = call?.manager === 'npm' && !upTo(at).includes(' -- ') ? ['--'] : [];
      return isNested ? undefined : [upTo(at), ...dashes, ...argumentsKept(text, words.slice(at))].join(' ').trim();
    }
    const passed = argumentsKept(text, words.slice(call.argumentsAt));
    const body = scriptOf(owner, call.script);
    // A script may be just `playwright`, and be passed `test`.
    const whole = [body, ...passed].join(' ');
    const inner = upToPlaywright(whole, owner.folder, project, depth + 1);
    const cut = upToPlaywright(body, owner.folder, project, depth + 1);
    if (inner === undefined) continue;
    if (isNested || another || call.manager === 'turbo') return undefined;
    if (inner === whole && !scriptOf(owner, `post${call.script}`))
      return [upTo(call.argumentsAt), ...(call.manager === 'npm' ? ['--'] : []), ...passed].join(' ').trim();
    // What was passed to a script that goes on after Playwright was not for Playwright.
    const reachesIt = cut !== undefined && inner !== cut;
    const script = inlined(cut ?? inner, owner, call.script, folder, project);
    return [text.slice(0, words[call.at]?.start) + script, ...(reachesIt ? passed : [])].join(' ').trim();
  }
  return undefined;
}

/** The config file that a run of Playwright reads. */
export function configOf({ words, folder }: Step, project: Project): string | undefined {
  const given = words.slice(playwrightArgumentsAt(words)).flatMap((word, index, all) => {
    const [, flag, inline] = /^(-c|--config)(?:=(.*))?$/.exec(word) ?? [];
    return flag ? (inline ?? all[index + 1] ?? []) : [];
  });
  const path = pathIn(folder, given.at(-1) ?? '.');
  if (/\.[cm]?[jt]s$/.test(path)) return path;
  return defaultConfigs(project).find((file) => posix.dirname(file) === path);
}

export const defaultConfigs = ({ disk }: Project): string[] => disk.files.filter((file) => DEFAULT_CONFIG.test(file));

function runsWholeSuite({ words }: Step): boolean {
  const given = words.slice(playwrightArgumentsAt(words));
  return given.every((word, index) => ORDINARY_FLAG.test(word.startsWith('-') ? word : (given[index - 1] ?? '')));
}

/** Such a script points the tests at a deployed site, which nobody asked us to test. */
const namesRemoteHost = ({ words }: Step): boolean =>
  words.flatMap((word) => /(?<=https?:\/\/)[^/\s]+/.exec(word) ?? []).some((host) => !isLoopback(host));

/** A script that runs all the tests of the config, since it may set variables that they need. Or else Playwright itself. */
export function commandForConfig(config: string, from: string, project: Project): string {
  const around = project.packagesAround(posix.dirname(config));
  for (const owner of around) {
    const calls = Object.keys(owner.scripts)
      .map((script) => `${project.managerOf(owner.folder)} run ${shellWord(script)}`)
      .map((text) => ({ text, steps: stepsOf(text, owner.folder, project) }))
      .filter(({ steps }) => {
        const first = steps.find(runsPlaywright);
        return first && runsWholeSuite(first) && configOf(first, project) === config && !steps.some(namesRemoteHost);
      })
      // The plainest: another may also lint, or run unit tests.
      .sort((a, b) => wordCount(a.steps) - wordCount(b.steps));
    const [text] = calls.flatMap((call) => upToPlaywright(call.text, owner.folder, project) ?? []);
    if (text) return inFolder(from, owner.folder, text);
  }
  const folder = DEFAULT_CONFIG.test(config) ? posix.dirname(config) : (around[0]?.folder ?? '.');
  const isPlugAndPlay = upFrom(folder).some((one) => project.disk.exists(pathIn(one, '.pnp.cjs')));
  const flag = DEFAULT_CONFIG.test(config) ? '' : ` --config ${shellWord(pathFrom(folder, config))}`;
  return inFolder(from, folder, `${isPlugAndPlay ? 'yarn' : 'npx'} playwright test${flag}`);
}

const wordCount = (steps: readonly Step[]) => steps.flatMap(({ words }) => words).length;

/** Experiments start their command with `sh`, and `run` with GitHub's `bash -eo pipefail`. */
export const asInRun = (text: string, hasBash: boolean): string =>
  commandsIn(text).length > 1 ? `${hasBash ? 'bash -eo pipefail -c' : 'sh -ec'} ${shellWord(`${text} "$@"`)} sh` : text;
