// Locators that go stale though no text in them is renamed. Each edit leaves the locator as narrow as it was, or narrower.
import type { Symptom } from '../domain/failure.ts';
import type { Markup } from '../verdicts/intent/markup.ts';
import { type Edit, isRun, nearest, nearnessOf, type Scene } from './edits.ts';
import type { Literal, Use } from './literals/literal.ts';

/** The one literal of that text and use that the failing step leads to. A helper's parameter serves other elements too. */
function atFailure(scene: Scene, isIt: (literal: Literal) => boolean, fits: (use: Use) => boolean): Literal[] {
  const found = scene
    .literalsAbout([[]])
    .filter((literal) => isIt(literal) && literal.uses().every(fits))
    .map((literal) => {
      const uses = literal.uses().filter((use) => isRun(use, scene));
      return { literal, nearness: Math.max(...uses.map((use) => nearnessOf(use, scene))) };
    });
  return nearest(found.filter(({ nearness }) => nearness > 0)).map(({ literal }) => literal);
}

/** A new element's name holds the old one's. Playwright's own error says that an exact match tells them apart. */
export function exactEdits({ element, message, locator = '' }: Symptom, scene: Scene): Edit[] {
  const exact = [...message.matchAll(/ aka .*?'([^'\\\n]+)', (?:\{ )?exact: true/g)].map(([, text]) => text);
  const names = exact.filter((text) => locator.includes(`'${text}'`));
  if (element !== 'ambiguous' || names.length !== 1) return [];
  const isWrittenInCall = ({ as, loose, path, partial }: Use) =>
    as === 'text' && !!loose && path.length === 1 && !partial;
  return atFailure(scene, ({ text, delimiter }) => text === names[0] && delimiter !== '/', isWrittenInCall).flatMap(
    (literal) => {
      const at = (literal.offsets.at(-1) ?? 0) + 1;
      const source = scene.textOf(literal.file);
      const isOption = /\bname: *.$/.test(source.slice(0, literal.offsets[0]).slice(-20));
      const text = isOption ? ', exact: true' : source[at] === ')' ? ', { exact: true }' : '';
      return text ? [{ literal, text: literal.text, beside: { start: at, end: at, text } }] : [];
    },
  );
}

/** The element has another tag, role or level. */
export function markupEdits({ kind, from, to }: Markup, scene: Scene): Edit[] {
  if (kind !== 'tag')
    return atFailure(
      scene,
      ({ text }) => text === from,
      ({ as, passed }) => as === kind && !passed,
    ).map((literal) => ({ literal, text: to }));
  const tag = new RegExp(`(?<=^|[\\s>+~,/])${from}(?=$|[\\s>+~,.#:[/])`);
  return atFailure(
    scene,
    ({ text }) => tag.test(text),
    ({ as }) => as === 'selector',
  ).map((literal) => ({
    literal,
    text: literal.text.replace(tag, to),
  }));
}
