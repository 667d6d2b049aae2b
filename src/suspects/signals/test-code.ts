import { isPlaywrightConfig } from '../../change/runner-setup.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { hostOf, pathOf } from '../../text/urls.ts';
import { containsWords } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { holdsLine, type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { namesIn } from './errors.ts';
import { overlap, wantedBy } from './text.ts';

const withoutQuotesOrSpaces = (code: string) => code.replace(/["'`\s]/g, '').toLowerCase();
const locatorCallsIn = (line: string) =>
  (line.match(/\b(getBy\w+|locator|nth|filter)\([^()]*\)|\b(first|last)\(\)/g) ?? []).map(withoutQuotesOrSpaces);

function testLink(edit: Edit, inquiry: Inquiry): Omit<Link, 'hunk' | 'kind'> | undefined {
  const { finding, frames, testSteps, graph, edits } = inquiry;
  const { symptom, sought } = finding;
  const frame = frames.find((place) => holdsLine(edit, place));
  const inFailingUnit = edit.units.some((unit) => frames.some((place) => graph.unitAt(place) === unit));
  if (!frame && !inFailingUnit && !edit.units.some((unit) => testSteps.units.has(unit))) return undefined;

  const name = namesIn(symptom.headline).find((word) => containsWords(edit.after, word));
  if (name && (frame || inFailingUnit) && edit.risk() > 0.1) {
    return {
      strength: 3.6,
      reason: say.suspects.testThrowsOn(quote(name)),
      line: frame?.line ?? lineWhere(edit, (text) => containsWords(text, name)),
    };
  }
  // Text that only moved, say into a constant or a page object, is what the test asked for all along.
  const fresh = edit.gained.filter(
    (phrase) => !edits.some((other) => other.role === 'test' && other.lost.includes(phrase)),
  );
  const asked = [...wantedBy(finding), ...(symptom.element === 'ambiguous' ? sought : [])].find((wanted) =>
    fresh.some((phrase) => overlap(phrase, wanted) >= 0.7),
  );
  if (asked)
    return {
      strength: 2.5,
      reason: say.suspects.changesExpectation(quote(asked.text)),
      line: frame?.line ?? lineWhere(edit, (text) => text.includes(asked.text.toLowerCase())),
    };

  const call = edit.hunk.added
    .flatMap(locatorCallsIn)
    .find(
      (made) =>
        withoutQuotesOrSpaces(symptom.locator ?? '').includes(made) &&
        !edits.some(({ hunk }) => hunk.removed.flatMap(locatorCallsIn).includes(made)),
    );
  if (call && edit.hunk.removed.length > 0 && !pageBroke(finding)) {
    return {
      strength: 2.2,
      reason: say.suspects.changesLocator(quote(symptom.locator ?? call)),
      line: lineWhere(edit, (text) => withoutQuotesOrSpaces(text).includes(call)),
    };
  }

  const failingLine = frame && (graph.linesOf(frame.file)[frame.line - 1] ?? '');
  const onlyMoved = edits.some(
    (other) =>
      other.role === 'test' &&
      other.hunk.removed.some((line) => stringsOf(failingLine ?? '').some((text) => line.includes(text))),
  );
  if (frame && edit.hunk.removed.length === 0 && !onlyMoved)
    return { strength: 2.3, reason: say.suspects.addsFailingLine, line: frame.line };
  if (frame)
    return {
      strength: 0.3 + (edit.risk() >= 0.9 ? 1.9 : 0.6 * edit.risk()),
      risk: edit.risk(),
      reason: say.suspects.changesFailingLine,
      line: frame.line,
    };
  const ranBefore =
    !inFailingUnit || frames.some(({ file, line }) => file === edit.hunk.file && line >= edit.hunk.start);
  const changesWhatItDoes = fresh.length > 0 || edit.risk() >= 0.9 || edit.hunk.removed.length === 0;
  return ranBefore
    ? {
        strength: edit.risk() * (changesWhatItDoes ? 1.1 : 0.45),
        risk: changesWhatItDoes ? Math.max(edit.risk(), fresh.length > 0 ? 0.55 : 0) : edit.risk(),
        reason: say.suspects.changesEarlierTestCode,
      }
    : undefined;
}

function configLink(edit: Edit, { finding: { symptom } }: Inquiry): Omit<Link, 'hunk' | 'kind'> | undefined {
  const limit = /(\d+)ms/.exec(symptom.message)?.[1];
  const sets = (text: string) =>
    limit !== undefined && /timeout/.test(text) && containsWords(text.replaceAll('_', ''), limit);
  const was = Number(/\d+/.exec(edit.before.replaceAll('_', ''))?.[0] ?? Infinity);
  if (limit && sets(edit.after) && Number(limit) < was)
    return {
      strength: 0.9,
      reason: say.suspects.shortensTestTimeout(limit),
      line: lineWhere(edit, sets),
    };
  const changesRun =
    /baseurl|locale|timezone|viewport|storagestate|testidattribute|parallel|workers|permissions|env\b/.test(
      `${edit.before} ${edit.after}`,
    );
  return changesRun
    ? { strength: 0.6 * Math.max(0.6, edit.risk()), reason: say.suspects.changesTestSettings }
    : undefined;
}

/** The change edits the failing test, or a helper, fixture, page object or setting that it uses. */
export const testCode: Signal = (inquiry) =>
  inquiry.edits.flatMap((edit): Link[] => {
    const link =
      edit.role === 'test' ? (isPlaywrightConfig(edit.hunk.file) ? configLink : testLink)(edit, inquiry) : undefined;
    return link ? [{ hunk: edit.hunk, kind: 'test-code', ...link }] : [];
  });

/** The test itself blocked or answered a request of the app, through a route that the change adds. */
export const blockedByTest: Signal = ({ finding, edits }) => {
  const { requests = [], url = '' } = finding.capture.trace ?? {};
  const blocked = requests.filter(
    (request) => request.mocked && request.status === 0 && hostOf(request.url) === hostOf(url),
  );
  return edits.flatMap((edit): Link[] => {
    const words =
      edit.role === 'test' ? (/\.route\(([^,]+),/.exec(edit.after)?.[1]?.match(/[a-z][\w-]{3,}/g) ?? []) : [];
    const request = blocked.find((candidate) =>
      words.some((word) => pathOf(candidate.url).toLowerCase().includes(word)),
    );
    return request
      ? [
          {
            hunk: edit.hunk,
            kind: 'test-code',
            strength: 3.4,
            reason: say.suspects.blocksRequest(quote(pathOf(request.url))),
          },
        ]
      : [];
  });
};
