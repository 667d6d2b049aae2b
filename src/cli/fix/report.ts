// What `fix` says: its plan, its steps and its final report.
import { relative } from 'node:path';
import { causesIn, isAbout, type OpenCause } from '../../fix/causes.ts';
import type { Ending, StopReason } from '../../fix/loop.ts';
import type { EditOutcome, Session, TriedEdit } from '../../fix/session.ts';
import { isGreen, type TestState } from '../../fix/test-state.ts';
import { BLANK, labelled, type Row, STYLES } from '../../outputs/text-layout.ts';
import { groupBy } from '../../text/collections.ts';
import { plural } from '../../text/text.ts';
import type { Settings } from './settings.ts';
import type { ChosenWorker } from './worker.ts';

const MOST_LISTED = 5;
const [GOOD, BAD] = ['1;32', '1;31'];
const INDENT = 3;

export type Context = Readonly<{
  settings: Settings;
  chosenWorker: ChosenWorker;
  session: Session;
  paths: Readonly<{ logs: string; patches: string; sessionFile: string }>;
}>;

const STOPPED: Readonly<Record<StopReason, string>> = {
  passed: 'All tests pass.',
  'advice-only': 'What is left is not for a worker to fix.',
  'no-worker': 'There is no worker, and no patch of its own left for Faultline to try.',
  repeated: 'The same failures repeated.',
  'max-attempts': 'The limit of --max-attempts was reached.',
  user: 'You asked to stop.',
};
const OUTCOMES: Readonly<Record<EditOutcome, string>> = {
  kept: 'Kept',
  'no-change': 'No edit',
  'no-effect': 'Undone',
  broke: 'Undone',
  refused: 'Undone',
  conflict: 'Not kept',
  'timed-out': 'Timeout',
  failed: 'Failed',
  'not-needed': 'Not kept',
};
const AUTHORS: Readonly<Record<TriedEdit['by'], string>> = {
  patch: "Faultline's patch",
  agent: 'a worker',
  model: "the model's patch",
};

const prose = (label: string, ...texts: readonly (string | false | undefined)[]): Row[] =>
  labelled(
    label,
    texts.flatMap((text) => (text ? { text } : [])),
  );
const verbatim = (label: string, text: string): Row => ({ label, text, verbatim: true });
const indented = (rows: readonly Row[]): Row[] => rows.map((row) => ({ ...row, indent: INDENT }));
const section = (title: string, rows: readonly Row[]): Row[] =>
  rows.length > 0 ? [BLANK, { text: title, style: STYLES.bold }, ...rows] : [];

const some = (items: readonly string[]) => [
  ...items.slice(0, MOST_LISTED),
  items.length > MOST_LISTED && `and ${items.length - MOST_LISTED} more`,
];

export const shortPath = (path: string): string => (relative('.', path).startsWith('..') ? path : relative('.', path));

export function totalsOf(state: TestState): string {
  const { passed, flaky, failed, runErrors } = state.triage.totals;
  const ran = passed + flaky + failed;
  if (isGreen(state)) return ran === 1 ? 'The test passes.' : `All ${ran} tests pass.`;
  if (failed > 0) return `${failed} of ${plural(ran, 'test')} ${failed === 1 ? 'fails' : 'fail'}.`;
  if (runErrors > 0) return `The run has ${plural(runErrors, 'error')} outside its tests.`;
  return state.triage.run.gaps[0] ?? 'No test failed, but the test command did.';
}

export const trialRows = ({ cause, by, outcome, reason }: TriedEdit): Row[] =>
  indented([
    {
      label: OUTCOMES[outcome],
      text: `${cause.title} (${AUTHORS[by]})`,
      style: outcome === 'kept' ? STYLES.green : '',
    },
    { label: '', text: reason, style: STYLES.dim },
  ]);

const causeRows = ({ cluster, tests }: OpenCause, number: number, more: readonly Row[]): Row[] => [
  { text: `${number}. ${cluster.verdict} · ${cluster.title}` },
  ...indented([
    ...prose('Tests', ...some(tests)),
    ...prose('At', cluster.error.file && `${cluster.error.file}:${cluster.error.line ?? 1}`),
    ...prose(
      'Suspect',
      ...cluster.suspects.slice(0, 1).map(({ file, lines, grade }) => `${file}:${lines[0]} (${grade})`),
    ),
    ...prose('Look at', ...cluster.leads.map(({ file, lines }) => `${file}:${lines[0]}`)),
    ...more,
  ]),
];

const adviceRows = ({ advice, cluster }: OpenCause): Row[] =>
  advice ? prose('Advice', advice, ...cluster.diagnosis.suggestions.slice(0, 2)) : [];

const workerRows = ({ description, model }: ChosenWorker): Row[] => [
  verbatim('Worker', description),
  ...prose('Model', model),
];

/** `patches` and `batches` are the first attempt's. */
export function planRows(
  state: TestState,
  { patches, batches }: Readonly<{ patches: readonly OpenCause[]; batches: readonly (readonly OpenCause[])[] }>,
  { settings, chosenWorker, session, paths }: Context,
): Row[] {
  const { options, maxAttempts, workerMinutes, testMinutes } = settings;
  const causes = causesIn(state, session);
  const numbersOf = (group: readonly OpenCause[]) =>
    `${group.length === 1 ? 'cause' : 'causes'} ${group.map(({ cluster }) => state.triage.clusters.indexOf(cluster) + 1).join(', ')}`;
  const batchRows = batches.flatMap((batch, at) =>
    prose(`Batch ${at + 1}`, `${numbersOf(batch)}${batch.length > 1 ? ', in parallel' : ''}`),
  );
  return [
    { text: `Dry run. ${totalsOf(state)} No worker was started, and no file changed.`, style: STYLES.bold },
    ...section(
      'Causes',
      causes.flatMap((cause, at) => causeRows(cause, at + 1, adviceRows(cause))),
    ),
    ...section('Plan', [
      ...prose(
        'First',
        patches.length > 0 && `Faultline's own patch for ${numbersOf(patches)}; a worker only if that fails`,
      ),
      ...batchRows,
    ]),
    ...section('Settings', [
      verbatim('Tests', session.testCommand),
      ...prose('Base', options.one('base') ?? 'none, so only uncommitted work can be a suspect'),
      ...workerRows(chosenWorker),
      ...prose(
        'Limits',
        `${plural(maxAttempts, 'attempt')}, ${workerMinutes} min a worker, ${testMinutes} min a test run`,
      ),
      verbatim('Logs', shortPath(paths.logs)),
      verbatim('Patches', shortPath(paths.patches)),
      verbatim('Session', shortPath(paths.sessionFile)),
    ]),
  ];
}

const fixedRows = ({ attempt, by, cause, fixed, account, files, editsTests }: TriedEdit): Row[] => [
  { text: `Attempt ${attempt}, by ${AUTHORS[by]}: ${cause.title}`, style: STYLES.green },
  ...indented([
    ...prose('Tests', ...some(fixed)),
    ...prose('Cause', account.rootCause),
    ...prose('Fix', account.fix),
    ...prose('Why', account.why),
    ...prose('Files', some(files).filter(Boolean).join(', ')),
    ...prose('Check', editsTests && "It edits a test, which is right only if the app's behaviour is intended."),
  ]),
];

function triedRows(cause: OpenCause, { trials }: Session): Row[] {
  const rows = trials
    .filter((trial) => isAbout(trial, cause))
    .flatMap(({ attempt, by, outcome, reason, account, patch }): Row[] => [
      { text: `Attempt ${attempt}, by ${AUTHORS[by]}: ${OUTCOMES[outcome].toLowerCase()}. ${reason}` },
      ...(by !== 'patch' && account.rootCause ? [{ text: `It said: ${account.rootCause}`, style: STYLES.dim }] : []),
      ...(patch ? [{ text: shortPath(patch), verbatim: true, style: STYLES.dim }] : []),
    ]);
  return rows.length > 0 || cause.advice ? labelled('Tried', rows) : prose('Tried', 'Nothing.');
}

function parallelIn({ trials }: Session): string[] {
  const batches = groupBy(
    trials.filter(({ batch }) => batch),
    ({ attempt, batch }) => `${attempt}.${batch}`,
  );
  const together = [...batches.values()].filter(({ length }) => length > 1);
  if (together.length === 0) return ['Nothing ran in parallel.'];
  return together.flatMap((batch) => [
    `Attempt ${batch[0].attempt}, ${batch.length} workers at once:`,
    ...batch.map(({ cause }) => `- ${cause.title}`),
  ]);
}

function nextSteps({ reason, state }: Ending, { session, settings }: Context): Row[] {
  const { options } = settings;
  const kept = session.trials.filter(({ outcome }) => outcome === 'kept');
  const left = causesIn(state, session).filter(({ advice }) => !advice);
  const undone = session.trials.filter((trial) => trial.outcome !== 'kept' && left.some((one) => isAbout(trial, one)));
  const steps = [
    kept.length > 0 && 'Review the edits with `git status` and `git diff`. Nothing was staged or committed.',
    kept.some(({ files }) => files.some((file) => /(^|\/)package\.json$/.test(file))) &&
      'A `package.json` changed, so install your packages again.',
    reason === 'user' && 'To go on, run the same command with --resume.',
    reason === 'no-worker' && 'Add --agent-command, or a model with --llm-base-url and --llm-model.',
    reason === 'advice-only' && (state.triage.clusters.length > 0 ? 'Follow the advice above.' : 'Read the log.'),
    /^(repeated|max-attempts)$/.test(reason) &&
      `Fix the rest by hand, or try another --worker-model.${options.has('debug') ? '' : ' --debug saves what each worker was told and said.'}`,
    left.some(
      ({ leeway, tests }) => leeway !== 'update' && !tests.every((label) => session.regressions.includes(label)),
    ) && 'If a test is wrong and the app right, --allow-test-edits lets a worker change what it checks.',
    undone.some(({ patch }) => patch) && 'If an edit that was undone is right after all, `git apply` its patch.',
    left.length > 0 &&
      !options.has('base') &&
      'With --base, Faultline can name the suspect lines and tell a stale test.',
  ];
  return prose('Next', ...(steps.some(Boolean) ? steps : ['There is nothing to do.']));
}

export function reportRows(ending: Ending, context: Context): Row[] {
  const { reason, state } = ending;
  const { settings, chosenWorker, session, paths } = context;
  const causes = causesIn(state, session);
  const passedLater = session.flaky.filter((label) => !causes.some(({ tests }) => tests.includes(label)));
  return [
    { text: totalsOf(state), style: isGreen(state) ? GOOD : BAD },
    ...section('Fixed', session.trials.filter(({ outcome }) => outcome === 'kept').flatMap(fixedRows)),
    ...section(
      isGreen(state) ? 'Passed on a retry' : 'Left',
      causes.flatMap((cause, at) => causeRows(cause, at + 1, [...triedRows(cause, session), ...adviceRows(cause)])),
    ),
    ...section(
      'Flaky',
      indented([
        ...prose('Tests', ...some(passedLater)),
        ...prose(
          'Advice',
          passedLater.length > 0 && 'Failed, then passed on the same code. Find the race with --repeat-each.',
        ),
      ]),
    ),
    BLANK,
    ...prose('Attempts', `${session.attempts} of ${settings.maxAttempts}`),
    ...prose('Stopped', STOPPED[reason]),
    ...prose('Parallel', ...(session.attempts > 0 ? parallelIn(session) : [])),
    ...workerRows(chosenWorker),
    ...nextSteps(ending, context),
    verbatim('Logs', shortPath(paths.logs)),
    ...(session.trials.some(({ patch }) => patch?.startsWith(paths.patches))
      ? [verbatim('Patches', shortPath(paths.patches))]
      : []),
  ];
}
