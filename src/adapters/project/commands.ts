// Works out what experiments run, from what the user gave, the reports and the packages.
import { posix } from 'node:path';
import { type Message, say } from '../../messages/message.ts';
import type { Report } from '../../reports/report.ts';
import { fileFinder } from '../../text/paths.ts';
import { quote } from '../../text/text.ts';
import { buildFor } from './build.ts';
import { type Project, pathFrom, pathIn, upFrom } from './project.ts';
import { runsPlaywright, stepsOf } from './scripts.ts';
import { type Server, serversIn } from './servers.ts';
import { commandForConfig, configOf, defaultConfigs, upToPlaywright } from './test-command.ts';

const LONGEST_SHOWN = 1_000;

export type Given = Readonly<{
  /** The working directory, from the checkout's root. */
  from: string;
  testCommand?: string;
  setupCommand?: string;
  /** What `run` ran. */
  ran?: string;
  reports: readonly Report[];
}>;

/** `choices` tell of each command that the user did not give. */
export type Commands = Readonly<{ testCommand: string; setupCommand?: string; choices: readonly Message[] }>;

const isRed = ({ tests, errors }: Report) => errors.length > 0 || tests.some(({ outcome }) => outcome === 'failed');

/** The report may come from another machine, so its paths are known by how they end. */
function configIn(report: Report | undefined, from: string, project: Project): string | undefined {
  const segments = report?.config?.file.split('/') ?? [];
  const endings = segments.map((_, index) => segments.slice(index).join('/'));
  const recorded = endings.find((path) => /^[^/.]/.test(path) && !path.includes('../') && project.disk.exists(path));
  if (recorded) return recorded;
  const configs = defaultConfigs(project);
  const test = report?.tests.find(({ outcome }) => outcome === 'failed') ?? report?.tests[0];
  const file = test && fileFinder(project.disk.files)(`${report?.rootDir ?? ''}/${test.file}`);
  const nearest = upFrom(file ? posix.dirname(file) : from).flatMap((folder) =>
    configs.filter((config) => posix.dirname(config) === folder),
  );
  return nearest[0] ?? (configs.length === 1 ? configs[0] : undefined);
}

function serversOf(report: Report | undefined, config: string, project: Project): Server[] {
  const { file = '', servers = [] } = report?.config ?? {};
  if (servers.length === 0) return serversIn(config, project);
  return servers.map(({ command, cwd }) => ({
    commands: [command],
    folder: pathIn(posix.dirname(config), cwd.startsWith('/') ? pathFrom(posix.dirname(file), cwd) : cwd),
  }));
}

export function commandsFor(given: Given, project: Project): Commands | Readonly<{ refusal: Message }> {
  const { from, ran, reports } = given;
  const report = reports.find(isRed) ?? reports[0];
  const isOtherRunner = report?.runner === 'vitest' || report?.runner === 'jest';
  const known = given.testCommand ?? (ran && upToPlaywright(ran, from, project));
  const step = known ? stepsOf(known, from, project).find(runsPlaywright) : undefined;
  const named = step && configOf(step, project);
  const config = report?.config || !named ? configIn(report, from, project) : named;
  // A command that runs several configs was cut at the first, which may not be the one that failed.
  const fits = given.testCommand || !named || !config || named === config || !project.disk.exists(named);
  const testCommand = (fits && known) || (config && !isOtherRunner && commandForConfig(config, from, project));
  if (!testCommand) return { refusal: say.run.commandUnknown };
  const choices = given.testCommand ? [] : [say.run.chosenCommand(quote(testCommand, LONGEST_SHOWN))];
  if (given.setupCommand) return { testCommand, setupCommand: given.setupCommand, choices };

  const servers = config ? serversOf(report, config, project) : [];
  const build = buildFor({ testCommand, from, folder: config ? posix.dirname(config) : from, servers }, project);
  if (!build) return { testCommand, choices };
  if (!build.command) return { refusal: say.run.buildUnknown(quote(build.output)) };
  const chosen = say.run.chosenBuild(quote(build.command, LONGEST_SHOWN), quote(build.output));
  return { testCommand, setupCommand: build.command, choices: [...choices, chosen] };
}
