// An expected list that gains, loses or reorders items. It is still compared whole.
import { diffArrays } from 'diff';
import { groupBy } from '../text/collections.ts';
import type { Lists } from '../verdicts/intent/comparison.ts';
import { type Edit, isRun, nearest, nearnessOf, type Scene } from './edits.ts';
import type { Literal } from './literals/literal.ts';
import { spelled } from './patch.ts';

const startOf = ({ offsets }: Literal) => (offsets[0] ?? 0) - 1;
const endOf = ({ offsets }: Literal) => (offsets.at(-1) ?? 0) + 1;

function added(beside: Literal, texts: readonly string[], isFirst: boolean): Edit {
  const { delimiter, text } = beside;
  const code = texts.map((item) => delimiter + spelled(item, delimiter) + delimiter).join(', ');
  const at = isFirst ? startOf(beside) : endOf(beside);
  return { literal: beside, text, beside: { start: at, end: at, text: isFirst ? `${code}, ` : `, ${code}` } };
}

/** An item on a line of its own leaves that line empty, since a patch keeps the numbers of the lines. */
function removed(literal: Literal, isLast: boolean, source: string): Edit {
  const [start, end] = [startOf(literal), endOf(literal)];
  const lead = /[^\n]*$/.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? '';
  const before = /^\s*$/.test(lead) || isLast ? (/,? *$|^\s*$/.exec(lead)?.[0] ?? '') : '';
  const after = /^,? */.exec(source.slice(end, end + 20))?.[0] ?? '';
  return { literal, text: literal.text, beside: { start: start - before.length, end: end + after.length, text: '' } };
}

export function listEdits({ expected, received }: Lists, scene: Scene): Edit[] {
  const items = scene
    .literalsAbout([[]])
    .filter(({ list, delimiter }) => list?.length === expected.length && /['"`]/.test(delimiter));
  const arrays = [...groupBy(items, ({ file, list }) => `${file}:${list?.start}`).values()].flatMap((literals) => {
    const isSame = expected.every((text, at) => literals[at]?.text === text);
    const uses = isSame ? literals[0].uses() : [];
    const nearness = Math.max(...uses.filter((use) => isRun(use, scene)).map((use) => nearnessOf(use, scene)));
    return nearness > 0 && uses.every(({ as }) => as === 'expected') ? [{ literals, nearness }] : [];
  });
  const literals = nearest(arrays)[0]?.literals;
  if (!literals) return [];
  if (expected.length === received.length)
    return literals
      .map((literal, at) => ({ literal, text: received[at] ?? '' }))
      .filter(({ literal, text }) => text !== literal.text);
  let next = 0;
  return diffArrays([...expected], [...received]).flatMap(({ value, ...part }) => {
    if (part.added) return added(literals[next - 1] ?? literals[0], value, next === 0);
    const own = literals.slice(next, next + value.length);
    next += value.length;
    const isLast = (literal: Literal) => literal === literals.at(-1) && own.length === 1;
    return part.removed ? own.map((literal) => removed(literal, isLast(literal), scene.textOf(literal.file))) : [];
  });
}
