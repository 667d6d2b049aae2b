import { posix } from 'node:path';
import picomatch from 'picomatch';
import stripJsonComments from 'strip-json-comments';
import { groupBy, memoize } from '../text/collections.ts';
import { baseName, sharedFolders } from '../text/paths.ts';

export type Json = Readonly<Record<string, unknown>>;

/** `folder` is `.` at the root. */
export type Package = Readonly<{ folder: string; manifest: Json }>;

export type Packages = Readonly<{
  /** Innermost first. */
  around(file: string): readonly Package[];
  /** The repository's own package that a file gets when it imports this name. */
  named(name: string, from: string): Package | undefined;
}>;

export const objectIn = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});

export const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

/** JSON with comments. A broken file configures nothing. */
export function readJson(text = ''): Json {
  try {
    return objectIn(JSON.parse(stripJsonComments(text.trim(), { trailingCommas: true })));
  } catch {
    return {};
  }
}

/** Innermost first, ending with `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === path ? ['.'] : [folder, ...foldersAbove(folder)];
}

export const dependenciesOf = ({ manifest }: Package): Json => ({
  ...objectIn(manifest.devDependencies),
  ...objectIn(manifest.dependencies),
});

export function packagesIn(sources: ReadonlyMap<string, string>): Packages {
  const byFolder = new Map<string, Package>();
  for (const [file, text] of sources) {
    const folder = baseName(file) === 'package.json' && posix.dirname(file);
    if (folder) byFolder.set(folder, { folder, manifest: readJson(text) });
  }
  const byName = groupBy(byFolder.values(), ({ manifest }) => manifest.name);
  const inFolder = memoize((folder: string) =>
    foldersAbove(`${folder}/package.json`).flatMap((above) => byFolder.get(above) ?? []),
  );
  const around = (file: string) => inFolder(posix.dirname(file));

  const isWorkspace = memoize(({ folder }: Package) =>
    foldersAbove(folder).some((root) => {
      if (['pnpm-workspace.yaml', 'lerna.json', 'rush.json'].some((name) => sources.has(posix.join(root, name))))
        return true;
      const { workspaces } = byFolder.get(root)?.manifest ?? {};
      return stringsIn(objectIn(workspaces).packages ?? workspaces).some(
        (glob) => !glob.startsWith('!') && picomatch.isMatch(folder, posix.join(root, glob, '.')),
      );
    }),
  );

  return {
    around,
    // A fixture or an example may bear the name of a package from the registry.
    named: (name, from) =>
      byName
        .get(name)
        ?.filter(
          (found) =>
            isWorkspace(found) ||
            around(from).some(
              (own) =>
                (own === found && own.manifest.exports) ||
                /^(workspace|file|link|portal):/.test(stringsIn(dependenciesOf(own)[name]).join()),
            ),
        )
        .sort((a, b) => sharedFolders(`${b.folder}/`, from) - sharedFolders(`${a.folder}/`, from))[0],
  };
}
