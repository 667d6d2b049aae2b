// Source code and hunks as a model sees them: redacted, and with head's line numbers.
import { type Hunk, linesOf } from '../domain/change.ts';
import { roleOf } from '../domain/roles.ts';
import { MASK, redact } from '../redaction/redact.ts';
import { clip } from '../text/text.ts';
import type { Piece } from './context.ts';
import { whyOffLimits } from './files.ts';

const LONGEST_LINE = 200;
const KEY_BLOCK = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]+-----|$)/g;

/** As many lines as were given, so that their numbers hold. */
export function redactedLines(lines: readonly string[], secrets: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const text = lines.join('\n').replace(KEY_BLOCK, (block) => block.replace(/[^\n]+/g, MASK));
  const together = redact(text, secrets).split('\n');
  if (together.length === lines.length) return together;
  // A mask took the place of several lines. Only a line that it left whole is known to be safe.
  const whole = new Set(together);
  return text.split('\n').map((line) => {
    const alone = redact(line, secrets);
    return whole.has(alone) ? alone : MASK;
  });
}

/** One line of a file that `redactedLines` has been through. */
export const numbered = (file: string, line: number, text: string, mark = ' '): Piece => ({
  text: `${mark}${line}| ${clip(text, LONGEST_LINE)}`.trimEnd(),
  position: line,
  span: { file, from: line, to: line },
});

/** A file that was renamed still has its old content. */
export const whyHidden = ({ file, previousPath = file }: Hunk): string | undefined =>
  whyOffLimits(file) ?? whyOffLimits(previousPath);

/** Beside a changed setting or record are only others, which may be private. */
export const mayShowAround = (hunk: Hunk): boolean =>
  !whyHidden(hunk) && !['config', 'data', 'inert'].includes(roleOf(hunk.file));

export function hunkPiece(hunk: Hunk, label: string, mostLines: number, secrets: readonly string[]): Piece {
  const [from, to] = linesOf(hunk);
  const side = (sign: string, lines: readonly string[]) => [
    ...redactedLines(lines, secrets)
      .slice(0, mostLines)
      .map((line) => sign + clip(line, LONGEST_LINE)),
    ...(lines.length > mostLines ? [`${sign}… ${lines.length - mostLines} more lines`] : []),
  ];
  const refusal = whyHidden(hunk);
  const body = refusal ? [`(not shown: ${refusal})`] : [...side('-', hunk.removed), ...side('+', hunk.added)];
  // A label may quote the hunk.
  const heading = redact(`${hunk.file}:${from}${to > from ? `-${to}` : ''} ${refusal ? '' : label}`.trimEnd(), secrets);
  return { text: [heading, ...body].join('\n'), span: { file: hunk.file, from, to } };
}
