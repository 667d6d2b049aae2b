// Code that an install generates, such as a database client. The checkout's was made from head, so each run makes its own.
import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';

/** Such a script fetches things or sets git up, which one run after another has no use for. */
const INSTALLS = /\b(install|ci|bootstrap|husky)\b/;

/** `isNeeded`: it has other input than in the checkout, so what the checkout generated will not do. */
export type Generator = Readonly<{
  text: string;
  cwd: string;
  env: Readonly<Record<string, string>>;
  isNeeded: boolean;
}>;

export const textOf = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'latin1').replaceAll('\r\n', '\n') : undefined;

function scriptsIn(folder: string): string[] {
  try {
    const { postinstall, prepare } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).scripts;
    return [postinstall, prepare].filter((script) => typeof script === 'string' && !INSTALLS.test(script));
  } catch {
    return [];
  }
}

const withParents = (folder: string): string[] => (folder === '.' ? ['.'] : [folder, ...withParents(dirname(folder))]);

/** `homes` are the folders of the packages that the checkout installed. */
export function generatorsFor(
  files: readonly string[],
  homes: readonly string[],
  checkout: string,
  tree: string,
): Generator[] {
  const packages = new Set(files.filter((file) => basename(file) === 'package.json').map(dirname));
  const schemas = files.filter((file) => file.endsWith('.prisma'));
  const homeOf = (file: string) => withParents(dirname(file)).find((folder) => packages.has(folder));
  // The root's scripts often use what its workspaces generate.
  return homes
    .toSorted((a, b) => withParents(b).length - withParents(a).length)
    .flatMap((home) => {
      const cwd = join(tree, home);
      const programs = withParents(home).map((folder) => join(tree, folder, 'node_modules/.bin'));
      const own = schemas.filter((schema) => homeOf(schema) === home);
      const scripts = scriptsIn(cwd);
      // Prisma's own package generates the client on install, with no script of the project's.
      const hasPrisma = own.length > 0 && programs.some((folder) => existsSync(join(folder, 'prisma')));
      if (hasPrisma && !scripts.some((script) => script.includes('prisma'))) scripts.unshift('prisma generate');
      const isSchemaEdited = own.some((schema) => textOf(join(checkout, schema)) !== textOf(join(tree, schema)));
      const env = { PATH: [...programs, process.env.PATH].join(delimiter) };
      return scripts.map((text) => ({ text, cwd, env, isNeeded: isSchemaEdited && text.includes('prisma') }));
    });
}
