import type { Link } from '../../domain/suspect.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { hostOf, pathOf } from '../../text/urls.ts';
import { containsWords } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { holdsLine, type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { namesIn } from './errors.ts';
import { overlap, wantedBy } from './text.ts';

const RUNNER_CONFIG = /playwright[\w.-]*\.config\./;

const plain = (code: string) => code.replace(/["'`\s]/g, '').toLowerCase();
const locatorCallsIn = (line: string) =>
  (line.match(/\b(getBy\w+|locator|nth|filter)\([^()]*\)|\b(first|last)\(\)/g) ?? []).map(plain);

function testLink(edit: Edit, inquiry: Inquiry): Omit<Link, 'hunk' | 'kind'> | undefined {
  const { finding, frames, journey, graph, edits } = inquiry;
  const { symptom, sought } = finding;
  const frame = frames.find((place) => holdsLine(edit, place));
  const inFailingUnit = edit.units.some((unit) => frames.some((place) => graph.unitAt(place) === unit));
  if (!frame && !inFailingUnit && !edit.units.some((unit) => journey.units.has(unit))) return undefined;

  const name = namesIn(symptom.headline).find((word) => containsWords(edit.after, word));
  if (name && (frame || inFailingUnit) && edit.risk() > 0.1) {
    return {
      strength: 3.6,
      reason: `The test's own code throws on ${quote(name)}, which this hunk uses.`,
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
      reason: `This hunk makes the test ask for ${quote(asked.text)}, which it does not get.`,
      line: frame?.line ?? lineWhere(edit, (text) => text.includes(asked.text.toLowerCase())),
    };

  const call = edit.hunk.added
    .flatMap(locatorCallsIn)
    .find(
      (made) =>
        plain(symptom.locator ?? '').includes(made) &&
        !edits.some(({ hunk }) => hunk.removed.flatMap(locatorCallsIn).includes(made)),
    );
  if (call && edit.hunk.removed.length > 0 && !pageBroke(finding)) {
    return {
      strength: 2.2,
      reason: `This hunk changes the locator that fails to ${quote(symptom.locator ?? call)}.`,
      line: lineWhere(edit, (text) => plain(text).includes(call)),
    };
  }

  const failingLine = frame && (graph.linesOf(frame.file)[frame.line - 1] ?? '');
  const onlyMoved = edits.some(
    (other) =>
      other.role === 'test' &&
      other.hunk.removed.some((line) => stringsOf(failingLine ?? '').some((text) => line.includes(text))),
  );
  if (frame && edit.hunk.removed.length === 0 && !onlyMoved)
    return { strength: 2.3, reason: 'This hunk adds the line that fails.', line: frame.line };
  if (frame)
    return {
      strength: 0.3 + (edit.risk() >= 0.9 ? 1.9 : 0.6 * edit.risk()),
      risk: edit.risk(),
      reason: 'This hunk changes the line that fails.',
      line: frame.line,
    };
  const ranBefore =
    !inFailingUnit || frames.some(({ file, line }) => file === edit.hunk.file && line >= edit.hunk.start);
  const changesWhatItDoes = fresh.length > 0 || edit.risk() >= 0.9 || edit.hunk.removed.length === 0;
  return ranBefore
    ? {
        strength: edit.risk() * (changesWhatItDoes ? 1.1 : 0.45),
        risk: changesWhatItDoes ? Math.max(edit.risk(), fresh.length > 0 ? 0.55 : 0) : edit.risk(),
        reason: 'This hunk changes test code that ran before the failure.',
      }
    : undefined;
}

function configLink(edit: Edit, { finding: { symptom } }: Inquiry): Omit<Link, 'hunk' | 'kind'> | undefined {
  const limit = /(\d+)ms/.exec(symptom.message)?.[1];
  const sets = (text: string) =>
    limit !== undefined && /timeout/.test(text) && containsWords(text.replaceAll('_', ''), limit);
  const was = Number(/\d+/.exec(edit.before.replaceAll('_', ''))?.[0] ?? Infinity);
  if (sets(edit.after) && Number(limit) < was)
    return {
      strength: 0.9,
      reason: `The test ran out of the ${limit} ms that this hunk allows.`,
      line: lineWhere(edit, sets),
    };
  const changesRun =
    /baseurl|locale|timezone|viewport|storagestate|testidattribute|parallel|workers|permissions|env\b/.test(
      `${edit.before} ${edit.after}`,
    );
  return changesRun
    ? { strength: 0.6 * Math.max(0.6, edit.risk()), reason: 'This hunk changes the settings that the test runs with.' }
    : undefined;
}

/** The change edits the failing test, or a helper, fixture, page object or setting that it uses. */
export const testCode: Signal = (inquiry) =>
  inquiry.edits.flatMap((edit): Link[] => {
    const link =
      edit.role === 'test' ? (RUNNER_CONFIG.test(edit.hunk.file) ? configLink : testLink)(edit, inquiry) : undefined;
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
            reason: `This hunk makes the test block the app's own ${quote(pathOf(request.url))}.`,
          },
        ]
      : [];
  });
};
