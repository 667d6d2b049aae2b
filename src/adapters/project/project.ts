// A checkout as its packages and their scripts. Paths are from its root, which is ".", with forward slashes.
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../reports/fields.ts';
import { git } from '../git/run-git.ts';

const MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'package-lock.json': 'npm' };

export type Disk = Readonly<{
  /** Those that git does not ignore. */
  files: readonly string[];
  exists(path: string): boolean;
  read(path: string): string;
}>;

export type Package = Readonly<{ folder: string; name: string; scripts: Fields; manifest: Fields }>;

/** The folder and those above it, nearest first. */
export const upFrom = (folder: string): string[] =>
  folder === '.' ? ['.'] : [folder, ...upFrom(posix.dirname(folder))];

export const pathIn = (folder: string, path: string): string => posix.join(folder, path, '.').replace(/\/$/, '');

/** `posix.relative` would bring in the current folder. */
export const pathFrom = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`) || '.';

export class Project {
  readonly disk: Disk;
  readonly packages: readonly Package[];

  constructor(disk: Disk) {
    this.disk = disk;
    this.packages = disk.files
      .filter((file) => posix.basename(file) === 'package.json' && !file.includes('node_modules/'))
      .flatMap((file) => {
        try {
          const manifest = fieldsOf(JSON.parse(disk.read(file)));
          const folder = posix.dirname(file);
          return { folder, name: textOf(manifest.name), scripts: fieldsOf(manifest.scripts), manifest };
        } catch {
          // A template, or a fixture that is broken on purpose.
          return [];
        }
      });
  }

  static async open(checkout: string): Promise<Project> {
    const listed = await git(checkout, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    return new Project({
      files: listed.split('\0').filter(Boolean),
      exists: (path) => existsSync(join(checkout, path)),
      read: (path) => readFileSync(join(checkout, path), 'utf8'),
    });
  }

  /** Nearest first. */
  packagesAround = (folder: string): Package[] =>
    upFrom(folder).flatMap((one) => this.packages.find((candidate) => candidate.folder === one) ?? []);

  /** It is in the checkout, and nothing of it is in git. */
  isGenerated = (path: string): boolean =>
    !/^\.$|^\.\.|(^|\/)node_modules(\/|$)/.test(path) &&
    this.disk.exists(path) &&
    !this.disk.files.some((file) => file === path || file.startsWith(`${path}/`) || path.startsWith(`${file}/`));

  managerOf(folder: string): string {
    const locks = upFrom(folder).flatMap((one) =>
      Object.entries(MANAGERS).filter(([lock]) => this.disk.files.includes(pathIn(one, lock))),
    );
    const declared = this.packagesAround(folder).flatMap(
      ({ manifest }) => /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(textOf(manifest.packageManager)) ?? [],
    );
    return declared[0] ?? locks[0]?.[1] ?? 'npm';
  }
}
