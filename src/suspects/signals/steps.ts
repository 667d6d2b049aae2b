import type { Unit } from '../../domain/code.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { placesShowing } from '../../reach/reach.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { surplus } from '../tokens.ts';
import { appEdits } from './elements.ts';
import { liesAt, placesOfLastAction } from './reached.ts';

type Step = Pick<Link, 'reason' | 'line'> | undefined;

const REQUIRED_FIELD = /<(input|select|textarea)\b[^<]*\brequired\b/;
const ASKS_FIRST = /\bconfirm\(/;
const STATE = /(?:const|let) \[?(\w+)[^=]*= (?:useState|ref|\$state|signal|createSignal|writable)\b/;
const CONDITION = /(?:if="|if |\{)!?(\w{3,})(?:"|\}| &&| \?| ===)/;

const sentNothing = ({ finding }: Inquiry) =>
  !finding.capture.trace?.requests.some(({ age, method }) => age === 0 && method !== 'GET');
const gains = ({ before, after }: Edit, pattern: RegExp) => pattern.test(after) && !pattern.test(before);

/** The control that the test used last lies in the edited code, or names it: by a handler, an id or a class. */
function followsLastAction({ units }: Edit, inquiry: Inquiry): boolean {
  const { graph } = inquiry;
  return placesOfLastAction(inquiry).some(({ file, line }) => {
    const lines = graph.linesOf(file);
    const start = lines.slice(0, line).findLastIndex((text) => /<\w/.test(text));
    const names = new Set(
      lines
        .slice(Math.max(0, start), line)
        .join(' ')
        .match(/[\w-]{3,}/g),
    );
    const selectorsOf = (unit: Unit) =>
      [...(graph.linesOf(unit.file)[unit.start - 1] ?? '').matchAll(/['"][#.[]?([\w-]{3,})/g)].map(
        (match) => match[1] ?? '',
      );
    return units.some(
      (unit) =>
        unit === graph.unitAt({ file, line }) ||
        [unit.name ?? '', ...selectorsOf(unit)].some((name) => names.has(name)),
    );
  });
}

function requiredField(edit: Edit, inquiry: Inquiry): Step {
  const { capture, symptom } = inquiry.finding;
  const isOnPage = !capture.snapshot || edit.gained.some((phrase) => containsWords(inquiry.seen, normalise(phrase)));
  if (
    !sentNothing(inquiry) ||
    !gains(edit, REQUIRED_FIELD) ||
    !isOnPage ||
    symptom.headline.includes('.fill') ||
    !placesOfLastAction(inquiry).some(({ file }) => file === edit.hunk.file)
  )
    return undefined;
  return {
    reason: say.suspects.addsRequiredField,
    line: lineWhere(edit, (text) => text.includes('required')),
  };
}

function nativeDialog(edit: Edit, inquiry: Inquiry): Step {
  if (!sentNothing(inquiry) || !gains(edit, ASKS_FIRST) || !followsLastAction(edit, inquiry)) return undefined;
  return {
    reason: say.suspects.addsConfirmation,
    line: lineWhere(edit, (text) => ASKS_FIRST.test(text)),
  };
}

function pageDialog(edit: Edit, { finding }: Inquiry): Step {
  const dialog = normalise(/^( *)- (?:alert)?dialog.*(?:\n\1 .*)*/m.exec(finding.capture.snapshot ?? '')?.[0] ?? '');
  const asked = edit.gained.find((phrase) => phrase.includes(' ') && containsWords(dialog, normalise(phrase)));
  // The test may be at work in a dialog that was always there, and that merely gained a line.
  const isNewToTest = !/dialog/.test(finding.symptom.locator ?? '') && edit.lost.length === 0;
  return asked && isNewToTest ? { reason: say.suspects.addsDialog(quote(asked)) } : undefined;
}

/** The control that the test used has handed its job to a new one. */
function handsOver(edit: Edit, inquiry: Inquiry): boolean {
  const used = placesOfLastAction(inquiry);
  const calls = (code: string): string[] => code.match(/\w{3,}(?=\()|(?<=click=["{])\w+/g) ?? [];
  return inquiry.edits.some(
    (other) =>
      other !== edit &&
      liesAt(other, used) &&
      surplus(calls(other.before), calls(other.after)).some((name) => calls(edit.after).includes(name)),
  );
}

/** What was always shown now waits for a piece of state that the change brings in. */
function waitsForNewState(edit: Edit, { edits, finding, graph }: Inquiry): boolean {
  const siblings = edits.filter(({ hunk }) => hunk.file === edit.hunk.file);
  const states = siblings.flatMap(({ hunk }) => hunk.added.flatMap((line) => STATE.exec(line)?.[1] ?? []));
  const isGated = edit.hunk.added.some((line) => states.includes(CONDITION.exec(line)?.[1] ?? ''));
  const keepsOldLine = edit.hunk.removed.some((line) => line.includes('<') && edit.after.includes(normalise(line)));
  return (
    isGated &&
    finding.symptom.element !== 'present' &&
    (keepsOldLine ||
      liesAt(
        edit,
        finding.sought.flatMap(({ text }) => placesShowing(text, graph)),
      ))
  );
}

function secondClick(edit: Edit, inquiry: Inquiry): Step {
  const onButtons = [...inquiry.seen.matchAll(/button "([^"]+)"|>([^<>]+)<\/button>/g)].map(
    (match) => match[1] ?? match[2] ?? '',
  );
  const label = edit.gained.find(
    (phrase) => /\p{L}{3}/u.test(phrase) && onButtons.some((text) => containsWords(text, normalise(phrase))),
  );
  if (
    !label ||
    edit.lost.some((phrase) => /^\p{Lu}/u.test(phrase)) ||
    !(handsOver(edit, inquiry) || waitsForNewState(edit, inquiry))
  )
    return undefined;
  return { reason: say.suspects.addsClick(quote(label)) };
}

/** The flow gained a step that the test does not take. */
export const newSteps: Signal = (inquiry) =>
  (pageBroke(inquiry.finding) ? [] : appEdits(inquiry)).flatMap((edit): Link[] => {
    const { weight } = inquiry.reachOf(edit);
    if (weight < 0.45 || edit.role === 'locale') return [];
    const step =
      requiredField(edit, inquiry) ??
      nativeDialog(edit, inquiry) ??
      secondClick(edit, inquiry) ??
      pageDialog(edit, inquiry);
    return step ? [{ hunk: edit.hunk, kind: 'new-step', strength: 1.7 + weight, ...step }] : [];
  });
