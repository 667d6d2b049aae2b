// These read the tested commit through the Repository port, which holds only regular files that git tracks. So no link,
// and nothing else on the disk, is within their reach.

import * as z from 'zod';
import { hunksOf } from '../change/hunks.ts';
import { linesOf, subjectOf } from '../domain/change.ts';
import { clip, plural } from '../text/text.ts';
import { piecesOf } from './evidence.ts';
import { hunkPiece, numbered, redactedLines } from './excerpts.ts';
import { whyOffLimits } from './files.ts';
import type { Material, Topic } from './inputs.ts';
import { lastResultsOf } from './inputs.ts';
import { type AgentTool, refused, type ToolResult, tool } from './tool.ts';

const LINES_AT_ONCE = 120;
const MOST_MATCHES = 30;
const MOST_HUNKS = 30;
const LINES_OF_EACH_SIDE = 50;

const path = z.string().describe("From the repository's root.");
const fromRoot = (given: string) => given.replace(/^\.\//, '');

async function readFile(file: string, first: number, { repository, secrets }: Material): Promise<ToolResult> {
  const offLimits = whyOffLimits(file);
  if (offLimits) return refused(offLimits);
  const isTracked = (await repository?.listFiles())?.includes(file);
  const text = isTracked ? (await repository?.readFiles([file]))?.get(file) : undefined;
  if (text === undefined || text.includes('\0'))
    return refused('the commit has no text file there, or it is too large');
  const lines = redactedLines(text.trimEnd().split(/\r?\n/), secrets);
  const pieces = lines.slice(first - 1, first - 1 + LINES_AT_ONCE).map((line, at) => numbered(file, first + at, line));
  const outcome = `Read from line ${first} of ${lines.length}.`;
  return { outcome, pieces: [{ text: `${file}, ${plural(lines.length, 'line')}:` }, ...pieces] };
}

/** In the redacted text, or the count of matches would spell out a secret. */
async function search(sought: string, { repository, source, secrets }: Material): Promise<ToolResult> {
  const has = (text: string) => text.toLowerCase().includes(sought.toLowerCase());
  const pieces = [];
  for (const file of (await repository?.listFiles()) ?? []) {
    if (pieces.length >= MOST_MATCHES) break;
    if (whyOffLimits(file)) continue;
    if (has(file)) pieces.push({ text: file });
    const lines = source?.graph.linesOf(file) ?? [];
    for (const [at, line] of lines.some(has) ? redactedLines(lines, secrets).entries() : []) {
      const span = { file, from: at + 1, to: at + 1 };
      if (has(line)) pieces.push({ text: `${file}:${at + 1}: ${clip(line.trim(), 160)}`, span });
    }
  }
  const count = pieces.length >= MOST_MATCHES ? `${MOST_MATCHES} or more` : pieces.length;
  return { outcome: `Matches: ${count}.`, pieces: pieces.slice(0, MOST_MATCHES) };
}

function readHunks(file: string | undefined, first: number, { change, secrets }: Material): ToolResult {
  if (!change) return refused('there is no change to compare');
  if (!file) {
    const files = change.files.filter((one) => !whyOffLimits(one.path));
    const pieces = files.map((one) => ({ text: `${one.path} (${one.status})` }));
    return { outcome: `Listed ${plural(files.length, 'changed file')}.`, pieces };
  }
  const offLimits = whyOffLimits(file);
  if (offLimits) return refused(offLimits);
  const all = change.files.filter((one) => one.path === file).flatMap(hunksOf);
  const hunks = all.filter((hunk) => linesOf(hunk)[1] >= first).slice(0, MOST_HUNKS);
  return {
    outcome: `Read ${plural(hunks.length, 'hunk')}.`,
    pieces: hunks.map((hunk) => hunkPiece(hunk, '', LINES_OF_EACH_SIDE, secrets)),
  };
}

async function readHistory(file: string | undefined, topic: Topic, material: Material): Promise<ToolResult> {
  const offLimits = file && whyOffLimits(file);
  if (offLimits) return refused(offLimits);
  const lastResults = lastResultsOf(topic);
  const isTracked = file && (await material.repository?.listFiles())?.includes(file);
  const touched = isTracked ? await material.repository?.lastCommitTouching([file]) : undefined;
  const pieces = piecesOf([
    lastResults.length > 0 && `This test on the base branch, oldest first: ${lastResults.join(', ')}`,
    ...topic.past.neighbours.map(({ title, at, label, fixed, fixedIn }) =>
      [
        `Similar failure on ${at.slice(0, 10)}: ${title}.`,
        label ? ` It was ${label.verdict} (by ${label.by}).` : '',
        fixed ? ` It was fixed${fixedIn ? ` as of commit ${fixedIn.slice(0, 12)}` : ''}.` : '',
      ].join(''),
    ),
    touched && `Last commit to ${file} on the base: ${touched.commit.sha.slice(0, 12)} ${subjectOf(touched.commit)}`,
  ]);
  return { outcome: pieces.length > 0 ? `Read ${plural(pieces.length, 'record')}.` : 'Nothing is recorded.', pieces };
}

export function readingTools(topic: Topic, material: Material): AgentTool[] {
  const line = z.number().nullish().describe('The line to start at.');
  const start = (given: number | null | undefined) => Math.max(1, Math.floor(given ?? 1));
  const optional = (given: string | null | undefined) => (given ? fromRoot(given) : undefined);
  return [
    tool('read_file', `Reads up to ${LINES_AT_ONCE} lines of a file of the tested commit.`, { path, line }, (input) =>
      readFile(fromRoot(input.path), start(input.line), material),
    ),
    tool(
      'search',
      'Finds a text, not a pattern, in the source code and in the names of files. Case does not matter.',
      { text: z.string().min(2) },
      ({ text }) => search(text, material),
    ),
    tool(
      'read_hunk',
      'Shows what the change did to a file. With no path, lists the changed files.',
      { path: path.nullish(), line },
      (input) => readHunks(optional(input.path), start(input.line), material),
    ),
    tool(
      'read_history',
      "Shows the test's earlier results, and similar past failures with their fixes. With a path, also its last commit.",
      { path: path.nullish() },
      (input) => readHistory(optional(input.path), topic, material),
    ),
  ];
}
