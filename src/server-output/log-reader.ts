import type { LoggedError, LoggedKind, ServerLog, Span } from '../domain/server-output.ts';
import { shortHash } from '../text/hash.ts';
import { maskNumbers } from '../text/mask.ts';
import { announcesWarning, type Head, headIn, isBanner, isBelowError, saysExited, TRACEBACK } from './heads.ts';
import { type Line, LONGEST_RECORD, linesIn } from './lines.ts';
import { isFrame, isLonePlace, placesIn } from './places.ts';

/** docs/reports.md states these. */
const MOST_ERRORS = 200;
const MOST_TIMES = 1_000;
const MOST_LINES = 120;
const LONGEST_TEXT = 4_000;
const TAIL_LINES = 20;
/** How far above an error its file may be named, and how far below it the process may be said to have ended. */
const NEARBY = 4;
const MOST_MESSAGE_LINES = 30;

const CONTINUES =
  /^(?:\s|$|[}\]]|[>^|]|\d+ *\||Caused by|\[cause\]|Require stack|- |#\d+ |Stack trace|goroutine \d|created by |[\w./*()-]+\(.*\)$)/;
const CHAINS = /^(?:During handling of the above|The above exception was)/;
/** Playwright's own account of a failed test, when the log is that of a whole job. */
const TEST_FAILURE = /^ {2}\d+\) .* › |^(?:##\[|::)(?:error|warning|notice)\b.* › /;
const RUNNER_ERROR = /config\.webServer|^##\[/;
const REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE) (\/[^\s?"]*)|(?:Exception on|Server Error:) (\/[^\s?"]*)/;

type Block = Head & {
  lines: string[];
  message: string;
  time?: Span;
  above: string;
  isWarning: boolean;
  /** Python's message is still to come. */
  inTraceback: boolean;
};
type Kept = Omit<LoggedError, 'isLast'> & { times: Span[]; count: number };
type Closed = { block: Block; below: string[] };

/** Finds the errors in the output of a server or a build. Takes it in pieces, in linear time and bounded memory. */
export class LogReader {
  readonly #errors = new Map<string, Kept>();
  #rest = '';
  #tail: string[] = [];
  /** The last lines that belong to no error. */
  #recent: Line[] = [];
  #open?: Block;
  /** Kept back until the lines below it have shown whether the process lived on. */
  #closed?: Closed;
  #inTestFailure = false;
  #span?: Span;

  /** `time` is for output whose lines are timed by their place in a report. */
  write(chunk: string, time?: Span): void {
    const lines = chunk.split('\n');
    lines[0] = this.#rest + lines[0];
    this.#rest = (lines.pop() ?? '').slice(0, LONGEST_RECORD);
    for (const raw of lines) for (const line of linesIn(raw)) this.#read(time ? { text: line.text, time } : line);
  }

  end(name: string): ServerLog {
    if (this.#rest) this.write('\n');
    this.#close();
    const endsInError = this.#closed?.below.length === 0;
    const last = this.#keepClosed();
    const errors = [...this.#errors.values()].map(({ count, ...error }) => ({
      ...error,
      isLast: endsInError && count === 1 && error.id === last,
    }));
    return { name, errors, span: this.#span, tail: this.#tail.join('\n') };
  }

  #read(line: Line): void {
    const { text, time } = line;
    if (time) this.#span = { start: this.#span?.start ?? time.start, end: time.end };
    if (text && this.#tail.push(text) > TAIL_LINES) this.#tail.shift();
    this.#inTestFailure = TEST_FAILURE.test(text) || (this.#inTestFailure && /^(?:\s|$)/.test(text));
    if (this.#inTestFailure) this.#close();
    else if (!(this.#open ? extend(this.#open, text) : this.#reopen(text))) {
      const block = this.#blockFrom(line);
      this.#close();
      if (block) {
        this.#open = block;
        this.#recent = [];
      } else this.#passOver(line);
    }
  }

  /** A stack that comes some lines after an error that had none is its own: the message had several lines. */
  #reopen(text: string): boolean {
    const closed = this.#closed;
    if (!closed || !/^\s+at /.test(text) || closed.block.kind === 'build' || closed.block.lines.some(isFrame))
      return false;
    const { block, below } = closed;
    if (block.message.endsWith(':')) block.message += ` ${below.at(-1)}`;
    block.lines.push(...below, text);
    [this.#open, this.#closed] = [block, undefined];
    return true;
  }

  #passOver(line: Line): void {
    if (this.#recent.push(line) > NEARBY) this.#recent.shift();
    const closed = this.#closed;
    if (!closed || !line.text || RUNNER_ERROR.test(line.text)) return;
    if (closed.below.push(line.text) > MOST_MESSAGE_LINES) this.#keepClosed();
  }

  #blockFrom({ text, time }: Line): Block | undefined {
    if (RUNNER_ERROR.test(text)) return undefined;
    const inTraceback = TRACEBACK.test(text);
    const previous = this.#recent.at(-1);
    // A stack under a line that names no exception, such as `Could not save: boom`.
    const isBareStack = previous?.text && /^\s/.test(text) && isFrame(text) && !inTraceback;
    const head = inTraceback || isBareStack ? ({ kind: 'exception', at: 0 } as const) : headIn(text);
    if (!head) return undefined;
    const recent = this.#recent.map((line) => line.text);
    const from = isBareStack
      ? recent.length - 1
      : recent.findLastIndex((line) => (head.kind === 'build' ? isLonePlace(line) : /^\S+\.\w+:\d+$/.test(line)));
    const above = recent.slice(0, from < 0 ? undefined : from).findLast(Boolean) ?? '';
    const own = isBareStack ? previous.text : text;
    const isAnnounced = head.at === 0 && (inTraceback || head.kind === 'build' || /:$/.test(above));
    return {
      ...head,
      lines: [...(from < 0 ? [] : recent.slice(from)), text],
      message: own.slice(head.at).trim(),
      time: time ?? previous?.time,
      above,
      isWarning: isBelowError(isBareStack ? own : text.slice(0, head.at)) || (isAnnounced && announcesWarning(above)),
      inTraceback,
    };
  }

  #close(): void {
    const block = this.#open;
    this.#open = undefined;
    if (!block || block.isWarning) return;
    this.#keepClosed();
    this.#closed = { block, below: [] };
  }

  /** Returns the error's id. */
  #keepClosed(): string | undefined {
    const error = this.#closed && errorOf(this.#closed);
    const time = this.#closed?.block.time;
    this.#closed = undefined;
    if (!error) return undefined;
    const kept = this.#errors.get(error.id) ?? { ...error, times: [], count: 0 };
    kept.count++;
    if (time && kept.times.length < MOST_TIMES) kept.times.push(time);
    this.#errors.delete(error.id);
    this.#errors.set(error.id, kept);
    // The first errors tell of the start, and the last of the end.
    if (this.#errors.size > MOST_ERRORS) this.#errors.delete([...this.#errors.keys()][MOST_ERRORS / 2] as string);
    return error.id;
  }
}

/** Adds the line to the block if it belongs there. */
function extend(block: Block, text: string): boolean {
  if (!belongsTo(block, text)) return false;
  // The innermost frames are the first, but in Python the last.
  if (block.lines.length >= MOST_LINES) block.lines.splice(MOST_LINES / 2, 1);
  block.lines.push(text);
  return true;
}

function belongsTo(block: Block, text: string): boolean {
  if (block.inTraceback) {
    if (/^\S/.test(text) && !CHAINS.test(text) && !TRACEBACK.test(text)) {
      block.message = text;
      block.inTraceback = false;
    }
    return true;
  }
  if (CHAINS.test(text)) block.inTraceback = true;
  if (block.inTraceback || isFrame(text)) return true;
  if (block.kind === 'build') return belongsToBuild(block, text);
  // Next.js indents each new error by one space, and Node the fields of an error by two.
  if (/^ ?\S/.test(text) && !/^Caused by/.test(text) && headIn(text)) return false;
  if (/^ \S/.test(text) && !/^ [\d>^|]/.test(text)) return false;
  return CONTINUES.test(text);
}

/** A compiler's errors are one, however many it lists. */
function belongsToBuild(block: Block, text: string): boolean {
  if (announcesWarning(text) || /(?:^|\s)[Ww]arning\b/.test(text) || saysExited(text)) return false;
  const isPlace = isLonePlace(text);
  if (isBanner(block.message) && text.trim() && !isPlace && block.lines.length < 3 * NEARBY) {
    block.message = text.trim();
    return true;
  }
  if (/^ ?\S/.test(text) && REQUEST.test(text)) return false;
  return isPlace || CONTINUES.test(text) || /^(?:file: |\d+[: ])/.test(text) || headIn(text)?.kind === 'build';
}

function errorOf({ block, below }: Closed): Omit<LoggedError, 'isLast'> | undefined {
  const { lines, above, message } = block;
  const hasExited = below.slice(0, NEARBY).some(saysExited);
  const kind: LoggedKind = block.kind === 'exception' && hasExited ? 'crash' : block.kind;
  // Prose that only mentions an error has no stack.
  if (kind === 'exception' && !lines.some(isFrame) && !/^[\w.:]*(?:Error|Exception)\b.{0,64}: /.test(message))
    return undefined;
  const frames = placesIn(lines, message, kind === 'build');
  const request = REQUEST.exec([lines[0], below[0], above].join('\n'));
  const [top] = frames;
  return {
    id: shortHash([kind, maskNumbers(message.slice(0, 300)), top?.file, top?.line].join('\n'), 8),
    kind,
    message,
    frames,
    text: textOf(lines),
    path: request?.[1] ?? request?.[2],
  };
}

/** Whole lines, since half a secret no longer looks like one. Python's stack is cut from its outer end. */
function textOf(lines: readonly string[]): string {
  const isPython = lines.some((line) => TRACEBACK.test(line));
  let room = LONGEST_TEXT;
  const fits = (line: string) => {
    room -= line.length + 1;
    return room >= 0;
  };
  return (isPython ? lines.toReversed().filter(fits).reverse() : lines.filter(fits)).join('\n').trimEnd();
}

export function readLog(name: string, text: string): ServerLog {
  const reader = new LogReader();
  reader.write(text);
  return reader.end(name);
}
