// The places in the project's code that a logged error names.

import type { Place } from '../domain/run.ts';

const MOST_FRAMES = 20;
const FILE = String.raw`(?:[A-Za-z]:)?[\w@$+~./\\()[\]-]{1,300}\.[a-z]{1,6}`;

/** Each has the file, then the line. All are anchored, so a long line costs no more than its length. */
const STACK_FRAMES = [
  // V8, and the JVM's `at a.B.c(B.java:12)`.
  /^\s*at (?:[^()]{0,200}\()?(?:async )?(\S{1,400}?):(\d+)(?::(\d+))?\)?(?: \{| ~?\[.{0,100})?$/,
  /^\s*at .{1,400} in (\S{1,400}):line (\d+)$/, // .NET
  /^[\s|]*File "([^"]{1,400})", line (\d+)/, // Python
  /^\s+(\S{1,400}\.go):(\d+)(?: \+0x[\da-f]+)?$/,
  /^\s*(?:from )?(\S{1,400}\.e?rb):(\d+):in /,
  /^#\d+ (\S{1,400}\.php)\((\d+)\)/,
];
const OTHER_PLACES = [
  /^PHP .{1,600} in (\S{1,400}\.php)(?::| on line )(\d+)/,
  /^thread .{1,100} panicked at (\S{1,400}\.rs):(\d+)/,
  // What Node prints above an uncaught error.
  /^((?:file:\/\/|\/|[A-Z]:\\)\S{1,400}\.\w{1,6}):(\d+)$/,
];
/** `a.ts:3:7`, `a.ts(3,7)`, `a.ts (3:7)` and webpack's `a.js 3:7`, anywhere in a compiler's line. */
const COMPILER_PLACE = new RegExp(
  String.raw`(?<![\w@$+~./\\()[\]-])(?:[(\[](?=[./]))?(${FILE})(?::|\(| \(|:\[| )(\d+)[:,]\d`,
);
const COMPILER_FILE = new RegExp(String.raw`^\s*(?:ERROR in |[Ff]ile: |⨯ )?(${FILE})$|^\s*ERROR in (${FILE})`);
const IMPORTER = /(?:imported (?:from|by)|import ".{1,300}?" from|" from) "?(\S{1,400}?\.[a-z]{1,6})\b(?!\/)/;
const IMPORTED =
  /(?:[Cc]annot find module|[Cc](?:an't|ould not) resolve|resolve import|requested module|not exported by) ['"]([^'"]{1,400})['"]/;
const FOREIGN =
  /node_modules|(?:site|dist)-packages|^node:|^internal\/|^<|\/lib\/python\d|\/gems\/|\/vendor\/|\/pkg\/mod\/|\/go\/src\/(?:runtime|net)\//;

const tidy = (file: string) =>
  file
    .replaceAll('\\', '/')
    .replace(/^file:\/\/|^(?:webpack(?:-internal)?|turbopack):\/+(?:\([\w-]+\)\/|\[project\]\/)?/, '')
    .replace(/\?.*/, '');

function firstMatch(patterns: readonly RegExp[], text: string): Place | undefined {
  for (const pattern of patterns) {
    const [, file, line, column] = pattern.exec(text) ?? [];
    if (file) return { file: tidy(file), line: Number(line), column: Number(column) || undefined };
  }
  return undefined;
}

export const isFrame = (text: string): boolean => firstMatch(STACK_FRAMES, text) !== undefined;

/** A line that only says where the error below it is. */
export const isLonePlace = (text: string): boolean =>
  /^(?:⨯ )?\S+(?: \(\d+:\d+\))?$/.test(text.trim()) && compilerPlaceIn(text) !== undefined;

function compilerPlaceIn(text: string): Place | undefined {
  const [, file, named] = COMPILER_FILE.exec(text) ?? [];
  const whole = file ?? named;
  return firstMatch([COMPILER_PLACE], text) ?? (whole?.includes('/') ? { file: tidy(whole), line: 0 } : undefined);
}

/** The importer, then the file that it could not get, which the change may have moved or emptied. */
function importsIn(message: string): Place[] {
  const [importer, imported = ''] = [IMPORTER.exec(message)?.[1], IMPORTED.exec(message)?.[1]];
  const files = [importer, /[/\\].*\.\w{1,6}$/.test(imported) ? imported : undefined];
  return files.flatMap((file) => (file ? [{ file: tidy(file), line: 0 }] : []));
}

/** Innermost first. */
export function placesIn(lines: readonly string[], message: string, isCompiler: boolean): Place[] {
  const places: Place[] = [];
  for (const text of lines) {
    // These files only lead to the one at fault.
    if (/^\s*Import traces?\b/.test(text)) break;
    const place = firstMatch([...STACK_FRAMES, ...OTHER_PLACES], text) ?? (isCompiler && compilerPlaceIn(text));
    if (place) places.push(place);
  }
  if (lines.some((text) => /^[\s|]*File "/.test(text))) places.reverse();
  const all = [...places, ...importsIn(message)].filter(({ file }) => !FOREIGN.test(file));
  const located = all.filter(({ file, line }) => line > 0 || !all.some((other) => other.file === file && other.line));
  return [...new Map(located.map((place) => [`${place.file}:${place.line}`, place])).values()].slice(0, MOST_FRAMES);
}
