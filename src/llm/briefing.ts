// All that a model may be told of one cluster, before it is cut to the budget.

import { suspectsOrLeads } from '../document/places.ts';
import type { CauseJson } from '../document/schema.ts';
import { hunksToName } from '../document/suspects.ts';
import { subjectOf } from '../domain/change.ts';
import { type Finding, factsOf } from '../domain/failure.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import { redactDeep } from '../redaction/deep.ts';
import { redact } from '../redaction/redact.ts';
import { plural } from '../text/text.ts';
import type { Part } from './context.ts';
import { evidenceParts, patternsOf, piecesOf } from './evidence.ts';
import { hunkPiece, mayShowAround, numbered, redactedLines } from './excerpts.ts';
import { whyOffLimits } from './files.ts';
import type { Material, Topic } from './inputs.ts';
import { lastResultsOf } from './inputs.ts';
import { type Contents, explained } from './prompt.ts';
import type { WholeChange } from './whole-change.ts';

const LINES_AROUND = 20;
const MOST_RANKED = 8;
const LINES_OF_EACH_SIDE = 12;
const LINES_OF_A_DESCRIPTION = 40;
const LINES_OF_A_MESSAGE = 8;

export type Briefing = Topic &
  Contents &
  Readonly<{
    docLinks: readonly string[];
    /** Those, and what the test requested: all that a reply may link to. */
    addresses: readonly string[];
    /** Of the diagnosed test on the base branch, oldest first. */
    lastResults: readonly string[];
  }>;

const MARKED = { source: 'the failing line', test: 'the failing line', suspect: 'the first hunk of the ranking' };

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
function spotOfSuspect(cluster: CauseJson, [first]: readonly Attributed[], shown: readonly Spot[]): Spot {
  const [[suspect], hunk] = [suspectsOrLeads(cluster), first?.hunk];
  if (!suspect || !hunk || !mayShowAround(hunk)) return {};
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

function rankingOf({ cause: { cases }, cluster }: Topic): Attributed[] {
  const [lead] = cases;
  const named = hunksToName(lead);
  const rest = lead.ranked.filter(({ hunk }) => !named.some((one) => one.hunk.id === hunk.id));
  return cluster.fromChange === false ? [] : [...named, ...rest].slice(0, MOST_RANKED);
}

function hunksPart(ranking: readonly Attributed[], secrets: readonly string[]): Part {
  const pieces = ranking.map((one) => {
    const standing = one.confirmed ? 'confirmed' : isDirect(one) ? 'the failure names it' : 'a guess';
    const label = `(${standing}, in "${subjectOf(one.commit)}") ${one.links[0].reason}`;
    return hunkPiece(one.hunk, label, LINES_OF_EACH_SIDE, secrets);
  });
  return { name: 'hunks', heading: "The rules' ranking of the hunks for this failure, best first:", pieces };
}

/** Quoted, so that no line of it passes for one of ours, such as the one that names the test. */
function descriptionPart({ description, change, secrets }: Material): Part {
  const linesOf = (text: string, most: number) => piecesOf(redact(text, secrets).split(/[\r\n]/)).slice(0, most);
  // A subject alone is beside its hunks.
  const messages = (change?.commits ?? []).flatMap(({ sha, message }) =>
    /\n\s*\S/.test(message) ? linesOf(`Commit ${sha.slice(0, 7)}: ${message}`, LINES_OF_A_MESSAGE) : [],
  );
  const pieces = [...linesOf(description, LINES_OF_A_DESCRIPTION), ...messages].map(({ text }) => ({
    text: `> ${text}`,
  }));
  return { name: 'change', heading: "What the change's author says:", pieces };
}

function requestedBy(finding: Finding): string[] {
  const { trace } = finding.capture;
  const requests = [finding.symptom.call, trace, ...factsOf(finding, 'request'), ...(trace?.requests ?? [])];
  return requests.flatMap((request) => request?.url ?? []);
}

export async function briefingFor(
  topic: Topic,
  change: WholeChange | undefined,
  material: Material,
): Promise<Briefing> {
  const { cause, cluster } = topic;
  const { source, secrets } = material;
  const lastResults = lastResultsOf(topic);
  const ranking = rankingOf(topic);
  const inTest = spotInTest(topic, material);
  const docLinks = patternsOf(cause.cases).flatMap(({ links }) => links);
  const results = lastResults.length > 0 && `The last runs on the base branch, oldest first: ${lastResults.join(', ')}`;
  return {
    ...topic,
    change,
    description: descriptionPart(material),
    lastResults,
    docLinks,
    addresses: [...docLinks, ...requestedBy(cause.cases[0].finding)],
    parts: [
      rulesPart(cluster),
      await codePart('source', cluster.error, material),
      await codePart('test', inTest, material),
      await codePart('suspect', spotOfSuspect(cluster, ranking, [cluster.error, inTest]), material),
      hunksPart(ranking, secrets),
      ...redactDeep(
        evidenceParts(cause.cases, (path) => source?.fileFor(path)),
        secrets,
      ),
      { name: 'history', pieces: piecesOf([results]) },
    ],
  };
}
