import type { Place, TestError } from '../domain/run.ts';
import { stripAnsi } from '../text/text.ts';
import { pathOf } from './fields.ts';

// V8 starts a frame with "at", and Vitest with "❯".
const FRAME = /^[ \t]{1,16}(?:at|❯) (.{1,1000}):(\d{1,9}):\d{1,9}\)?$/gm;

// An error with no stack has its place only above its code.
const ABOVE_SNIPPET = /^ {3}at (\S.{0,1000}):(\d{1,9})\n\n/m;

/** For formats that have only the text. As in Playwright, the place is the first frame outside any package. */
export function errorFromText(message: string): TestError {
  const [, file, line] = ABOVE_SNIPPET.exec(stripAnsi(message)) ?? [];
  const location = firstOwnFrame(message) ?? (file ? { file: pathOf(file), line: Number(line) } : undefined);
  return location ? { message, location } : { message };
}

function firstOwnFrame(message: string): Place | undefined {
  for (const [frame, where = '', line] of stripAnsi(message).matchAll(FRAME)) {
    const path = frame.endsWith(')')
      ? where.slice(where.indexOf('(') + 1)
      : where.replace(frame.includes('❯') ? /^\S+ / : /^async /, '');
    const file = pathOf(path).replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '');
    if (Number(line) > 0 && !/^node:|^https?:|node_modules\/|<anonymous>/.test(file))
      return { file, line: Number(line) };
  }
  return undefined;
}
