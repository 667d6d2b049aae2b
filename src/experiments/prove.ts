// Spends the runner's budget in order of worth: whose, for every cause; then where; then a last check of what was found.
import type { Cause, Judged } from '../domain/case.ts';
import type { CodeGraph } from '../domain/code.ts';
import type { Progress } from '../domain/progress.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import type { Codebase } from '../source/codebase.ts';
import { countRuns, describeExperiments } from './account.ts';
import { batchOf, siblingsOf, widerScopes } from './batch.ts';
import { type Difference, describeDifference, firstDifference, fitTo } from './difference.ts';
import { exchangesOf } from './exchanges.ts';
import { type Conclusion, type Experiment, OPEN, revertOf } from './experiment.ts';
import { Experimenter, type ExperimenterInputs } from './experimenter.ts';
import { followAll, type Inquiry, leadOf, withLead } from './inquiry.ts';
import { addNewEvidence, type Examine } from './new-evidence.ts';
import { joinedByProof, sharedCure, splitOff } from './regroup.ts';
import { completer } from './related-edits.ts';
import { isClearedWhateverRanBefore, proven } from './ruling.ts';
import { serversUsedBy } from './shared-servers.ts';
import type { Plan } from './steps.ts';
import { inOrderOfTrial, testablesOf } from './testables.ts';
import { where } from './where.ts';
import { type WhoseQuestion, whose } from './whose.ts';

/** A person's word, or five past failures that agree, spare the cost of experiments. */
const SETTLED = /^(corrected|neighbours-agree)/;
const SCOPES_BY_COST = ['test', 'file', 'before', 'suite'];

export type Proof = Readonly<{ causes: readonly Cause[]; notes: readonly Message[] }>;

type Inputs = ExperimenterInputs &
  Readonly<{
    graph: CodeGraph;
    progress: Progress;
    examine: Examine;
  }>;

function whoseQuestion(c: Judged, { run }: Inputs): WhoseQuestion {
  const { test } = c.finding;
  return {
    failure: !test ? 'run' : test.outcome === 'flaky' ? 'flaky' : test.attempts.length > 1 ? 'repeated' : 'once',
    looksExternal: c.ruling.verdict === 'environment' || c.ruling.verdict === 'infrastructure',
    isNewTest: c.isNewTest === true,
    wider: test && !isClearedWhateverRanBefore(c) ? widerScopes(test, run) : [],
  };
}

const isPlain = ({ scope, times }: Experiment) => scope === 'test' && times === 1;

async function askWhose(inquiries: readonly Inquiry[], experimenter: Experimenter, inputs: Inputs): Promise<void> {
  const answers = await followAll(inquiries, experimenter, {
    planOf: (inquiry) => whose(whoseQuestion(leadOf(inquiry), inputs)),
    // Head before the base, so that the base gets every test that repeats, in one run.
    rankOf: ({ on, scope, times }) => 4 * SCOPES_BY_COST.indexOf(scope) + 2 * Number(times > 1) + Number(on !== 'head'),
    batchFor: (waiting, experiment) =>
      batchOf(waiting.map(leadOf), isPlain(experiment) ? waiting.flatMap(({ siblings }) => siblings) : []),
  });
  for (const [inquiry, answer] of answers) {
    if (answer.kind === 'reproduced') inquiry.reproduced = answer;
    else if (answer.kind === 'passes-alone' && experimenter.usesOutsideServer)
      inquiry.conclusion = { kind: 'passes-on-same-server' };
    else inquiry.conclusion = answer;
  }
  await addNewEvidence(inquiries, experimenter, inputs.examine);
  for (const inquiry of inquiries) {
    const { kind } = inquiry.conclusion;
    if (kind !== 'same-on-base' && kind !== 'intermittent') continue;
    const outsideServers = await inputs.testRunner.outsideServers?.(serversUsedBy(leadOf(inquiry)));
    inquiry.conclusion = { kind, outsideServers };
  }
}

/** Of the cause's tests, the one that ran first: a failed test leaves other data behind than a passed one. */
async function differenceOf(inquiry: Inquiry, experimenter: Experimenter): Promise<Difference | undefined> {
  const onHead = (one: Judged) => experimenter.firstAttempt(one, 'head', 'same');
  const onBase = (one: Judged) => experimenter.firstAttempt(one, 'base', 'passed');
  const startOf = (one: Judged) => (onBase(one) && onHead(one))?.span?.start;
  const c = inquiry.siblings.reduce(
    (first, other) => ((startOf(other) ?? Infinity) < (startOf(first) ?? Infinity) ? other : first),
    leadOf(inquiry),
  );
  const [now, before] = [await exchangesOf(onHead(c)), await exchangesOf(onBase(c))];
  return now && before && firstDifference(now, before, await exchangesOf(c.finding.attempt));
}

async function askWhere(inquiries: readonly Inquiry[], experimenter: Experimenter, inputs: Inputs): Promise<void> {
  const { repository, change, roleOf, graph, secrets } = inputs;
  const testables = await testablesOf(repository, change, roleOf);
  const complete = completer(testables, await repository.readFiles(change.files.map(({ path }) => path)));
  const plans = new Map<Inquiry, Plan<Conclusion>>();
  for (const inquiry of inquiries) {
    if (!inquiry.reproduced) continue;
    const difference = await differenceOf(inquiry, experimenter);
    inquiry.difference = difference && describeDifference(difference, secrets);
    const order = inOrderOfTrial(leadOf(inquiry), testables, fitTo(difference, graph));
    plans.set(inquiry, where({ ...inquiry.reproduced, ...order, commits: change.commits, complete }));
  }
  const searched = inquiries.filter((inquiry) => inquiry.reproduced?.scope === 'test' && leadOf(inquiry).finding.test);
  const siblingsIn = (some: readonly Inquiry[]) => some.flatMap(({ siblings }) => siblings);
  const answers = await followAll([...plans.keys()], experimenter, {
    planOf: (inquiry) => plans.get(inquiry) as Plan<Conclusion>,
    // Every cause has its best suspect tried before any is bisected.
    rankOf: (_, { finished }) => finished.length,
    batchFor: (waiting, experiment) =>
      batchOf(
        waiting.map(leadOf),
        isPlain(experiment) ? [...siblingsIn(waiting), ...searched.map(leadOf), ...siblingsIn(searched)] : [],
      ),
    shortcut: (inquiry, known) => sharedCure(inquiry, known.values(), experimenter),
  });
  for (const [inquiry, answer] of answers) inquiry.conclusion = answer;
}

/**
 * A pass shows something only beside a failure under the same conditions. So head runs again where the test has failed
 * only in a larger batch, whose other tests may be the reason, and where it has failed too seldom to rule out luck.
 */
async function check(inquiry: Inquiry, experimenter: Experimenter, inputs: Inputs): Promise<void> {
  const { conclusion, reproduced } = inquiry;
  if (!reproduced || conclusion.kind === 'open') return;
  const lead = leadOf(inquiry);
  const head: Experiment = { on: 'head', scope: reproduced.scope, times: 1 };
  const pass = experimenter.seen(
    lead,
    conclusion.kind === 'confirmed' ? revertOf(conclusion.hunks, head.scope) : head,
  )[0];
  const batch = pass?.batch ?? [lead];
  const failed = experimenter.seen(lead).filter(({ result }) => result.outcome === 'same');
  const mayBeLuck = whoseQuestion(lead, inputs).failure === 'once' && failed.length < 2;
  const isAmongThem = ({ finding }: Judged) => batch.some((other) => other.finding.key === finding.key);
  if (!mayBeLuck && failed.some((one) => one.batch.every(isAmongThem))) return;
  const result = (await experimenter.run(head, batch)) && experimenter.seen(lead, head).at(-1)?.result;
  if (!result) return;
  inquiry.finished.push({ experiment: head, result });
  if (result.outcome === 'passed')
    inquiry.conclusion = mayBeLuck || reproduced.onBase === 'unresolved' ? OPEN : { kind: 'from-change' };
}

/** What is undecided first, then the change's own causes, then what the rules have already cleared. */
const priorityOf = ({ cases: [{ ruling }] }: Cause) => (ruling.fromChange === null ? 0 : ruling.fromChange ? 1 : 2);

const inquiryInto = (cause: Cause): Inquiry => ({ cause, siblings: siblingsOf(cause), finished: [], conclusion: OPEN });

async function inquire(causes: readonly Cause[], experimenter: Experimenter, inputs: Inputs): Promise<Inquiry[]> {
  if (causes.length === 0) return [];
  const { progress } = inputs;
  const splitFrom = (some: readonly Inquiry[]) => some.flatMap((inquiry) => splitOff(inquiry, experimenter));
  const all: Inquiry[] = [];
  await progress.stage('Running the failed tests on head and on the base', async () => {
    for (let fresh = causes.map(inquiryInto); fresh.length > 0; fresh = splitFrom(fresh).map(inquiryInto)) {
      await askWhose(fresh, experimenter, inputs);
      all.push(...fresh);
    }
  });
  if (!all.some(({ reproduced }) => reproduced)) return all;
  await progress.stage('Reverting the suspects', () => askWhere(all, experimenter, inputs));
  return [...all, ...(await inquire(splitFrom(all), experimenter, inputs))];
}

function withAccount(inquiry: Inquiry): Cause {
  const { cause, finished, difference } = inquiry;
  const runs = countRuns(finished);
  const experiments = runs > 0 ? { runs, summary: sentences(describeExperiments(finished), difference) } : undefined;
  return withLead(cause, { ...leadOf(inquiry), experiments });
}

async function proveAll(causes: readonly Cause[], inputs: Inputs): Promise<Proof> {
  const experimenter = new Experimenter(inputs);
  const open = causes.filter(({ cases: [{ ruling }] }) => !SETTLED.test(ruling.rule));
  const inquiries = await inquire(
    open.toSorted((a, b) => priorityOf(a) - priorityOf(b)),
    experimenter,
    inputs,
  );
  for (const inquiry of inquiries) await check(inquiry, experimenter, inputs);

  for (const inquiry of inquiries)
    inquiry.cause = withLead(inquiry.cause, proven(leadOf(inquiry), inquiry.conclusion, inputs.roleOf));
  const settled = causes.filter((cause) => !open.includes(cause));
  return { causes: [...joinedByProof(inquiries).map(withAccount), ...settled], notes: experimenter.notes };
}

type Setting = Pick<Inputs, 'run' | 'examine' | 'secrets' | 'progress'> &
  Partial<Pick<Inputs, 'testRunner'>> &
  Readonly<{ codebase?: Codebase }>;

/** Experiments on each cause, for as long as the runner allows. Any failure of theirs is a note. */
export async function prove(causes: readonly Cause[], { codebase, testRunner, ...rest }: Setting): Promise<Proof> {
  if (!testRunner || !codebase?.change) return { causes, notes: [] };
  const { repository, change, source } = codebase;
  const { graph } = source;
  const roleOf = (file: string) => graph.roleOf(file);
  return proveAll(causes, { ...rest, testRunner, repository, change, graph, roleOf }).catch((error) => ({
    causes,
    notes: [say.experiments.failed(reasonOf(error, rest.secrets))],
  }));
}
