import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { placesShowing } from '../../reach/reach.ts';
import { phrasesOf, stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import type { Signal } from '../inquiry.ts';
import { overlap, wantedBy } from './text.ts';

/** A translation's key was renamed or dropped while the code still asks for it, so the page shows the key or nothing. */
export const lostTranslation: Signal = ({ finding, edits, graph, seen }) =>
  edits.flatMap((edit): Link[] => {
    const keys =
      edit.role === 'locale'
        ? edit.hunk.removed.flatMap((line) => /^\s*["']?([\w.-]+)["']?\s*:/.exec(line)?.[1] ?? [])
        : [];
    const dangling = keys
      .flatMap((key) =>
        graph
          .occurrencesOf(key)
          .flatMap(({ file, line }) =>
            stringsOf(graph.linesOf(file)[line - 1] ?? '').filter((text) => `.${text}.`.includes(`.${key}.`)),
          ),
      )
      .filter((key) => /^\w+(\.\w+)+$/.test(key) && graph.textOfKey(key).length === 0);
    if (dangling.length === 0) return [];
    const wasWanted = wantedBy(finding).some(({ text }) => containsWords(edit.before, normalise(text)));
    const key = dangling.find((name) => wasWanted || containsWords(seen, name.toLowerCase()));
    return key
      ? [
          {
            hunk: edit.hunk,
            kind: 'broken-name',
            strength: 4.7,
            reason: say.suspects.removesTranslation(quote(key)),
          },
        ]
      : [];
  });

/** A translation's placeholder was renamed, and the code that fills it in was not told. */
export const renamedPlaceholder: Signal = ({ finding, edits, graph }) =>
  edits.flatMap((edit): Link[] =>
    (edit.role === 'locale' ? edit.hunk.added : []).flatMap((text, offset): Link[] => {
      const line = edit.hunk.start + offset;
      const phrase = phrasesOf(text.replace(/^[^:]*:/, 'key:')).find((part) =>
        wantedBy(finding).some((wanted) => overlap(part, wanted) > 0),
      );
      const calls = phrase
        ? placesShowing(phrase, graph).map((place) =>
            graph
              .linesOf(place.file)
              .slice(place.line - 1, place.line + 3)
              .join(' '),
          )
        : [];
      const names = [...text.matchAll(/\{\{? ?(\w+) ?\}/g)].map((match) => match[1] ?? '');
      const unfilled = names.find(
        (name) => calls.length > 0 && !calls.some((call) => new RegExp(`[{,] ?${name}\\b ?[:,}]`).test(call)),
      );
      return unfilled
        ? [
            {
              hunk: edit.hunk,
              kind: 'broken-name',
              strength: 3,
              line,
              reason: say.suspects.addsPlaceholder(quote(unfilled)),
            },
          ]
        : [];
    }),
  );
