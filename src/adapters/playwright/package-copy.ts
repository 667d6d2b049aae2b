// Copies installed packages. Turbopack refuses links that leave the project, and a hard link would let a write through.
import { constants, existsSync, lstatSync, realpathSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, readlink, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** What tools built from head's code. */
const BUILT = /^\.(cache|tmp|vite(-temp)?)$/;

export class PackageCopy {
  /** The folders of the repository that a package links to. */
  readonly workspaces = new Set<string>();
  readonly #checkout: string;
  readonly #tree: string;

  constructor(checkout: string, tree: string) {
    this.#checkout = checkout;
    this.#tree = tree;
  }

  /** `folder` is a `node_modules`, from the repository's root. */
  async add(folder: string): Promise<void> {
    const [source, target] = [join(this.#checkout, folder), join(this.#tree, folder)];
    await mkdir(dirname(target), { recursive: true });
    if (!lstatSync(source).isSymbolicLink()) return this.#copy(source, target, true);
    const real = realpathSync(source);
    return this.#inCheckout(real) === undefined ? this.#linkEach(real, target) : this.#link(source, target);
  }

  #inCheckout(path: string): string | undefined {
    const inner = relative(this.#checkout, path);
    return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner;
  }

  /** A link into the checkout must lead into the tree, or edits to a workspace package would have no effect. */
  async #link(source: string, target: string): Promise<void> {
    const named = resolve(dirname(source), await readlink(source));
    const inner = this.#inCheckout(named) ?? (existsSync(named) ? this.#inCheckout(realpathSync(named)) : undefined);
    if (inner === undefined) return symlink(named, target);
    if (!inner.split(sep).includes('node_modules')) this.workspaces.add(inner || '.');
    await symlink(relative(dirname(target), join(this.#tree, inner)) || '.', target);
  }

  /** Packages that the checkout only links to are not its own. One link each, so that an install replaces only the links. */
  async #linkEach(from: string, to: string): Promise<void> {
    await mkdir(to);
    for (const entry of await readdir(from, { withFileTypes: true })) {
      const [source, target] = [join(from, entry.name), join(to, entry.name)];
      if (entry.isSymbolicLink()) await this.#link(source, target);
      else if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) await this.#linkEach(source, target);
      else if (!BUILT.test(entry.name)) await symlink(source, target);
    }
  }

  async #copy(from: string, to: string, isTop = false): Promise<void> {
    await mkdir(to);
    const entries = (await readdir(from, { withFileTypes: true })).filter(({ name }) => !(isTop && BUILT.test(name)));
    const copies = entries.map(async (entry) => {
      const [source, target] = [join(from, entry.name), join(to, entry.name)];
      if (entry.isSymbolicLink()) return this.#link(source, target);
      if (entry.isDirectory()) return this.#copy(source, target);
      if (!entry.isFile()) return;
      await copyFile(source, target, constants.COPYFILE_FICLONE);
      if (basename(from) === '.bin') await this.#mendLauncher(target);
    });
    // None may still be writing when an error has the folder removed.
    for (const copy of await Promise.allSettled(copies)) if (copy.status === 'rejected') throw copy.reason;
  }

  /** pnpm's launchers are scripts that spell out where they were installed. */
  async #mendLauncher(path: string): Promise<void> {
    const text = await readFile(path, 'utf8');
    if (text.startsWith('#!') && text.includes(this.#checkout + sep))
      await writeFile(
        path,
        text
          .replaceAll(`="${this.#checkout}/`, `="${this.#tree}/`)
          .replaceAll(`:${this.#checkout}/`, `:${this.#tree}/`),
      );
  }
}
