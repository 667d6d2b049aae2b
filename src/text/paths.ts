export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const stemOf = (path: string): string => baseName(path).replace(/\..*/, '');

function sharedTail(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < a.length && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/**
 * Maps a path of another machine, or of a URL, to the repository's file that ends the same way. A file whose whole
 * path matches beats one that shares only its tail; a tie gives no answer.
 */
export function fileFinder(files: readonly string[]): (path: string) => string | undefined {
  const byName = new Map<string, string[]>();
  for (const file of files) {
    const named = byName.get(baseName(file));
    if (named) named.push(file);
    else byName.set(baseName(file), [file]);
  }
  return (path) => {
    const segments = path
      .replaceAll('\\', '/')
      .split('/')
      .filter((segment) => segment && segment !== '.' && segment !== '..');
    const [best, next] = (byName.get(segments.at(-1) ?? '') ?? [])
      .map((file) => {
        const own = file.split('/');
        const shared = sharedTail(own, segments);
        return { file, score: shared + (shared === own.length ? 0.5 : 0) };
      })
      .sort((a, b) => b.score - a.score);
    return best && best.score !== next?.score ? best.file : undefined;
  };
}

export function sharedFolders(a: string, b: string): number {
  const [left, right] = [a.split('/'), b.split('/')];
  return left.findIndex((segment, index) => segment !== right[index]);
}
