// Rows of the terminal text, and how they are put on the screen.
import stringWidth from 'string-width';
import { oneLine, printable, withoutCommands } from '../text/printable.ts';

export const STYLES = { plain: '', bold: '1', dim: '2', red: '31', green: '32', cyan: '36' } as const;

const LABEL_WIDTH = 9;
/** A line may break at a space, and beside a Han character unless punctuation would be left on its own. */
const BREAK = /(?= )|(?<=[\p{Script=Han}，。；：、])(?![ ，。；：、？！）”`])/u;

/** A paragraph of the output. Only prose is wrapped: a diff or a command must survive copying. */
export type Row = Readonly<{
  text: string;
  label?: string;
  style?: string;
  indent?: number;
  verbatim?: boolean;
  /** A line of a patch that is known to be safe: not even indented. */
  untouched?: boolean;
}>;

export const BLANK: Row = { text: '' };

/** Puts the label on the first of the rows, and the others under it. */
export const labelled = (label: string, rows: readonly Row[]): Row[] =>
  rows.map((row, index) => ({ ...row, label: index === 0 ? label : '' }));

export function layOut(row: Row, columns: number, color: boolean): string[] {
  const { text, label, style = STYLES.plain, indent = 0 } = row;
  const paint = (part: string, codes: string) =>
    color && codes && part.trim() ? `\u001b[${codes}m${part}\u001b[0m` : part;
  if (row.untouched) return [paint(text, style)];
  const gutter = label === undefined ? 0 : LABEL_WIDTH;
  const padded = (word = '') => word + ' '.repeat(gutter - stringWidth(word));
  const lines = row.verbatim
    ? [printable(text).replaceAll('\n', ' ')]
    : wrap(oneLine(text, 1200), columns - indent - gutter);
  // Commands are defused last, as wrapping can move `::` to the start of a line.
  return lines.map((line, index) =>
    `${' '.repeat(indent)}${paint(padded(index === 0 ? label : ''), STYLES.dim)}${paint(withoutCommands(line), style)}`.trimEnd(),
  );
}

/** Never breaks inside a path, so that a terminal can link it. */
function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const word of text.split(BREAK)) {
    used += stringWidth(word);
    if (lines.length > 0 && used <= columns) lines[lines.length - 1] += word;
    else {
      lines.push(word.trimStart());
      used = stringWidth(word.trimStart());
    }
  }
  return lines;
}
