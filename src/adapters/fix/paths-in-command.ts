import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';

/** A word of shell text, with its quoted parts. */
const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+/g;
const PLAIN = /^(?:'([^']*)'|"([^"$`\\]*)"|([^'"$`\\*?~]+))$/;

const quoted = (path: string) => `'${path.replaceAll("'", String.raw`'\''`)}'`;

/**
 * The user wrote `command` for the folder `typedIn`, and it runs at the root of `copy`. A relative path that names a
 * file only from the former is made absolute. It leads into the copy if that has the file, as the agent might edit it.
 */
export function withPathsResolved(command: string, typedIn: string, checkout: string, copy: string): string {
  return command.replace(WORD, (word, at: number) => {
    const path = PLAIN.exec(word)?.slice(1).find(Boolean);
    const isWrittenTo = />\s*$/.test(command.slice(0, at));
    // A bare name is a program, or a word of the agent's own.
    if (!path || isAbsolute(path) || !/[./]/.test(path) || isWrittenTo) return word;
    const file = resolve(typedIn, path);
    if (!existsSync(file) || !statSync(file).isFile()) return word;
    const inCheckout = relative(checkout, join(realpathSync(dirname(file)), basename(file)));
    const twin = join(copy, inCheckout);
    if (!inCheckout.startsWith('../') && existsSync(twin)) return twin === resolve(copy, path) ? word : quoted(twin);
    return !path.startsWith('../') && existsSync(join(copy, path)) ? word : quoted(file);
  });
}
