import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import type { CacheFolder } from './cache-folder.ts';

/**
 * Runs a CommonJS chunk of the bundle, and those that it requires, on the bytecode of an earlier run. Node's own compile
 * cache is not in Node 20, and is taken before a module runs, so it lacks the functions that compile on first call.
 */
export function runWithCache(entry: string, cache: CacheFolder): void {
  const modules = new Map<string, { exports: unknown }>();
  const scripts = new Map<string, Script>();
  let hasMissed = false;

  function compile(file: string): Script {
    const source = readFileSync(file);
    // V8 compares only the length of the source.
    const name = [basename(file), crc32(source).toString(16), process.version, process.arch].join('-');
    const cachedData = cache.read(name);
    const wrapped = `(function(exports,require,module,__filename,__dirname){${source.toString()}\n})`;
    const script = new Script(wrapped, { filename: file, cachedData });
    hasMissed ||= !cachedData || script.cachedDataRejected === true;
    scripts.set(name, script);
    return script;
  }

  function load(file: string): unknown {
    const known = modules.get(file);
    if (known) return known.exports;
    const [loading, folder] = [{ exports: {} }, dirname(file)];
    const requireFrom = (id: string) => (id.startsWith('.') ? load(resolve(folder, id)) : require(id));
    modules.set(file, loading);
    compile(file).runInThisContext().call(loading.exports, loading.exports, requireFrom, loading, file, folder);
    return loading.exports;
  }

  // A run that needed a new chunk took a new way through the others too, so all of them are saved again.
  process.on('exit', () => {
    if (hasMissed) cache.write([...scripts].map(([name, script]) => [name, script.createCachedData()]));
  });
  load(entry);
}
