// Compares triage documents with known causes. docs/accuracy.md says what each figure means.
import { basename } from 'node:path';

const LINES_OF_SLACK = 3;
const WIDEST_HUNK = 40;
const CONFIDENT = 0.8;
const EXCUSES = ['flake', 'environment', 'infrastructure'];

const testName = ({ file, title, project }) => JSON.stringify([basename(file), title, project ?? '']);

/** The clusters with tests of the cause, fullest first. An error of the whole run has no tests on either side. */
function holdersOf(cause, clusters) {
  if (cause.tests.length === 0) return clusters.filter(({ tests }) => tests.length === 0);
  const names = new Set(cause.tests.map(testName));
  const shared = ({ tests }) => tests.filter((test) => names.has(testName(test))).length;
  return clusters.filter((cluster) => shared(cluster) > 0).sort((a, b) => shared(b) - shared(a));
}

function pointsAt(cause, hunk) {
  if (hunk.file !== cause.file) return false;
  if (!cause.lines) return true;
  if (!hunk.lines) return false;
  const [start, end] = hunk.lines;
  const [faultStart, faultEnd] = cause.lines;
  const gap = Math.max(start - faultEnd, faultStart - end);
  return gap <= LINES_OF_SLACK && end - start <= Math.max(WIDEST_HUNK, faultEnd - faultStart);
}

const blames = (cluster) => cluster.fromChange === true || cluster.suspects?.length > 0;
const excuses = (cluster) =>
  cluster.fromChange === false || (EXCUSES.includes(cluster.verdict) && cluster.decidedBy !== 'model');

/** Each mark is true or false, or undefined where the question does not apply to this cause. */
function gradeCause(cause, clusters) {
  const holders = holdersOf(cause, clusters);
  const [cluster] = holders;
  const ranked = [...(cluster?.suspects ?? []), ...(cluster?.leads ?? [])];
  const hits = ranked.map((hunk) => pointsAt(cause, hunk));
  const verdict = [cause.verdict, ...(cause.alsoAccept ?? [])].includes(cluster?.verdict);
  const fromChange = cluster?.fromChange === cause.fromChange;
  const commit = cause.commit ? ranked[0]?.commit === cause.commit : undefined;
  const likely = ['likely', 'confirmed'].includes(cluster?.suspects?.[0]?.grade);
  const confident = cluster?.confidence >= CONFIDENT;
  const isOwnRegression = cause.fromChange && cause.verdict === 'regression';
  const marks = {
    verdict,
    fromChange,
    decidedRight: typeof cluster?.fromChange === 'boolean' ? fromChange : undefined,
    commit,
    hunk: cause.file ? hits[0] === true : undefined,
    hunkInThree: cause.file ? hits.slice(0, 3).includes(true) : undefined,
    likelyShare: cause.commit ? likely : undefined,
    likelyRight: likely ? commit === true : undefined,
    falseBlame: !cause.fromChange && holders.some(blames),
    wavedThrough: isOwnRegression && (holders.length === 0 || holders.some(excuses)),
    confidentShare: confident,
    confidentRight: confident ? verdict : undefined,
  };
  return { cause, cluster, first: ranked[0], marks };
}

function partition(groups) {
  const members = groups.filter(({ tests }) => tests.length > 0).map(({ tests }) => tests.map(testName).sort());
  return JSON.stringify(members.sort());
}

/** Grades one run. `triage` is undefined when the CLI gave no document. */
export function gradeRun(causes, triage) {
  const clusters = triage?.clusters ?? [];
  return {
    crashed: !triage,
    grouped: Boolean(triage) && partition(causes) === partition(clusters),
    causes: causes.map((cause) => gradeCause(cause, clusters)),
  };
}

function shareOf(marks) {
  const asked = marks.filter((mark) => mark !== undefined);
  return asked.length === 0 ? null : asked.filter(Boolean).length / asked.length;
}

/** The figures of some graded runs. A share of nothing is null. */
export function figuresOf(runs) {
  const causes = runs.flatMap((run) => run.causes);
  const share = (name) => shareOf(causes.map(({ marks }) => marks[name]));
  const count = (name) => causes.filter(({ marks }) => marks[name]).length;
  return {
    cases: runs.length,
    causes: causes.length,
    innocent: causes.filter(({ cause }) => !cause.fromChange).length,
    crashes: runs.filter((run) => run.crashed).length,
    verdict: share('verdict'),
    fromChange: share('fromChange'),
    decidedRight: share('decidedRight'),
    commit: share('commit'),
    hunk: share('hunk'),
    hunkInThree: share('hunkInThree'),
    likelyShare: share('likelyShare'),
    likelyRight: share('likelyRight'),
    grouping: shareOf(runs.map((run) => run.grouped)),
    groupingMixed: shareOf(runs.filter((run) => run.causes.length > 1).map((run) => run.grouped)),
    falseBlame: count('falseBlame'),
    wavedThrough: count('wavedThrough'),
    confidentShare: share('confidentShare'),
    confidentRight: share('confidentRight'),
  };
}

/** For each rule, how many causes it answered rightly, wrongly or not at all. */
export function countsByRule(runs) {
  const answered = runs.flatMap((run) => run.causes).filter(({ cluster }) => cluster);
  const rules = {};
  for (const { cluster, marks } of answered) {
    rules[cluster.rule] ??= {
      fromChange: { right: 0, wrong: 0, undecided: 0 },
      verdict: { right: 0, wrong: 0, undecided: 0 },
    };
    const tally = (question, decided) => {
      const outcome = marks[question] ? 'right' : 'wrong';
      rules[cluster.rule][question][decided ? outcome : 'undecided'] += 1;
    };
    tally('fromChange', marks.decidedRight !== undefined);
    tally('verdict', cluster.verdict !== 'unknown');
  }
  return Object.fromEntries(Object.entries(rules).sort(([a], [b]) => a.localeCompare(b)));
}

const placeOf = (hunk) => (hunk?.file ? `${hunk.file}:${hunk.lines?.join('-') ?? ''}` : 'no hunk');

/** What a graded run got wrong, for a person to read. */
export function missesOf(run) {
  if (run.crashed) return ['no document'];
  const misses = run.grouped ? [] : ['grouping: the clusters are not the causes'];
  for (const { cause, cluster, first, marks } of run.causes) {
    const missed = [
      ...['verdict', 'fromChange', 'commit', 'hunk'].filter((name) => marks[name] === false),
      ...['falseBlame', 'wavedThrough'].filter((name) => marks[name]),
    ];
    if (missed.length === 0) continue;
    const got = cluster ? `${cluster.verdict}, ${cluster.fromChange}, ${placeOf(first)} (${cluster.rule})` : 'nothing';
    const wanted = `${cause.verdict}, ${cause.fromChange}, ${placeOf(cause)}`;
    misses.push(`${missed.join(', ')}: ${cause.why}\n    wanted ${wanted}\n    got    ${got}`);
  }
  return misses;
}
