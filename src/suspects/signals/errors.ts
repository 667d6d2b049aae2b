import { factsOf } from '../../domain/failure.ts';
import type { Place } from '../../domain/run.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { containsWords } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { holdsLine, type Inquiry, isApp, type Signal } from '../inquiry.ts';

const NAMES_IN_ERROR =
  /\((?:reading|setting) '(\w+)'\)|property '(\w+)'|\b(\w{1,100}) is not (?:a function|defined|iterable|a constructor)|(?:KeyError: |attribute |name |argument |export named |UndefinedError: )'(\w+)'|no such (?:column|table): (?:\w+\.)?(\w+)|column named (\w+)|access '(\w+)' before/g;
const HEADER = /\b[a-z]+(?:-[a-z]+)+\b/gi;
const CONNECTIVITY =
  /ECONN|ENOTFOUND|ETIMEDOUT|fetch failed|Failed to fetch|Connection|URLError|Timeout|\b(429|50[234])\b/;

export const namesIn = (message: string): string[] =>
  [...message.matchAll(NAMES_IN_ERROR)]
    .map((match) => match.slice(1).find(Boolean)?.toLowerCase() ?? '')
    .filter((name) => name.length > 1);

function frameLink(edit: Edit, frames: readonly Place[], { graph }: Inquiry): Link[] {
  const { hunk } = edit;
  const inHunk = frames.findIndex((frame) => holdsLine(edit, frame));
  const inUnit = frames.findIndex((frame) => edit.units.includes(graph.unitAt(frame) as never));
  const risk = inHunk >= 0 || inUnit >= 0 ? edit.risk() : 0;
  if (risk === 0) return [];
  if (inHunk >= 0) {
    const reason = inHunk === 0 ? say.suspects.throwsInHunk : say.suspects.stackInHunk;
    // A caller that was merely edited is less telling than the line that threw.
    return [
      {
        hunk,
        kind: 'stack-frame',
        strength: inHunk === 0 ? 3.4 + risk : 1.4 + 1.5 * risk,
        reason,
        line: frames[inHunk]?.line,
      },
    ];
  }
  const runsFirst = hunk.start <= (frames[inUnit]?.line ?? 0);
  const strength = (inUnit === 0 ? 1.2 : 0.6) + (runsFirst ? 1.5 : 0.3) * risk;
  return [
    {
      hunk,
      kind: 'stack-frame',
      strength,
      reason: say.suspects.stackInFunction,
    },
  ];
}

function nameLink(edit: Edit, name: string, inquiry: Inquiry): Link[] {
  const [was, is] = [containsWords(edit.before, name), containsWords(edit.after, name)];
  const { weight } = was || is ? inquiry.reachOf(edit) : { weight: 0 };
  if (weight < 0.3 || edit.risk() < 0.2) return [];
  const use = was === is ? 'changes' : is ? 'starts' : 'removes';
  const strength = (was === is ? 0.6 : 1.1) + weight * (0.6 + 0.6 * edit.risk());
  return [
    {
      hunk: edit.hunk,
      kind: 'error-name',
      strength,
      reason: say.suspects.errorNames(quote(name), use),
      line: lineWhere(edit, (text) => containsWords(text, name)),
    },
  ];
}

/** The line that throws is often sound. The fault is where the value that it trips over was made. */
function originLink(edit: Edit, message: string, frames: readonly Place[], { graph }: Inquiry): Link[] {
  const [frame] = frames;
  const source = (frame && graph.linesOf(frame.file)[frame.line - 1]) ?? '';
  const [property] = namesIn(message);
  const value = property && new RegExp(`(?<![\\w.])(\\w+)\\.${property}\\b`, 'i').exec(source)?.[1]?.toLowerCase();
  if (!value || !frames.some(({ file }) => file === edit.hunk.file) || edit.risk() === 0) return [];
  const assigns = (text: string) =>
    containsWords(/^(?:const |let |var )?([^=(]+)=[^=>]/.exec(text)?.[1]?.replace(/\w+\.\w+/g, '') ?? '', value);
  const line = lineWhere(edit, assigns);
  const isInScope =
    frames.some((place) => edit.units.includes(graph.unitAt(place) as never)) ||
    edit.units.some((unit) => unit.name?.toLowerCase() === value);
  if (!line || !isInScope) return [];
  return [
    {
      hunk: edit.hunk,
      kind: 'stack-frame',
      strength: 4.6,
      reason: say.suspects.setsFailingValue(quote(value)),
      line,
    },
  ];
}

/** An exception of the page or the server points at the hunk, by its stack or by a name in its message. */
export const exceptions: Signal = (inquiry) => {
  const { finding, graph, edits } = inquiry;
  // The stack of a failed connection runs through whichever code made the call, changed or not.
  const thrown = factsOf(finding, 'page-error', 'server-error').filter(({ message }) => !CONNECTIVITY.test(message));
  // A unit test's own stack runs through the app.
  const own = { message: finding.symptom.headline, frames: finding.symptom.frames };
  const inApp = inquiry.frames.some(({ file }) => graph.roleOf(file) !== 'test') && !CONNECTIVITY.test(own.message);
  return [...thrown, ...(inApp ? [own] : [])].flatMap(({ message, frames: raw }) => {
    const frames = raw.map(({ file, line }) => ({ file: graph.fileFor(file) ?? '', line }));
    return edits
      .filter(isApp)
      .flatMap((edit) => [
        ...frameLink(edit, frames, inquiry),
        ...originLink(edit, message, frames, inquiry),
        ...namesIn(message).flatMap((name) => nameLink(edit, name, inquiry)),
      ]);
  });
};

/** The browser blocked something and named the header that made it. */
export const blockingHeaders: Signal = ({ finding, edits }) => {
  const messages = factsOf(finding, 'console')
    .map(({ message }) => message)
    .filter((message) => /refused|blocked|violat/i.test(message));
  const names = messages.flatMap((message) => [
    ...(message.match(HEADER) ?? []),
    ...(/CORS|Content Security Policy/.exec(message) ?? []),
  ]);
  const headers = names
    .map((name) => name.toLowerCase().replaceAll(' ', '-'))
    .filter((name) => /^(x-|access-|cross-|content-|cors|frame-|\w+-src)/.test(name));
  return edits.filter(isApp).flatMap((edit): Link[] => {
    const header = headers.find((name) => edit.after.includes(name) || edit.before.includes(name));
    if (!header || edit.risk() === 0) return [];
    const reason = say.suspects.changesBlockingHeader(quote(header));
    return [
      {
        hunk: edit.hunk,
        kind: 'error-name',
        strength: 3.4,
        reason,
        line: lineWhere(edit, (text) => text.includes(header)),
      },
    ];
  });
};
