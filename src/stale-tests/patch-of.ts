import type { Repository } from '../domain/repository.ts';
import { redact } from '../redaction/redact.ts';
import { compareText } from '../text/text.ts';
import { diffOf, withLineEndsOf } from './patch.ts';
import type { TestCode } from './test-code.ts';
import { weakeningIn } from './weakening/weakening.ts';

export type Patch = Readonly<{ diff: string; files: ReadonlyMap<string, string> }>;

/** The patch for this file would show a secret. */
export type Withheld = Readonly<{ secretIn: string }>;

/** A secret is known by its shape, by the name beside it, or by the field that it is typed into. */
function secretLinesIn(file: string, texts: readonly string[], code: TestCode, secrets: readonly string[]) {
  const sides = texts.map((text) => ({ lines: text.split('\n'), safe: redact(text, secrets) }));
  return (line: number) =>
    sides.some(({ lines, safe }) => {
      const text = lines[line - 1] ?? '';
      return redact(text, secrets) !== text || !safe.includes(text);
    }) ||
    code
      .literalsOf(file)
      .some((literal) => literal.line === line && literal.text && literal.uses().some(({ as }) => as === 'secret'));
}

/** From one state of the test code to another. Undefined when no patch can say it exactly. */
export async function patchOf(
  before: TestCode,
  after: TestCode,
  repository: Repository,
  secrets: readonly string[],
): Promise<Patch | Withheld | undefined> {
  const changed = [...after.texts].filter(([file, text]) => text !== before.texts.get(file));
  const originals = await repository.readFiles(changed.map(([file]) => file));
  const files = new Map<string, string>();
  let diff = '';
  for (const [file, text] of changed.sort(([a], [b]) => compareText(a, b))) {
    const original = originals.get(file);
    // Bytes that are not UTF-8 were lost in reading.
    if (original === undefined || original.includes('\ufffd')) return undefined;
    const patched = withLineEndsOf(original, text);
    if (weakeningIn(original, patched)) return undefined;
    const part = diffOf(file, original, patched, secretLinesIn(file, [original, patched], before, secrets));
    if (!part) return { secretIn: file };
    diff += part;
    files.set(file, patched);
  }
  return diff ? { diff, files } : undefined;
}
