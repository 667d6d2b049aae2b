import type { Place } from '../domain/run.ts';

const MOST_FRAMES = 20;
const SCRIPT_FRAME =
  /^[ \t]*(?:at (?:[^()\n]{0,200} \()?|[\w$.<>/]{0,100}@|❯ (?:\S{1,100} )?)(\S[^()\n]{0,400}?):(\d+)(?::(\d+))?\)?$/gm;
// A page snapshot flattens a stack into one line.
const INLINE_FRAME =
  /\bat (?:[^()\n]{0,100} \()?((?:file:\/\/|https?:\/\/)?\/?[\w@.:/\\-]{1,300}\.\w{1,6}):(\d+):(\d+)/g;
const PYTHON_FRAME = /File \\?"([^"\n\\]{1,300})\\?", line (\d+)/g;
const FOREIGN = /node_modules|site-packages|dist-packages|^node:|^internal\/|<anonymous>|\/lib\/python\d/;

const tidy = (file: string) =>
  file
    .replaceAll('\\', '/')
    .replace(/^(async )?(file:\/\/)?/, '')
    .replace(/\?.*/, '');

function collect(text: string, pattern: RegExp): Place[] {
  const frames: Place[] = [];
  for (const [, file = '', line, column] of text.matchAll(pattern)) {
    if (!FOREIGN.test(file)) frames.push({ file: tidy(file), line: Number(line), column: Number(column) || undefined });
  }
  return frames;
}

/** The project's own frames in a JavaScript or Python stack, innermost first. */
export function framesIn(text: string): Place[] {
  const frames = collect(text, SCRIPT_FRAME);
  if (frames.length > 0) return frames.slice(0, MOST_FRAMES);
  const python = collect(text, PYTHON_FRAME).reverse();
  return (python.length > 0 ? python : collect(text, INLINE_FRAME)).slice(0, MOST_FRAMES);
}
