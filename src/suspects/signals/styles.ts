import type { Link } from '../../domain/suspect.ts';
import { type Message, say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import type { Inquiry, Signal } from '../inquiry.ts';

const COVERS = /\b(position|z-index|inset|pointer-events|transform)\s*:/;
const HIDES = /display\s*:\s*none|visibility\s*:\s*hidden|\b(max-)?(height|width)\s*:\s*0(px)?\s*;/;
const SIZES = /\b(height|width|top|bottom|left|right|margin[\w-]*|overflow[\w-]*|display)\s*:/;

export const namesInMarkup = (markup: string): string[] =>
  [...markup.matchAll(/ (?:class|id|data-test\w*)="([^"]+)"/g)].flatMap((match) =>
    normalise(match[1] ?? '').split(' '),
  );

export function isStyle({ role, hunk }: Edit, { graph }: Pick<Inquiry, 'graph'>): boolean {
  if (role === 'style') return true;
  const above = /\.(vue|svelte|astro|html)$/.test(hunk.file) ? graph.linesOf(hunk.file).slice(0, hunk.start) : [];
  return (
    above.findLastIndex((line) => line.includes('<style')) > above.findLastIndex((line) => line.includes('</style'))
  );
}

/** Class names and ids in the selectors of the rules that a hunk touches. None for rules that only apply in print. */
function selectorsOf({ hunk }: Edit, { graph }: Inquiry): string[] {
  const above = graph.linesOf(hunk.file).slice(0, hunk.start - 1);
  const open = above.slice(above.findLastIndex((line) => line.startsWith('}')) + 1);
  const heads = [...open, ...hunk.added, ...hunk.removed].filter((line) => /[{,]\s*$|\{.*\}/.test(line)).join('\n');
  return /@media print/.test(heads)
    ? []
    : [...heads.matchAll(/[.#]([a-z][\w-]*)/gi)].map((match) => (match[1] ?? '').toLowerCase());
}

function isOrphaned(variable: string, { graph }: Inquiry): boolean {
  const lines = graph.occurrencesOf(variable).map(({ file, line }) => graph.linesOf(file)[line - 1] ?? '');
  return lines.length > 0 && !lines.some((line) => line.includes(`${variable}:`));
}

function styleLink(edit: Edit, inquiry: Inquiry): Link[] {
  const { symptom, capture, sought } = inquiry.finding;
  const selectors = selectorsOf(edit, inquiry);
  const changed = `${edit.before} ${edit.after}`;
  const link = (strength: number, reason: Message, property?: RegExp): Link[] => [
    {
      hunk: edit.hunk,
      kind: 'element',
      strength,
      reason,
      line: property && lineWhere(edit, (text) => property.test(text)),
    },
  ];
  const own = [
    ...namesInMarkup(symptom.resolved ?? ''),
    ...sought.filter(({ by }) => by === 'attribute').map(({ text }) => text.toLowerCase()),
  ];
  const styled = (names: readonly string[]) => selectors.find((selector) => names.includes(selector));
  const onPage = styled(namesInMarkup(capture.trace?.dom ?? ''));

  const variable = edit.hunk.removed
    .flatMap((line) => /^\s*(--[\w-]+):/.exec(line)?.[1] ?? [])
    .find((name) => isOrphaned(name, inquiry));
  if (variable && (symptom.element === 'covered' || symptom.element === 'hidden')) {
    return link(2.6, say.suspects.dropsStyleVariable(symptom.element, quote(variable)));
  }
  if (symptom.element === 'covered') {
    const cover = styled([...namesInMarkup(symptom.interceptor ?? ''), ...own]);
    if (cover && COVERS.test(changed))
      return link(3.4, say.suspects.movesCover(quote(symptom.interceptor ?? cover, 60), quote(cover)), COVERS);
    if (cover && SIZES.test(changed))
      return link(2.2, say.suspects.resizesCover(quote(symptom.interceptor ?? cover, 60), quote(cover)), SIZES);
    return COVERS.test(changed) && selectors.length > 0
      ? link(onPage ? 1.2 : 0.6, say.suspects.changesStacking, COVERS)
      : [];
  }
  if (HIDES.test(edit.after) && !HIDES.test(edit.before) && selectors.length > 0) {
    // Roles do not match hidden elements, so one that is in the markup and yet not found is hidden.
    const inMarkup =
      sought.length > 0 &&
      sought.every(({ text }) => containsWords(normalise(capture.trace?.dom ?? ''), normalise(text)));
    const hidden = symptom.element === 'hidden' || (symptom.element === 'absent' && inMarkup);
    const name = styled(own) ?? onPage;
    if (hidden && name) return link(styled(own) ? 3.2 : 2.2, say.suspects.hidesElement(quote(name)), HIDES);
    if (hidden || (symptom.element === 'absent' && !capture.trace))
      return link(hidden ? 1 : 0.35, say.suspects.hidesElements, HIDES);
  }
  if (!/screenshot|toHaveCSS|toBeInViewport/i.test(symptom.message)) return [];
  return link(styled(own) ? 2.2 : onPage ? 1 : 0.5, say.suspects.changesStyles);
}

/** A style sheet can only cover, hide or repaint. For any other failure its hunks are set aside. */
export const styles: Signal = (inquiry) =>
  inquiry.edits.filter((edit) => isStyle(edit, inquiry)).flatMap((edit) => styleLink(edit, inquiry));
