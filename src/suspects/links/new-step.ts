// The flow gained a step that the test does not take.
import { type Message, say } from '../../messages/message.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import { type Edit, liesAt, lineWith } from '../edits.ts';
import type { Clue, Inquiry, Matcher } from '../inquiry.ts';
import { pageBroke } from '../terms.ts';
import { isMarkup } from './elements.ts';

const REQUIRED_FIELD = /<(input|select|textarea)\b[^<]*\brequired\b/;
const ASKS_FIRST = /\bconfirm\(/;
const DIALOG = /^( *)- (?:alert)?dialog.*(?:\n\1 .*)*/m;

const gains = ({ before, after }: Edit, pattern: RegExp) => pattern.test(after) && !pattern.test(before);

/** The control that the test used last lies in the edited code, or names it: by a handler, an id or a class. */
function followsLastAction({ units }: Edit, { graph, lastAction }: Inquiry): boolean {
  const lineAt = (file: string, line: number) => graph.linesOf(file)[line - 1] ?? '';
  return lastAction.some(({ file, line }) => {
    const lines = [2, 1, 0].map((above) => lineAt(file, line - above));
    const opening = lines.findLastIndex((text) => /<[a-z]/i.test(text));
    const control = lines.slice(Math.max(0, opening)).join(' ');
    const attributes = stringsOf(control).join(' ');
    return units.some((unit) => {
      const selectors = lineAt(unit.file, unit.start).match(/(?<=['"][#.[]?)[\w-]{3,}/g) ?? [];
      return (
        unit === graph.unitAt({ file, line }) ||
        containsWords(control, unit.name ?? '') ||
        selectors.some((name) => containsWords(attributes, name))
      );
    });
  });
}

/** The control that the test used has handed its job to the new one, or what the test waits for now hangs on new state. */
function standsInTheWay(edit: Edit, { edits, focus, lastAction }: Inquiry): boolean {
  const siblings = edits.filter(({ hunk }) => hunk.file === edit.hunk.file);
  const isName = (token: string) => /^[a-z]\w{3,}$/.test(token);
  const handedOver = siblings.flatMap((other) =>
    other !== edit && liesAt(other, lastAction) ? other.lostTokens.filter(isName) : [],
  );
  const states = siblings.flatMap(
    ({ after }) => /(?:const|let) \[?(\w+)[^=]{0,80}= (?:usestate|ref|\$state|signal)\b/.exec(after)?.[1] ?? [],
  );
  const isGated = states.some((state) => new RegExp(`(if="|if |\\{)!?${state}("|\\}| &&| \\?)`).test(edit.after));
  return (
    handedOver.some((name) => edit.gainedTokens.includes(name)) ||
    (isGated && (liesAt(edit, focus) || edit.removed.length > 0))
  );
}

export const newStep: Matcher = (inquiry) => {
  const { finding, seen, lastAction, isNewTest } = inquiry;
  const { capture, symptom } = finding;
  if (pageBroke(finding) || isNewTest || !finding.test) return undefined;
  const sentNothing = !capture.trace?.requests.some(({ age, method }) => age === 0 && method !== 'GET');
  // The test may be at work in a dialog that was always there.
  const dialog = /dialog/.test(symptom.locator ?? '') ? '' : normalise(DIALOG.exec(capture.snapshot ?? '')?.[0] ?? '');
  const buttons = [...seen.matchAll(/button "([^"]+)"|>([^<>]+)<\/button>/g)]
    .map((match) => match[1] ?? match[2])
    .join('\n');

  return (edit) => {
    if (!isMarkup(edit) || !inquiry.mayShow(edit)) return undefined;
    const step = (reason: Message, mark: string | RegExp, direct = true): Clue => ({
      kind: 'new-step',
      direct,
      reason,
      line: lineWith(edit, mark),
    });
    const shownIn = (text: string) =>
      edit.gained.filter((phrase) => /\p{L}{3}/u.test(phrase) && containsWords(text, normalise(phrase)));

    if (sentNothing && gains(edit, ASKS_FIRST) && followsLastAction(edit, inquiry))
      return step(say.suspects.addsConfirmation, ASKS_FIRST);
    const isInForm = lastAction.some(({ file }) => file === edit.hunk.file) && !symptom.headline.includes('.fill');
    if (sentNothing && gains(edit, REQUIRED_FIELD) && isInForm && (!capture.snapshot || shownIn(seen).length > 0))
      return step(say.suspects.addsRequiredField, 'required');
    if (edit.lost.some((phrase) => /^\p{Lu}/u.test(phrase))) return undefined;
    const [label] = shownIn(buttons);
    if (label && standsInTheWay(edit, inquiry)) return step(say.suspects.addsClick(quote(label)), label);
    const question = shownIn(dialog).find((phrase) => phrase.includes(' '));
    // A dialog that merely gained a line is no new step.
    return question
      ? step(say.suspects.addsDialog(quote(question)), question, /dialog|modal|confirm/.test(edit.after))
      : undefined;
  };
};
