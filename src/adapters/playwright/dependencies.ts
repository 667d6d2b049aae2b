// What a worktree needs beside its commit's files: packages, and the checkout's local settings.
import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { shortHash } from '../../text/hash.ts';
import { type Generator, generatorsFor, textOf } from './generated-code.ts';
import { PackageCopy } from './package-copy.ts';

// By default pnpm and Bun make hard links, to the same files as the checkout's.
const INSTALLS: Readonly<Record<string, string>> = {
  'package-lock.json': 'npm ci',
  'npm-shrinkwrap.json': 'npm ci',
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile --package-import-method=clone-or-copy',
  'yarn.lock': 'yarn install --frozen-lockfile',
  'bun.lock': 'bun install --frozen-lockfile --backend=copyfile',
  'bun.lockb': 'bun install --frozen-lockfile --backend=copyfile',
};
const LOCAL_SETTINGS = /^(\.env(\.[\w.-]+)?|\.dev\.vars|\.npmrc)$/;
const MANIFEST = /^(package\.json|pyproject\.toml|requirements\.txt)$/;
/** Yarn's Plug'n'Play has no folder of packages, and its map holds only where it was made. */
const PLUG_AND_PLAY = '.pnp.cjs';

export type Install = Readonly<{ text: string; cwd: string }>;

const homesOf = (files: readonly string[]) => [
  ...new Set(['.', ...files.filter((file) => MANIFEST.test(basename(file))).map(dirname)]),
];
const packagesIn = (home: string) => join(home, 'node_modules');
const isThere = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Gives the tree the checkout's Python environment and its untracked settings. */
export function borrowSettings(files: readonly string[], checkout: string, tree: string): void {
  for (const home of homesOf(files).filter((folder) => existsSync(join(checkout, folder)))) {
    for (const name of readdirSync(join(checkout, home))) {
      const [source, target] = [join(checkout, home, name), join(tree, home, name)];
      if (existsSync(target) || !existsSync(source)) continue;
      if (LOCAL_SETTINGS.test(name) && statSync(source).isFile()) copyFileSync(source, target);
      else if (/^\.?venv$/.test(name)) symlinkSync(source, target);
    }
  }
}

async function copyPackages(homes: readonly string[], checkout: string, tree: string, copy: PackageCopy) {
  for (const folder of homes.map(packagesIn))
    if (existsSync(join(checkout, folder)) && !isThere(join(tree, folder))) await copy.add(folder);
}

/** For a worktree that is used once. */
export async function borrowFromCheckout(files: readonly string[], checkout: string, tree: string): Promise<void> {
  borrowSettings(files, checkout, tree);
  await copyPackages(homesOf(files), checkout, tree, new PackageCopy(checkout, tree));
}

/**
 * The packages of a worktree that goes from commit to commit. They are a copy of the checkout's, or with another lock
 * file an install. Each set is made once, and put aside while another is in use.
 */
export class Packages {
  readonly #checkout: string;
  readonly #tree: string;
  readonly #aside: string;
  readonly #copy: PackageCopy;
  /** Of every commit so far. */
  readonly #homes = new Set<string>();
  readonly #installed = new Set<string>();
  /** Names the lock files of the set in use. Empty for the checkout's. */
  #key = '';

  constructor(checkout: string, tree: string, aside: string) {
    this.#checkout = checkout;
    this.#tree = tree;
    this.#aside = aside;
    this.#copy = new PackageCopy(checkout, tree);
  }

  /** Puts the packages for these files in place. Returns the installs that are still needed for that. */
  async provide(files: readonly string[]): Promise<Install[]> {
    const [checkout, tree] = [this.#checkout, this.#tree];
    const homes = homesOf(files);
    for (const home of homes) this.#homes.add(home);
    const hasBeside = (lock: string, name: string) => existsSync(join(checkout, dirname(lock), name));
    const locks = files.filter(
      (file) =>
        Object.hasOwn(INSTALLS, basename(file)) && (hasBeside(file, 'node_modules') || hasBeside(file, PLUG_AND_PLAY)),
    );
    const texts = locks.map((lock) => textOf(join(tree, lock)));
    const hasMap = locks.some((lock) => hasBeside(lock, PLUG_AND_PLAY));
    const isAsInCheckout = !hasMap && locks.every((lock, index) => texts[index] === textOf(join(checkout, lock)));
    this.#use(isAsInCheckout ? '' : shortHash(JSON.stringify([locks, texts]), 16), files);

    if (isAsInCheckout) await copyPackages(homes, checkout, tree, this.#copy);
    // Vite does not notice an edit to a workspace package that it has bundled.
    if (homes.length > 1)
      for (const home of homes) rmSync(join(tree, packagesIn(home), '.vite'), { recursive: true, force: true });
    if (isAsInCheckout || (this.#installed.has(this.#key) && !hasMap)) return [];
    return locks.map((lock) => ({ text: INSTALLS[basename(lock)] ?? '', cwd: join(tree, dirname(lock)) }));
  }

  /** The installs that `provide` asked for are done. */
  markInstalled(): void {
    this.#installed.add(this.#key);
  }

  generatorsFor(files: readonly string[]): Generator[] {
    const isInstalled = (home: string) =>
      this.#copy.workspaces.has(home) || existsSync(join(this.#checkout, packagesIn(home)));
    return generatorsFor(files, homesOf(files).filter(isInstalled), this.#checkout, this.#tree);
  }

  #use(key: string, files: readonly string[]): void {
    if (key === this.#key) return;
    const move = (from: string, to: string) => {
      if (!isThere(from) || isThere(to)) return;
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
    };
    for (const folder of [...this.#homes].map(packagesIn)) {
      if (files.some((file) => file.startsWith(`${folder}/`))) continue;
      move(join(this.#tree, folder), join(this.#aside, `set-${this.#key}`, folder));
      move(join(this.#aside, `set-${key}`, folder), join(this.#tree, folder));
    }
    this.#key = key;
  }
}
