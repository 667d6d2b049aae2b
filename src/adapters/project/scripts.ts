// Follows a command into the package scripts that it calls.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { textOf } from '../../reports/fields.ts';
import { commandsIn, type SimpleCommand, shellWord } from '../process/shell-text.ts';
import { type Package, type Project, pathFrom, pathIn } from './project.ts';

export const DEEPEST_SCRIPT = 6;
const MANAGER = /^(?:npm|pnpm|yarn|bun|turbo)$/;
const NAMES_FOLDER = /^(?:-C|--dir|--prefix|--cwd)$/;
const NAMES_PACKAGE = /^(?:-F|--filter|--workspace|workspace)$/;
const MEANS_ALL = /^(?:-r|--recursive|-ws|--workspaces|workspaces)$/;

export type Call = Readonly<{
  manager: string;
  /** The places, among the words, of the manager and of the first argument for the script. */
  at: number;
  argumentsAt: number;
  script: string;
  /** Where it runs. They may have no such script, as for `pnpm exec`. */
  packages: readonly Package[];
}>;

/** A command that calls no script. `script` is the one that it is part of. */
export type Step = Readonly<{ words: readonly string[]; folder: string; follows: string; script?: string }>;

export const scriptOf = ({ scripts }: Package, name: string): string => textOf(scripts[name]).trim();

export const textsOf = ({ words }: SimpleCommand): string[] => words.map(({ text }) => text);

export const inFolder = (from: string, folder: string, text: string): string =>
  from === folder ? text : `cd ${shellWord(pathFrom(from, folder).replace(/^-/, './-'))} && ${text}`;

/** The commands of a text, each with the folder that it runs in. */
export function placed(text: string, start: string): (SimpleCommand & Readonly<{ folder: string }>)[] {
  let folder = start;
  return commandsIn(text).map((command) => {
    const [program, path] = textsOf(command);
    if (program === 'cd' && path) folder = pathIn(folder, path);
    return { ...command, folder };
  });
}

function packagesNamed(filter: string, folder: string, { packages }: Project): Package[] {
  const name = filter.replace(/^\.{3}\^?|\^?\.{3}$/g, '').replace(/^\{(.*)\}$/, '$1');
  if (!name) return [];
  const [hasName, hasFolder] = [picomatch(name), picomatch(pathIn(folder, name))];
  return packages.filter((one) => hasName(one.name) || hasName(posix.basename(one.name)) || hasFolder(one.folder));
}

export function callIn(words: readonly string[], start: string, project: Project): Call | undefined {
  const at = words.findIndex((word) => MANAGER.test(word));
  const manager = words[at];
  if (!manager) return undefined;
  const filters: string[] = [];
  let [folder, script, argumentsAt, isForAll] = [start, '', words.length, manager === 'turbo'];
  for (let index = at + 1; index < words.length && words[index] !== '--'; index++) {
    const [flag = '', inline] = (words[index] ?? '').split(/=(.*)/s);
    if (NAMES_FOLDER.test(flag)) folder = pathIn(folder, inline ?? words[++index] ?? '');
    else if (NAMES_PACKAGE.test(flag) || (flag === '-w' && manager === 'npm'))
      filters.push(inline ?? words[++index] ?? '');
    else if (MEANS_ALL.test(flag)) isForAll = true;
    else if (!script && !/^(?:-|(?:run|run-script|foreach)$)/.test(flag)) script = flag === 't' ? 'test' : flag;
    argumentsAt = index + 1;
    // These two read their own flags after the script's name too.
    if (script && manager !== 'npm' && manager !== 'turbo') break;
  }
  if (script === 'turbo') {
    const inner = callIn(words.slice(argumentsAt - 1), folder, project);
    return inner && { ...inner, at };
  }
  const [nearest] = project.packagesAround(folder);
  const packages =
    filters.length > 0
      ? filters.flatMap((filter) => packagesNamed(filter, folder, project))
      : project.packages.filter((one) => (one === nearest) !== isForAll);
  return { manager, at, argumentsAt, script, packages };
}

/** What a text runs in the end, in order. */
export function stepsOf(text: string, start: string, project: Project, within: readonly string[] = []): Step[] {
  return placed(text, start).flatMap((command): Step[] => {
    const words = textsOf(command);
    const call = within.length < DEEPEST_SCRIPT ? callIn(words, command.folder, project) : undefined;
    const owners = call?.packages.filter((one) => scriptOf(one, call.script)) ?? [];
    if (!call || owners.length === 0) {
      const [only, another] = call?.packages ?? [];
      const folder = only && !another && call?.script === 'exec' ? only.folder : command.folder;
      return [{ words, folder, follows: command.follows, script: within.at(-1) }];
    }
    const passed = words.slice(call.argumentsAt).filter((word) => word !== '--');
    const steps = owners.flatMap((owner) =>
      ['pre', '', 'post'].flatMap((hook) => {
        const body = [scriptOf(owner, hook + call.script), ...(hook ? [] : passed.map(shellWord))].join(' ');
        return stepsOf(body, owner.folder, project, [...within, hook + call.script]);
      }),
    );
    return steps.map((step, index) => (index === 0 ? { ...step, follows: command.follows } : step));
  });
}

/** The place of the first argument of `playwright test`, or -1. */
export function playwrightArgumentsAt(words: readonly string[]): number {
  const isPlaywright =
    /(?:^|\/)(?:playwright(?:@[^/]+)?|@playwright\/test|(?:playwright|@playwright\/test)\/cli(?:\.js)?)$/;
  return words.findIndex((word, index) => word === 'test' && isPlaywright.test(words[index - 1] ?? '')) + 1 || -1;
}

export const runsPlaywright = ({ words }: Step): boolean => playwrightArgumentsAt(words) >= 0;

/** Whether a failure in the last of so many runs of Playwright kept a later command from running. */
export function skipsCommands(steps: readonly Step[], runs: number): boolean {
  const last = steps.filter(runsPlaywright)[runs - 1];
  const later = last ? steps.slice(steps.indexOf(last) + 1).filter(({ follows }) => follows !== '|') : [];
  return later[0] !== undefined && later[0].follows !== '||';
}
