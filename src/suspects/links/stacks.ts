// The join of an error's frames with a hunk's lines.
import { factsOf } from '../../domain/failure.ts';
import type { Place } from '../../domain/run.ts';
import { say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { type Edit, holdsLine } from '../edits.ts';
import { type Clue, type Inquiry, type Matcher, strongest } from '../inquiry.ts';

const IN_THE_CODE = /\b(Type|Reference|Range|Name|Key|Attribute|Import|Index)Error\b|panic:/;
const CONNECTIVITY =
  /ECONN|EADDR|ENOTFOUND|ETIMEDOUT|fetch failed|Failed to fetch|Connection|URLError|Timeout|\b(429|50[234])\b/;
const DOES_NOT_COMPILE =
  /SyntaxError|\[plugin:|\[postcss\]|Failed to compile|Build Error|error TS\d|Transform failed|Unexpected token|Module not found/;
const FILE_AND_LINE = /(?<![\w@./[\]+-])([\w@./[\]+-]{1,300}\.[a-z]{2,6})\b(?:[:(](\d+))?/g;
/** How far above a throwing line a hunk of the same function is still taken to have prepared it. */
const LINES_ABOVE = 15;

type Thrown = Readonly<{ message: string; frames: readonly Place[]; stopsAll: boolean }>;

function thrownIn({ finding, graph, frames }: Inquiry): Thrown[] {
  const { symptom, test } = finding;
  // A unit test's own stack runs through the app, and an error of the whole run may be a compiler's.
  const isApps = !test || frames.some(({ file }) => graph.roleOf(file) !== 'test');
  const own = isApps ? [{ message: test ? symptom.headline : symptom.message, frames: symptom.frames }] : [];
  return [...factsOf(finding, 'page-error', 'server-error'), ...own].flatMap((error) => {
    const message = error.message.slice(0, 2_000);
    const logged = 'logged' in error ? error.logged : undefined;
    const stopsAll = logged === 'build' || DOES_NOT_COMPILE.test(message);
    // The stack of a failed connection runs through whichever code made the call, changed or not.
    if (!stopsAll && CONNECTIVITY.test(message)) return [];
    const named = stopsAll
      ? [...message.matchAll(FILE_AND_LINE)].map(([, file = '', line = 0]) => ({ file, line: Number(line) }))
      : [];
    const known = [...error.frames, ...named].map(({ file, line }) => ({ file: graph.fileFor(file) ?? file, line }));
    return [{ message, frames: known, stopsAll: stopsAll || (logged === 'crash' && IN_THE_CODE.test(message)) }];
  });
}

function frameClue(edit: Edit, { message, frames, stopsAll }: Thrown, { graph, finding }: Inquiry): Clue | undefined {
  const { hunk } = edit;
  const inFile = frames.find(({ file }) => file === hunk.file);
  if (!inFile || (!stopsAll && (edit.kind === 'inert' || edit.role === 'test'))) return undefined;
  const kind = 'stack-frame';
  const depth = frames.findIndex((frame) => holdsLine(edit, frame));
  const line = frames[depth]?.line;
  if (depth === 0) return { kind, direct: true, reason: say.suspects.throwsInHunk, line };
  if (stopsAll) {
    const distance = depth > 0 ? 0 : Math.abs(inFile.line - hunk.start);
    const strength = (edit.kind === 'inert' ? 0.25 : 0.5) * (1 + 1 / (1 + distance));
    return {
      kind,
      direct: edit.kind !== 'inert' || depth > 0,
      strength,
      reason: say.suspects.failsInFile(quote(hunk.file)),
      line,
    };
  }
  // A missing service or setting makes sound code throw too.
  const mayBeCause = edit.logic && !finding.outage && IN_THE_CODE.test(message);
  // A caller that was merely edited is less telling than the line that threw.
  if (depth > 0) return { kind, direct: mayBeCause, strength: 0.75, reason: say.suspects.stackInHunk, line };
  const frame = frames.find((place) => edit.units.some((unit) => unit === graph.unitAt(place)));
  if (!frame) return undefined;
  const above = frame.line - hunk.start - hunk.added.length;
  const prepares = above >= 0 && above <= LINES_ABOVE && edit.logic;
  const direct = prepares && frame === frames[0] && mayBeCause;
  return { kind, direct, strength: prepares ? 0.5 : 0.25, reason: say.suspects.stackInFunction };
}

/** An exception's stack, or a compiler's error, points at the hunk. */
export const stackFrames: Matcher = (inquiry) => {
  const errors = thrownIn(inquiry);
  return (edit) => strongest(errors.map((error) => frameClue(edit, error, inquiry)));
};
