import { readFile, stat } from 'node:fs/promises';
import { dirname, join, posix, relative } from 'node:path';
import { FlattenMap, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import { escapePath, glob } from 'tinyglobby';
import type { Place } from '../../domain/run.ts';
import type { SourceMaps } from '../../domain/source-map.ts';
import { groupBy } from '../../text/collections.ts';
import { baseName, fileFinder } from '../../text/paths.ts';

const MOST_SCRIPTS = 50;
const LARGEST_FILE = 30_000_000;
const SCRIPT = /\.[cm]?js$/;
const MAP_COMMENT = /\/\/# sourceMappingURL=(\S+)\s*$/;

async function textOf(path: string): Promise<string> {
  if ((await stat(path)).size > LARGEST_FILE) throw new Error('too large');
  return readFile(path, 'utf8');
}

/** The map that a script names, or else the one beside it. Its sources are given from the root. */
async function mapOf(root: string, script: string): Promise<TraceMap | undefined> {
  try {
    const named = MAP_COMMENT.exec(await textOf(join(root, script)))?.[1] ?? `${baseName(script)}.map`;
    if (named.startsWith('data:'))
      return FlattenMap(Buffer.from(named.slice(named.indexOf(',') + 1), 'base64').toString(), script);
    const path = posix.join(dirname(script), decodeURIComponent(named));
    return relative(root, join(root, path)).startsWith('..')
      ? undefined
      : FlattenMap(await textOf(join(root, path)), path);
  } catch {
    // Most scripts have no map, and a frame is still of some use without one.
    return undefined;
  }
}

function placeIn(map: TraceMap, { line, column = 1 }: Place): Place | undefined {
  const found = originalPositionFor(map, { line, column: column - 1 });
  return found.source === null || found.source.includes('node_modules')
    ? undefined
    : { file: found.source.replace(/\?.*/, ''), line: found.line };
}

/** Reads the maps that a build left under `root`, tracked by git or not. */
export const sourceMapsIn =
  (root: string): SourceMaps =>
  async (all) => {
    const places = new Map<Place, Place | undefined>();
    const frames = all.filter(({ file, line, column }) => SCRIPT.test(file) && line > 0 && column);
    const names = [...new Set(frames.map(({ file }) => baseName(file)))].slice(0, MOST_SCRIPTS);
    if (names.length === 0) return places;
    // Sources of the same name are listed too, so that a frame in `src/app.js` is not taken for one in `dist/app.js`.
    const scriptFor = fileFinder(
      await glob(
        names.map((name) => `**/${escapePath(name)}`),
        { cwd: root, dot: true, followSymbolicLinks: false, ignore: ['**/node_modules/**', '**/.git/**'] },
      ),
    );
    for (const [script, own] of groupBy(frames, ({ file }) => scriptFor(file))) {
      const map = script && (await mapOf(root, script));
      if (map) for (const frame of own) places.set(frame, placeIn(map, frame));
    }
    return places;
  };
