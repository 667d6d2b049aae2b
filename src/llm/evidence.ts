// The parts of the context that come from the run. A finding is redacted already.

import type { Judged } from '../domain/case.ts';
import { type Finding, factsOf } from '../domain/failure.ts';
import type { Pattern } from '../domain/pattern.ts';
import { type Message, word } from '../messages/message.ts';
import { clip } from '../text/text.ts';
import type { Part, Piece } from './context.ts';

const LONGEST_LINE = 400;
const MOST_LINES = 200;
const MOST_PATTERNS = 3;
const MOST_FRAMES = 12;
/** For an agent that clicks. They are a third of a snapshot. */
const HANDLES = / \[(?:ref|cursor)=\w+\]/g;

export const piecesOf = (lines: readonly (string | false | undefined)[]): Piece[] =>
  lines
    .flatMap((line) => (line && /\S/.test(line) ? { text: clip(line.trimEnd(), LONGEST_LINE) } : []))
    .slice(0, MOST_LINES);

const english = (message: Message) => word(message, 'en');

const distinct = (lines: readonly string[]) => piecesOf([...new Set(lines)]);

/** A log says the most at its end. */
const tailOf = (log = ''): Piece[] =>
  distinct(log.split('\n').reverse()).map((piece, index) => ({ ...piece, position: MOST_LINES - index }));

export const patternsOf = (cases: readonly Judged[]): Pattern[] =>
  [...new Set(cases.flatMap(({ finding }) => finding.pattern ?? []))].slice(0, MOST_PATTERNS);

function stackOf(finding: Finding, fileFor: (path: string) => string | undefined): Piece[] {
  const stacks = [
    { message: 'The test', frames: finding.symptom.frames },
    ...factsOf(finding, 'page-error', 'server-error'),
  ];
  return piecesOf(
    stacks.flatMap(({ message, frames }) =>
      frames.length > 0
        ? [
            `${message}:`,
            ...frames.slice(0, MOST_FRAMES).map(({ file, line }) => `  at ${fileFor(file) ?? file}:${line}`),
          ]
        : [],
    ),
  );
}

function failedRequestsOf(finding: Finding): Piece[] {
  const inTrace = finding.capture.trace?.requests.filter(({ status, failure }) => failure || status >= 400) ?? [];
  // A fact has the gist of the body, and the trace has the same request again with its markup.
  const bodies = new Map<string, string>();
  for (const { method, url, status, failure, body } of [...factsOf(finding, 'request'), ...inTrace.toReversed()]) {
    const request = `${method} ${clip(url, 200)} -> ${failure ?? status}`;
    bodies.set(request, bodies.get(request) || (body ?? ''));
  }
  return piecesOf([...bodies].map((parts) => parts.join(' ')));
}

function serverOutputOf(finding: Finding): Piece[] {
  const printed = (facts: Finding['facts']) =>
    factsOf({ facts }, 'server-error').flatMap(({ excerpt }) => excerpt?.split('\n') ?? []);
  const others = printed(finding.alsoLogged ?? []);
  return piecesOf([
    ...printed(finding.facts),
    others.length > 0 && 'Also logged, perhaps for another test:',
    ...others,
  ]);
}

const environmentOf = ({ test, capture }: Finding): Piece[] =>
  piecesOf([
    test?.project && `Project: ${test.project}`,
    test && `Attempts: ${test.attempts.map(({ status }) => status).join(', ')}`,
    test && test.labels.length > 0 && `Annotations: ${test.labels.join(', ')}`,
    capture.trace?.url && `Page address: ${capture.trace.url}`,
  ]);

export function evidenceParts(cases: readonly [Judged, ...Judged[]], fileFor: (path: string) => string | undefined) {
  const [{ finding }] = cases;
  const { symptom, capture, attempt } = finding;
  const logged = [...(capture.trace?.pageErrors ?? []), ...(capture.trace?.consoleErrors ?? [])];
  return [
    {
      name: 'error',
      pieces: [
        ...piecesOf([symptom.sourceLine && `Failing statement: ${symptom.sourceLine.trim()}`]),
        ...piecesOf(symptom.message.split('\n')),
      ],
    },
    { name: 'stack', pieces: stackOf(finding, fileFor) },
    { name: 'requests', pieces: failedRequestsOf(finding) },
    { name: 'server', heading: 'Errors that the server or the build printed:', pieces: serverOutputOf(finding) },
    { name: 'console', pieces: [...distinct(logged), ...tailOf(`${capture.logs ?? ''}\n${attempt.output}`)] },
    { name: 'page', pieces: piecesOf(capture.snapshot?.replace(HANDLES, '').split('\n') ?? []) },
    { name: 'environment', pieces: environmentOf(finding) },
    {
      name: 'patterns',
      heading: 'Example diagnoses of errors like this one, which may not fit:',
      pieces: patternsOf(cases).map(({ title, category, rootCause, suggestions, links }) => ({
        text: JSON.stringify({
          summary: english(title),
          category,
          rootCause: english(rootCause),
          suggestions: suggestions.map(english),
          docLinks: links,
        }),
      })),
    },
  ] satisfies Part[];
}
