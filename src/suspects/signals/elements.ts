import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { placesShowing } from '../../reach/reach.ts';
import { phrasesOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { type Inquiry, isApp, type Signal } from '../inquiry.ts';
import { surplus } from '../tokens.ts';
import { placesOfLastAction } from './reached.ts';
import { isStyle, namesInMarkup } from './styles.ts';
import { overlap } from './text.ts';

const STATE_WORDS = { hidden: /hidden|display|visib|v-show|\bopen\b/, disabled: /disabled|readonly/ } as const;
const MOST_ATTRIBUTE_LINES = 4;
const PROMPT = /dialog|modal|consent|cookie|onboarding|tour/i;

export const appEdits = (inquiry: Inquiry) =>
  inquiry.edits.filter((edit) => isApp(edit) && edit.role !== 'data' && !isStyle(edit, inquiry));
const gainsName = ({ gained }: Edit, name: string) =>
  gained.some((phrase) => overlap(phrase, { text: name, by: 'attribute' }) > 0);

/** The element that takes the click is new. */
export const interceptor: Signal = (inquiry) => {
  const markup = inquiry.finding.symptom.interceptor;
  if (!markup) return [];
  const marks = [
    ...namesInMarkup(markup),
    ...phrasesOf(markup)
      .filter((phrase) => phrase.includes(' '))
      .map(normalise),
  ];
  return appEdits(inquiry).flatMap((edit): Link[] => {
    const mark = marks.find((name) => gainsName(edit, name));
    if (!mark) return [];
    const reason = say.suspects.addsInterceptor(quote(markup, 60), quote(mark));
    return [
      {
        hunk: edit.hunk,
        kind: PROMPT.test(markup) ? 'new-step' : 'element',
        strength: edit.role === 'locale' ? 1 : 3,
        reason,
        line: lineWhere(edit, (text) => text.includes(mark)),
      },
    ];
  });
};

/** The element is there but hidden or disabled, and the hunk sets that very state on it. */
export const elementState: Signal = (inquiry) => {
  const { symptom, sought } = inquiry.finding;
  const { element } = symptom;
  if (element !== 'hidden' && element !== 'disabled') return [];
  const state = STATE_WORDS[element];
  const marks = [...namesInMarkup(symptom.resolved ?? ''), ...sought.map(({ text }) => normalise(text))];
  return appEdits(inquiry).flatMap((edit): Link[] => {
    const { weight } = inquiry.reachOf(edit);
    if (weight < 0.3 || !state.test(`${edit.after} ${edit.before}`)) return [];
    const line = lineWhere(edit, (text) => state.test(text) && marks.some((mark) => containsWords(text, mark)));
    const reason = line ? say.suspects.setsState(element) : say.suspects.setsStateOnPage(element);
    // After an action, a script has the last word on the state that the markup began with.
    const setsIt =
      /\.(hidden|disabled|display|classlist)\b/.test(edit.after) && placesOfLastAction(inquiry).length > 0 ? 0.9 : 0;
    return [
      {
        hunk: edit.hunk,
        kind: 'element',
        strength: (line ? 1.8 : 0.8) + setsIt + weight * edit.risk(),
        reason,
        line: line ?? lineWhere(edit, (text) => state.test(text)),
      },
    ];
  });
};

/** A locator matches twice, and the hunk adds a match. */
export const duplicates: Signal = (inquiry) => {
  const { symptom, sought } = inquiry.finding;
  const wanted = sought.at(-1);
  if (symptom.element !== 'ambiguous' || !wanted) return [];
  const { graph, edits } = inquiry;
  return edits.filter(isApp).flatMap((edit): Link[] => {
    const phrase = edit.gained.find(
      (text) => overlap(text, wanted) > 0 && normalise(text).includes(normalise(wanted.text)),
    );
    if (
      !phrase ||
      edits.some(({ lost }) => lost.includes(phrase)) ||
      (edit.role === 'code' && inquiry.reachOf(edit).weight < 0.25)
    )
      return [];
    const reason = say.suspects.addsMatch(quote(phrase));
    // A different text that merely contains the old one is a new feature that the locator is too loose for.
    const kind = normalise(phrase) === normalise(wanted.text) ? 'duplicate' : 'new-step';
    // A new component does nothing until it is placed.
    const isNew = (unit: (typeof edit.units)[number]) => unit.start >= edit.hunk.start;
    const placers = edits.filter(
      (other) =>
        other !== edit &&
        edit.units.some(
          (unit) =>
            isNew(unit) &&
            unit.name &&
            containsWords(other.after, unit.name.toLowerCase()) &&
            graph.usersOf(unit).some((user) => other.units.includes(user)),
        ),
    );
    return [edit, ...placers].map(({ hunk }) => ({
      hunk,
      kind,
      strength: edit.role === 'locale' ? 2.4 : hunk === edit.hunk ? 3 : 3.2,
      reason,
    }));
  });
};

const tagsIn = (markup: string) =>
  [...markup.matchAll(/<\/?([a-z][\w-]*)|\b(?:role|type)="(\w+)"/g)].map((match) => match[1] ?? match[2] ?? '');

function retagged(inquiry: Inquiry, name: string, from: string, to: string): Link[] {
  const places = placesShowing(name, inquiry.graph);
  return appEdits(inquiry).flatMap((edit): Link[] => {
    const { file, start, added } = edit.hunk;
    const isAround = places.some(
      (place) => place.file === file && place.line >= start && place.line < start + added.length + MOST_ATTRIBUTE_LINES,
    );
    const [had, has] = [tagsIn(edit.before), tagsIn(edit.after)];
    const gainsRole = edit.hunk.removed.length > 0 && edit.after.includes(`role="${to}"`) && !had.includes(to);
    if (!isAround || (surplus(had, has).length === 0 && !gainsRole)) return [];
    const reason =
      from === to ? say.suspects.changesKindOfRole(quote(name), from) : say.suspects.changesRole(quote(name), from, to);
    return [{ hunk: edit.hunk, kind: 'value-replaced', strength: 3.4, reason, replaced: { from, to, kept: false } }];
  });
}

/** The page still has the name that the locator asks for, but on another kind of element. */
export const changedRole: Signal = (inquiry) => {
  const { symptom, sought, capture } = inquiry.finding;
  const wanted = sought.at(-1);
  const oldTag = /Element is not an? <(\w+)>/.exec(symptom.message)?.[1];
  const newTag = /^<(\w+)/.exec(symptom.resolved ?? '')?.[1];
  if (wanted && oldTag && newTag) return retagged(inquiry, wanted.text, oldTag, newTag);
  if (symptom.element !== 'absent' || !wanted?.role || /^(label|placeholder)$/.test(wanted.role)) return [];
  const named = [...(capture.snapshot ?? '').matchAll(/- '?(\w+) "([^"\n]+)"/g)].filter(
    ([, , name = '']) => normalise(name) === normalise(wanted.text),
  );
  const role = named[0]?.[1];
  if (!role || (named.some((match) => match[1] === wanted.role) && !symptom.locator?.includes('level:'))) return [];
  return retagged(inquiry, wanted.text, wanted.role, role);
};
