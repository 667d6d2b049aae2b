import { posix } from 'node:path';
import { suspectsOrLeads } from '../document/places.ts';
import type { CauseJson } from '../document/schema.ts';
import { roleOf } from '../domain/roles.ts';
import { fileFinder } from '../text/paths.ts';
import type { TestState } from './test-state.ts';

const MOST_FILES = 12;
const MOST_SEARCHED = 2_000;
/** A text that more files hold says nothing about any of them. */
const MOST_HOLDERS = 3;
const IMPORT = /(?:from|import|require)\s*\(?\s*["'](\.{1,2}\/[^"'\n]*)["']/g;
const ENDINGS = ['', '.ts', '.js', '.tsx', '.jsx', '.mjs', '/index.ts', '/index.js'];

function importsOf(file: string, text: string, files: ReadonlySet<string>): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, specifier = '']) => {
    const path = posix.join(posix.dirname(file), specifier);
    const spellings = [path, path.replace(/\.jsx?$/, '')].flatMap((stem) => ENDINGS.map((ending) => stem + ending));
    return spellings.find((spelling) => files.has(spelling)) ?? [];
  });
}

/** Where to look, the likeliest first: the suspects or leads, the test, what it imports, and what holds a text of the error. */
export async function likelyFiles(cluster: CauseJson, { repository, specOf }: TestState): Promise<string[]> {
  const { error, context, tests, evidence } = cluster;
  const all = await repository.listFiles();
  const [known, fileFor] = [new Set(all), fileFinder(all)];
  const said = [error.message, ...evidence.map(({ summary }) => summary)].join('\n');
  const likely = new Set(
    [
      ...suspectsOrLeads(cluster).map(({ file }) => file),
      error.file,
      ...tests.slice(0, 3).map(({ file }) => specOf(file)),
      ...(said.match(/[\w@./-]{1,200}\.\w{1,5}(?=:\d)/g) ?? [])
        .filter((path) => !path.includes('node_modules'))
        .map(fileFor),
      context?.file,
    ].flatMap((file) => file ?? []),
  );
  // A set's loop also visits what is added on the way.
  for (const file of likely) {
    if (likely.size >= MOST_FILES) break;
    const text = (await repository.readFiles([file])).get(file) ?? '';
    for (const imported of importsOf(file, text, known)) likely.add(imported);
  }
  const app = all.filter((file) => /^(code|template|locale)$/.test(roleOf(file))).slice(0, MOST_SEARCHED);
  const texts = likely.size < MOST_FILES ? [...(await repository.readFiles(app))] : [];
  for (const [, , quoted = ''] of error.message.matchAll(/(["'])([^"'\n]{4,80})\1/g)) {
    const holders = texts.filter(([, text]) => text.includes(quoted));
    if (holders.length <= MOST_HOLDERS) for (const [file] of holders) likely.add(file);
  }
  return [...likely].slice(0, MOST_FILES);
}
