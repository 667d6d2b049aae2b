import type { Progress } from '../../domain/progress.ts';
import { layOut, type Row } from '../../outputs/text-layout.ts';
import { progress as onTerminal } from '../terminal.ts';

const WIDEST = 110;
const NARROWEST = 40;

export const textOf = (rows: readonly Row[], columns = WIDEST, color = false): string =>
  `${rows.flatMap((row) => layOut(row, columns, color)).join('\n')}\n`;

export function show(stream: NodeJS.WriteStream, rows: readonly Row[]): void {
  const { FORCE_COLOR } = process.env;
  const color = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && stream.hasColors();
  stream.write(textOf(rows, Math.max(NARROWEST, Math.min(WIDEST, stream.columns || WIDEST)), color));
}

/** A stage can take many minutes, so a log gets a line for it too. */
export const progress: Progress = {
  stage(title, work) {
    if (!process.stderr.isTTY) process.stderr.write(`${title}…\n`);
    return onTerminal.stage(title, work);
  },
};
