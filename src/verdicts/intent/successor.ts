// A text may be replaced from afar: by a new component, or by another entry of a catalogue. Only the page shows which.
import type { Finding } from '../../domain/failure.ts';
import { containsWords, normalise } from '../../text/words.ts';
import type { Edit } from './edit.ts';
import type { Statement } from './statement.ts';
import { beyond, termsOf } from './terms.ts';

const NODE = /^\s*- '?([a-z]+)(?: "([^"\\\n]+)"|[^":\n]*: ([^"\n]+)$)/gm;

/** What the page has in place of the text that a locator lacks: a text that one of the commit's `edits` writes. */
export function successorOf(
  { symptom, sought, capture }: Finding,
  lost: string,
  edits: readonly Edit[],
  said: Statement,
) {
  const wanted = sought.findLast(({ by, text }) => by === 'text' && containsWords(normalise(lost), normalise(text)));
  if (symptom.element !== 'absent' || !wanted) return undefined;
  const role = /^(label|placeholder)$/.test(wanted.role ?? '') ? undefined : wanted.role;
  const names = [...(capture.snapshot ?? '').matchAll(NODE)].flatMap(([, own, name, text]) =>
    !role || own === role ? (name ?? text ?? []) : [],
  );
  const [phrases, terms] = [edits.flatMap(({ now }) => now.phrases), edits.flatMap(({ now }) => now.terms)];
  const wasThere = (phrase: string) => edits.some(({ old }) => old.phrases.includes(phrase));
  const written = phrases.filter((phrase) => !wasThere(phrase) && names.some((name) => name.startsWith(phrase)));
  // A catalogue that the commit leaves alone is known only by the words of the key.
  const keyed = names.filter(
    (name) => said.quotes(name) && termsOf(name).size > 0 && beyond(termsOf(name), terms).length === 0,
  );
  const all = [...new Set([...written, ...keyed])];
  const related = all.filter((text) => said.quotes(text) || [...termsOf(text)].some((term) => termsOf(lost).has(term)));
  const [heir, rival] = role && all.length === 1 ? all : related;
  return rival === undefined && names.filter((name) => heir && name.startsWith(heir)).length === 1 ? heir : undefined;
}
