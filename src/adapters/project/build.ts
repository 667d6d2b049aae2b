// What an earlier step built. An experiment starts from the files in git, so it has to build that again.
import { posix } from 'node:path';
import { fieldsOf } from '../../reports/fields.ts';
import { type Package, type Project, pathIn } from './project.ts';
import { inFolder, runsPlaywright, type Step, scriptOf, stepsOf } from './scripts.ts';
import type { Server } from './servers.ts';

/** A dev server makes `.next` too, but not this file. */
const USUAL_OUTPUTS = ['.next/BUILD_ID', '.output', 'dist', 'build', 'out', 'public/build'];
const SERVES_BUILD =
  /(?:^| )(?:next start|(?:vite|astro|nuxt|nuxi) preview|nuxt start|remix-serve|react-router-serve)(?: |$)/;
const SERVES_SOURCE =
  /(?:^| )(?:dev|develop|webpack-dev-server|(?:ng|webpack|vue-cli-service) serve|react-scripts start|(?:vite|next|nuxt)(?= -|$))(?: |$)/;
const IN_OUTPUT_FOLDER = /(?:^|\/)(?:dist|build|out|(?<!venv\/)bin|lib|target|\.next|\.output)(?:\/|$)/;
const BUILDS = /^(?:build(?::.+)?|npm:build|tsc|tsup|webpack(?!-))$/;

/** `output` is what shows that a build is needed: a generated path, or the command that serves one. */
export type Build = Readonly<{ command?: string; output: string }>;
type Need = Readonly<{ folder: string; output: string; isCertain: boolean }>;

const lineOf = ({ words }: Step) => words.join(' ');

function isBuild({ words, script = '' }: Step): boolean {
  // `node build` and `serve -s build` name a folder.
  const servesFolder = words.some((word) => /^(?:node|serve|http-server|sirv)$/.test(word));
  const names = servesFolder ? [script] : [script, ...words.flatMap((word) => word.split(' '))];
  return names.some((name) => BUILDS.test(name)) && !words.includes('--noEmit');
}

function usualOutputOf(folder: string, project: Project): Need[] {
  const home = project.packagesAround(folder)[0]?.folder ?? folder;
  const output = USUAL_OUTPUTS.map((name) => pathIn(home, name)).find(project.isGenerated);
  return output ? [{ folder, output, isCertain: false }] : [];
}

function needOf(step: Step, project: Project): Need[] {
  const { words, folder } = step;
  if (SERVES_BUILD.test(lineOf(step))) return [{ folder, output: lineOf(step), isCertain: true }];
  if (SERVES_SOURCE.test(lineOf(step)) || /\bdev\b/.test(step.script ?? '')) return [];
  const named = words
    .filter((word) => !word.startsWith('-'))
    .map((word) => pathIn(folder, word))
    .find((path) => IN_OUTPUT_FOLDER.test(path) && project.isGenerated(path));
  return named ? [{ folder: posix.dirname(named), output: named, isCertain: true }] : usualOutputOf(folder, project);
}

const pathsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : typeof value === 'object' && value ? Object.values(value).flatMap(pathsIn) : [];

/** The workspace packages that these depend on, each after its own dependencies. */
function librariesOf(users: readonly Package[], { packages }: Project): Package[] {
  const [seen, ordered] = [new Set<Package>(), new Set<Package>()];
  function visit(user: Package): void {
    if (seen.has(user)) return;
    seen.add(user);
    const names = { ...fieldsOf(user.manifest.dependencies), ...fieldsOf(user.manifest.devDependencies) };
    for (const library of packages.filter(({ name }) => name && Object.hasOwn(names, name))) {
      visit(library);
      ordered.add(library);
    }
  }
  users.forEach(visit);
  return [...ordered];
}

function needOfLibrary({ folder, manifest }: Package, project: Project): Need[] {
  const entries = pathsIn([manifest.main, manifest.module, manifest.exports]);
  const output = entries.map((entry) => pathIn(folder, entry.replace(/\*.*/, ''))).find(project.isGenerated);
  return output ? [{ folder, output, isCertain: false }] : [];
}

/**
 * The build that neither the test command nor a server makes itself, as a command to run in `from`. It has none when no
 * script makes it. `folder` is the config's.
 */
export function buildFor(
  given: Readonly<{ testCommand: string; from: string; folder: string; servers: readonly Server[] }>,
  project: Project,
): Build | undefined {
  const { testCommand, from, folder, servers } = given;
  const before = stepsOf(testCommand, from, project).filter((step) => !runsPlaywright(step));
  const choices = servers.flatMap((server) => server.commands.map((text) => stepsOf(text, server.folder, project)));
  const homeOf = (path: string) => project.packagesAround(path)[0];
  // A build at the root is taken to build the packages below it.
  const covers = (steps: readonly Step[], need: Need) =>
    steps.some(
      (step) => isBuild(step) && project.packagesAround(need.folder).some((one) => one === homeOf(step.folder)),
    );

  const apps =
    choices.length > 0
      ? choices.flatMap((steps) =>
          steps.slice(-1).flatMap((last) => needOf(last, project).filter((need) => !covers(steps, need))),
        )
      : usualOutputOf(folder, project);
  const users = [folder, ...choices.flat().map((step) => step.folder)].flatMap((path) => homeOf(path) ?? []);
  const libraries = librariesOf(users, project)
    .flatMap((library) => needOfLibrary(library, project))
    .filter((need) => choices.length === 0 || !choices.every((steps) => covers(steps, need)));

  const needs = [...libraries, ...apps]
    .filter((need) => !covers(before, need))
    .map((need) => ({ ...need, builder: project.packagesAround(need.folder).find((one) => scriptOf(one, 'build')) }));
  const unmet = needs.find(({ builder, isCertain }) => !builder && isCertain);
  if (unmet) return { output: unmet.output };
  const met = needs.flatMap(({ builder, output }) => (builder ? [{ builder, output }] : []));
  const commands = [...new Set(met.map(({ builder }) => builder.folder))].map((one) => {
    const text = `${project.managerOf(one)} run build`;
    return one === from ? text : `(${inFolder(from, one, text)})`;
  });
  const last = met.at(-1);
  return last && { command: commands.join(' && '), output: last.output };
}
