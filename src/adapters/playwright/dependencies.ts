import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';

const INSTALLS: Readonly<Record<string, string>> = {
  'package-lock.json': 'npm ci',
  'npm-shrinkwrap.json': 'npm ci',
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install --frozen-lockfile',
  'bun.lock': 'bun install --frozen-lockfile',
};
const LOCAL_SETTINGS = /^\.env(\.[\w.-]+)?$/;

const textOf = (path: string) => (existsSync(path) ? readFileSync(path, 'latin1').replaceAll('\r\n', '\n') : undefined);

/** The installs that a tree needs of its own: none, unless one of its lock files is not the checkout's. */
export function installsFor(files: readonly string[], checkout: string, tree: string): { text: string; cwd: string }[] {
  const locks = files.filter((file) => Object.hasOwn(INSTALLS, basename(file)));
  if (locks.every((file) => textOf(join(checkout, file)) === textOf(join(tree, file)))) return [];
  const installed = locks.filter((file) => existsSync(join(checkout, dirname(file), 'node_modules')));
  return installed.map((file) => ({ text: INSTALLS[basename(file)] ?? '', cwd: join(tree, dirname(file)) }));
}

/** A workspace package is a link into the checkout, and must lead into the tree, or edits to it would have no effect. */
function linkEntries(from: string, to: string, checkout: string, tree: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, link] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory() && (entry.name.startsWith('@') || entry.name === '.bin'))
      linkEntries(source, link, checkout, tree);
    else if (entry.isSymbolicLink()) {
      const inCheckout = relative(
        checkout,
        existsSync(source) ? realpathSync(source) : join(from, readlinkSync(source)),
      );
      const isWorkspace = !inCheckout.startsWith('..') && !inCheckout.split(sep).includes('node_modules');
      symlinkSync(isWorkspace ? join(tree, inCheckout) : source, link);
      // Tools keep their caches in dot folders here, and a link would let them write to the checkout.
    } else if (!entry.name.startsWith('.') || /^\.(pnpm|prisma)$/.test(entry.name)) symlinkSync(source, link);
  }
}

/** Gives the tree the checkout's installed packages, its Python environment and its untracked `.env` files. */
export function borrowFromCheckout(
  files: readonly string[],
  checkout: string,
  tree: string,
  withPackages: boolean,
): void {
  const homes = new Set([
    '.',
    ...files.filter((file) => /^(package\.json|pyproject\.toml|requirements\.txt)$/.test(basename(file))).map(dirname),
  ]);
  for (const home of [...homes].filter((folder) => existsSync(join(checkout, folder)))) {
    for (const name of readdirSync(join(checkout, home))) {
      const [source, target] = [join(checkout, home, name), join(tree, home, name)];
      if (existsSync(target) || !existsSync(source)) continue;
      if (LOCAL_SETTINGS.test(name) && statSync(source).isFile()) copyFileSync(source, target);
      else if (withPackages && name === 'node_modules') linkEntries(realpathSync(source), target, checkout, tree);
      else if (withPackages && /^\.?venv$/.test(name)) symlinkSync(source, target);
    }
  }
}
