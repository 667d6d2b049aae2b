// The change edits the failing test, or a helper, fixture, page object or setting that it uses.
import { isPlaywrightConfig } from '../../change/runner-setup.ts';
import { type Message, say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { hostOf, pathOf } from '../../text/urls.ts';
import { containsWords } from '../../text/words.ts';
import { type Edit, holdsLine, lineWith } from '../edits.ts';
import type { Clue, Inquiry, Matcher } from '../inquiry.ts';
import { namesBlamedBy, overlap, pageBroke } from '../terms.ts';

const RUN_SETTINGS =
  /baseurl|locale|timezone|viewport|storagestate|testidattribute|parallel|workers|permissions|webserver|command|env\b/;

const clue = (direct: boolean, strength: number, reason: Message, line?: number): Clue => ({
  kind: 'test-code',
  direct,
  strength,
  reason,
  line,
});

const bare = (code: string) => code.replace(/["'`\s]/g, '').toLowerCase();
const locatorCallsIn = (code: string) =>
  (code.match(/\b(getby\w+|locator|nth|filter)\([^()]*\)|\b(first|last)\(\)/g) ?? []).map(bare);

/** A route that the hunk adds blocked one of the app's own requests. */
function blockedPath({ after }: Edit, { finding }: Inquiry): string | undefined {
  const { requests = [], url = '' } = finding.capture.trace ?? {};
  const words = /\.route\(([^,]+),/.exec(after)?.[1]?.match(/[a-z][\w-]{3,}/g) ?? [];
  return requests
    .filter((request) => request.mocked && request.status === 0 && hostOf(request.url) === hostOf(url))
    .map((request) => pathOf(request.url))
    .find((path) => words.some((word) => path.toLowerCase().includes(word)));
}

function inTest(edit: Edit, inquiry: Inquiry): Clue | undefined {
  const { finding, frames, testSteps, graph, edits, wanted } = inquiry;
  const { symptom, sought } = finding;
  const blocked = blockedPath(edit, inquiry);
  if (blocked) return clue(true, 1, say.suspects.blocksRequest(quote(blocked)));
  const frame = frames.find((place) => holdsLine(edit, place));
  const failing = frames.find((place) => edit.units.some((unit) => unit === graph.unitAt(place)));
  const ranBefore = failing ? failing.line >= edit.hunk.start : edit.units.some((unit) => testSteps.units.has(unit));
  if (!frame && !ranBefore) return undefined;

  const name = namesBlamedBy(symptom.headline).find((word) => containsWords(edit.after, word.toLowerCase()));
  if (name && (frame || failing))
    return clue(true, 1, say.suspects.testThrowsOn(quote(name)), frame?.line ?? lineWith(edit, name));

  // Whatever the test asks of a page that is broken or out of reach, it fails.
  const direct = !pageBroke(finding);
  // What only moved, say into a constant or a page object, is what the test asked for all along.
  const tests = edits.filter(({ role }) => role === 'test');
  const fresh = edit.gained.filter((phrase) => !tests.some(({ lost }) => lost.includes(phrase)));
  const asked = [...wanted, ...(symptom.element === 'ambiguous' ? sought : [])].find((term) =>
    fresh.some((phrase) => overlap(phrase, term) > 0.5),
  );
  if (asked)
    return clue(
      direct,
      0.75,
      say.suspects.changesExpectation(quote(asked.text)),
      frame?.line ?? lineWith(edit, asked.text),
    );

  const call = locatorCallsIn(edit.after).find(
    (made) =>
      bare(symptom.locator ?? '').includes(made) && !tests.some(({ before }) => locatorCallsIn(before).includes(made)),
  );
  if (call && edit.removed.length > 0) {
    const line = edit.added.find(({ text }) => bare(text).includes(call))?.number;
    return clue(direct, 0.5, say.suspects.changesLocator(quote(symptom.locator ?? call)), line);
  }
  if (!frame) return clue(false, edit.logic || fresh.length > 0 ? 0.25 : 0, say.suspects.changesEarlierTestCode);
  const isNew = edit.newLines.some(({ number }) => number === frame.line);
  if (edit.removed.length === 0)
    return clue(direct && isNew, isNew ? 0.5 : 0, say.suspects.addsFailingLine, frame.line);
  // A line that keeps its texts and numbers, and only calls something else, was most likely refactored.
  const changesValue = fresh.length > 0 || edit.lostTokens.some((token) => /^(\d|not$|await$|to[A-Z])/.test(token));
  return clue(direct && isNew && changesValue, isNew ? 0.25 : 0, say.suspects.changesFailingLine, frame.line);
}

function inConfig(edit: Edit, { finding: { symptom } }: Inquiry): Clue | undefined {
  const limit = /(\d+)ms/.exec(symptom.message)?.[1] ?? '';
  const figures = (tokens: readonly string[]) => tokens.map((token) => Number(token.replaceAll('_', '')));
  const shortens =
    figures(edit.gainedTokens).includes(Number(limit)) && !figures(edit.lostTokens).some((old) => old < Number(limit));
  if (limit && shortens && /timeout/.test(edit.after))
    return clue(false, 0.5, say.suspects.shortensTestTimeout(limit), lineWith(edit, /timeout/));
  return RUN_SETTINGS.test(`${edit.before} ${edit.after}`)
    ? clue(false, 0.25, say.suspects.changesTestSettings)
    : undefined;
}

export const testCode: Matcher = (inquiry) => (edit) =>
  edit.role === 'test' && edit.kind !== 'inert'
    ? (isPlaywrightConfig(edit.hunk.file) ? inConfig : inTest)(edit, inquiry)
    : undefined;
