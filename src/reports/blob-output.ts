// What a blob report holds of the web servers' output. It has no times: only its place among the events ties it to a test.

import type { Attempt, Test } from '../domain/run.ts';
import type { Span } from '../domain/server-output.ts';
import { LogReader } from '../server-output/log-reader.ts';
import { place } from '../server-output/timeline.ts';
import { stripAnsi } from '../text/text.ts';
import type { Report } from './report.ts';
import { withSightings } from './server-output.ts';

export class BlobOutput {
  readonly #reader = new LogReader();
  readonly #passes: Span[] = [];
  readonly #failures: (Span & { attempt: Attempt })[] = [];
  #events = 0;
  /** The stream whose last piece stopped in the middle of a line. */
  #unfinished: unknown;

  /** The place of the event that is being read. */
  next = (): number => ++this.#events;

  write(stream: unknown, piece: string): void {
    // Playwright puts the server's name before each piece, also before one that goes on with a line.
    const text = this.#unfinished === stream ? stripAnsi(piece).replace(/^\[[^\]]{1,40}\] /, '') : piece;
    const at = this.next();
    const endsOtherLine = this.#unfinished !== undefined && this.#unfinished !== stream;
    this.#reader.write(endsOtherLine ? `\n${text}` : text, { start: at, end: at });
    this.#unfinished = piece.endsWith('\n') ? undefined : stream;
  }

  /** `failed` is the attempt, unless it passed. */
  ran(span: Span, failed?: Attempt): void {
    if (failed) this.#failures.push({ ...span, attempt: failed });
    else this.#passes.push(span);
  }

  joinedTo(tests: readonly Test[]): Pick<Report, 'tests' | 'serverErrors'> {
    const log = { ...this.#reader.end(''), span: { start: 0, end: this.#events } };
    const placement = place([log], { failures: this.#failures, passes: this.#passes, slack: 0 });
    return { tests: withSightings(tests, placement), serverErrors: placement.errors };
  }
}
