// All that a model may be told of one cluster, before it is cut to the budget.

import { hunksOf } from '../change/hunks.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Hunk } from '../domain/change.ts';
import { type Finding, factsOf } from '../domain/failure.ts';
import { roleOf } from '../domain/roles.ts';
import { redactDeep } from '../redaction/deep.ts';
import { redact } from '../redaction/redact.ts';
import { isInert } from '../suspects/tokens.ts';
import { plural } from '../text/text.ts';
import type { Part } from './context.ts';
import { evidenceParts, patternsOf, piecesOf } from './evidence.ts';
import { hunkPiece, numbered, redactedLines, whyHidden } from './excerpts.ts';
import { whyOffLimits } from './files.ts';
import type { Material, Topic } from './inputs.ts';
import { lastResultsOf } from './inputs.ts';
import { explained } from './prompt.ts';

const LINES_AROUND = 20;
const MOST_HUNKS = 40;
const LINES_OF_EACH_SIDE = 12;

export type Briefing = Topic &
  Readonly<{
    parts: readonly Part[];
    /** The cluster's suspects in their order or, where the model may name its own, the whole change. */
    hunks: readonly Hunk[];
    docLinks: readonly string[];
    /** Those, and what the test requested: all that a reply may link to. */
    addresses: readonly string[];
    /** Of the diagnosed test on the base branch, oldest first. */
    lastResults: readonly string[];
  }>;

/** Nothing has tied the cluster to the change or cleared it, not even a person or an experiment. */
export const isUnplaced = ({ fromChange, decidedBy, suspects }: CauseJson): boolean =>
  fromChange === null && decidedBy === 'rules' && suspects.length === 0;

/** Few hunks fit in a prompt, so edits of comments and imports go last, and before them those of other tests. */
function remoteness({ file, added, removed }: Hunk, { error }: CauseJson): number {
  if ([...added, ...removed].every(isInert)) return 2;
  return roleOf(file) === 'test' && file !== error.file ? 1 : 0;
}

function hunksFor({ cause: { cases }, cluster }: Topic, { change }: Material): Hunk[] {
  const [{ candidates, ranked }] = cases;
  const [overruled] = ranked;
  if (!isUnplaced(cluster)) return candidates.map(({ hunk }) => hunk);
  const all = (change?.files ?? [])
    .filter(({ path }) => roleOf(path) !== 'inert')
    .flatMap(hunksOf)
    .map((hunk) => ({ hunk, rank: remoteness(hunk, cluster) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hunk }) => hunk);
  return overruled ? [overruled.hunk, ...all.filter(({ id }) => id !== overruled.hunk.id)] : all;
}

const MARKED = { source: 'the failing line', test: 'the failing line', suspect: 'the first suspect' };

type Spot = Readonly<{ file?: string; line?: number }>;

async function codePart(name: keyof typeof MARKED, { file, line }: Spot, material: Material): Promise<Part> {
  const { repository, secrets } = material;
  const text = file && !whyOffLimits(file) ? (await repository?.readFiles([file]))?.get(file) : undefined;
  const lines = text === undefined ? [] : redactedLines(text.trimEnd().split(/\r?\n/), secrets);
  if (!file || !line || line > lines.length) return { name, pieces: [] };
  const first = Math.max(1, line - LINES_AROUND);
  const pieces = lines
    .slice(first - 1, line + LINES_AROUND)
    .map((content, index) => numbered(file, first + index, content, first + index === line ? '>' : ' '))
    .sort((a, b) => Math.abs((a.position ?? 0) - line) - Math.abs((b.position ?? 0) - line));
  return { name, heading: `${file}, with > at ${MARKED[name]}:`, pieces };
}

/** Where the test stood, if the error was thrown in another file: a page object, a helper or the app. */
function spotInTest({ cause, cluster }: Topic, { source }: Material): Spot {
  const [{ finding }] = cause.cases;
  const file = finding.test && source?.fileOf(finding.test);
  if (!file || file === cluster.error.file) return {};
  return { file, line: finding.symptom.frames.findLast((frame) => source?.fileFor(frame.file) === file)?.line };
}

/** A hunk is only the changed lines, and the start of a long one. To explain or mend it takes the code around. */
function spotOfSuspect({ suspects: [suspect] }: CauseJson, [hunk]: readonly Hunk[], shown: readonly Spot[]): Spot {
  // Beside a changed setting or record are only others, which may be private.
  if (!suspect || !hunk || whyHidden(hunk) || ['config', 'data'].includes(roleOf(hunk.file))) return {};
  const middle = Math.ceil((suspect.lines[0] + suspect.lines[1]) / 2);
  const isShown = shown.some(({ file, line }) => file === hunk.file && line && Math.abs(line - middle) <= LINES_AROUND);
  return isShown ? {} : { file: hunk.file, line: middle };
}

function rulesPart({ verdict, fromChange, onBase, tests, evidence, experiments, diagnosis }: CauseJson): Part {
  const [test] = tests;
  const pieces = piecesOf([
    `Verdict: ${explained(verdict)}. From the change: ${fromChange ?? 'undecided'}. On the base branch: ${onBase}.`,
    test
      ? `Test: ${[test.file, ...test.suite, test.title].join(' › ')} (the cause has ${plural(tests.length, 'test')})`
      : 'The error is outside any test.',
    ...diagnosis.rootCause.split(/(?<=\.) (?=[A-Z])/),
    experiments && `Experiments: ${experiments.summary}`,
    ...evidence.filter(({ kind }) => kind !== 'missing').map(({ summary }) => `- ${summary}`),
  ]);
  return { name: 'rules', pieces };
}

function hunksPart({ suspects }: CauseJson, hunks: readonly Hunk[], secrets: readonly string[]): Part {
  const pieces = hunks.slice(0, MOST_HUNKS).map((hunk, index) => {
    const suspect = suspects[index];
    const label = suspect ? `(${suspect.grade}, in "${suspect.commitSubject}") ${suspect.reason}` : '';
    return hunkPiece(hunk, label, LINES_OF_EACH_SIDE, secrets);
  });
  const heading =
    suspects.length > 0
      ? 'The suspects:'
      : `The change has ${plural(hunks.length, 'hunk')}, and no rule ties any to the failure. As many as fit:`;
  return { name: 'hunks', heading, pieces };
}

function requestedBy(finding: Finding): string[] {
  const { trace } = finding.capture;
  const requests = [finding.symptom.call, trace, ...factsOf(finding, 'request'), ...(trace?.requests ?? [])];
  return requests.flatMap((request) => request?.url ?? []);
}

export async function briefingFor(topic: Topic, material: Material): Promise<Briefing> {
  const { cause, cluster } = topic;
  const { source, secrets } = material;
  const lastResults = lastResultsOf(topic);
  const hunks = hunksFor(topic, material);
  const inTest = spotInTest(topic, material);
  const docLinks = patternsOf(cause.cases).flatMap(({ links }) => links);
  const description = redact(material.description, secrets);
  const results = lastResults.length > 0 && `The last runs on the base branch, oldest first: ${lastResults.join(', ')}`;
  return {
    ...topic,
    hunks,
    lastResults,
    docLinks,
    addresses: [...docLinks, ...requestedBy(cause.cases[0].finding)],
    parts: [
      rulesPart(cluster),
      await codePart('source', cluster.error, material),
      await codePart('test', inTest, material),
      await codePart('suspect', spotOfSuspect(cluster, hunks, [cluster.error, inTest]), material),
      hunksPart(cluster, hunks, secrets),
      ...redactDeep(
        evidenceParts(cause.cases, (path) => source?.fileFor(path)),
        secrets,
      ),
      { name: 'history', pieces: piecesOf([results]) },
      { name: 'change', heading: 'What its author says:', pieces: piecesOf(description.split('\n')).slice(0, 8) },
    ],
  };
}
