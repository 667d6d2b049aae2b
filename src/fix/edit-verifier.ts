import type { Progress } from '../domain/progress.ts';
import { UserError } from '../domain/user-error.ts';
import { causesIn, type OpenCause, regressionsIn } from './causes.ts';
import {
  brokenBy,
  type EditResult,
  fixedBy,
  getsFurther,
  harmDone,
  hashOfFailures,
  lackOfEffect,
  listed,
  stillFails,
} from './compare.ts';
import { refusalOf, testEditsIn } from './guard.ts';
import type { FileChange, Snapshot } from './ports.ts';
import type { Session } from './session.ts';
import { filesOfTests, lookAgain, type TestSetup, type TestState, testSnapshot } from './test-state.ts';

/** In a suite this many times the size of a cause's files, those run first, which spares a useless edit the rest. */
const WORTH_SCREENING = 10;
/** A second one is for a file that the user saved while the first was being tested. */
const MOST_DELIVERIES = 2;
const COLLIDES = 'It collides with another edit, made meanwhile, to the same lines.';

/** An edit for one cause, and the files that it was made on. */
export type ProposedEdit = Readonly<{
  cause: OpenCause;
  from: Snapshot;
  to: Snapshot;
  changes: readonly FileChange[];
  isOwnPatch: boolean;
}>;

export type Judgement = EditResult & Readonly<{ fixed?: readonly string[]; failures?: string; delivered?: string }>;

const union = (...lists: readonly (readonly string[])[]) => [...new Set(lists.flat())];

/** Knows how the tests stand on the user's files, and lets only an edit that has earned it into them. */
export class EditVerifier {
  readonly #setup: TestSetup;
  readonly #session: Session;
  readonly #progress: Progress;
  #state?: TestState;

  constructor(setup: TestSetup, session: Session, progress: Progress) {
    this.#setup = setup;
    this.#session = session;
    this.#progress = progress;
  }

  #adopt(state: TestState): TestState {
    this.#session.regressions = union(this.#session.regressions, regressionsIn(state));
    this.#state = state;
    return state;
  }

  async #lookAgain(first: TestState, doubted: readonly string[]): Promise<TestState> {
    if (doubted.length === 0) return first;
    const { state, flaky } = await this.#progress.stage('Running the failed tests again, to tell a flake', () =>
      lookAgain(this.#setup, first, doubted),
    );
    this.#session.flaky = union(this.#session.flaky, flaky);
    return state;
  }

  /** How the tests stand now. They run only if the user's files are not as last tested. */
  async refresh(): Promise<TestState> {
    const known = this.#state;
    const snapshot = await this.#setup.workspace.snapshot();
    if (known?.snapshot === snapshot) return known;
    const title = known ? 'Your files changed: running the tests again' : 'Running the tests';
    const found = await this.#progress.stage(title, () => testSnapshot(this.#setup, snapshot));
    if ('problem' in found) {
      throw new UserError(
        `There is no result to work from: ${found.problem}.`,
        'Check --test-command: Playwright must get the arguments that are appended to it. It runs in a copy of the ' +
          'checkout without the ignored files; --setup-command can build those.',
      );
    }
    const doubted = causesIn(found, this.#session)
      .flatMap(({ tests, advice }) => (advice ? [] : tests))
      .filter((label) => !found.retried.has(label) && known?.results.get(label)?.outcome !== 'failed');
    return this.#adopt(await this.#lookAgain(found, doubted));
  }

  /** An edit to shared test code, made for a stale test, could also bend the test of a regression. */
  #bentTests({ cause, changes, isOwnPatch }: ProposedEdit, before: TestState, after: TestState): string[] {
    if (testEditsIn(changes, before).length === 0) return [];
    const undecided = causesIn(before, this.#session).flatMap(({ leeway, tests, advice }) =>
      leeway === 'none' && !advice && !isOwnPatch ? tests : [],
    );
    const guarded = union(this.#session.regressions, undecided);
    return fixedBy(before, after).filter((label) => guarded.includes(label) && !cause.tests.includes(label));
  }

  async #test(
    { cause, isOwnPatch }: ProposedEdit,
    before: TestState,
    snapshot: Snapshot,
  ): Promise<TestState | Judgement> {
    const files = filesOfTests(before, cause.tests);
    const share = [...before.results.values()].filter(({ file }) => files.includes(file)).length;
    if (!isOwnPatch && share > 0 && share * WORTH_SCREENING <= before.results.size) {
      const screened = await testSnapshot(this.#setup, snapshot, files);
      // Only a plain failure settles it. What else went wrong, the whole run says better.
      if (!('problem' in screened) && cause.tests.every((label) => screened.results.get(label)?.outcome === 'failed'))
        return { ...(lackOfEffect(cause, before, screened) as EditResult), failures: hashOfFailures(screened) };
    }
    const whole = await testSnapshot(this.#setup, snapshot);
    return 'problem' in whole ? { outcome: 'broke', reason: `With it, ${whole.problem}.` } : whole;
  }

  /** Tests the edit on top of the user's files as they are now, and makes it there if it helps and harms nothing. */
  async judge(edit: ProposedEdit): Promise<Judgement> {
    const { cause, from, to, changes, isOwnPatch } = edit;
    const { workspace } = this.#setup;
    for (let delivery = 0; delivery < MOST_DELIVERIES; delivery++) {
      const before = await this.refresh();
      const refusal = refusalOf(changes, cause, before);
      if (refusal) return { outcome: 'refused', reason: refusal };
      if (!stillFails(cause, before)) return { outcome: 'not-needed', reason: 'Another edit had fixed the cause.' };
      const merged = await workspace.merge(from, to, before.snapshot);
      if (!merged) break;

      const tested = await this.#progress.stage('Testing the edit', () => this.#test(edit, before, merged));
      if ('outcome' in tested) return tested;
      // Were the patch undone, the fault behind it would go to a worker that is free to edit the test.
      const lackIn = (run: TestState) =>
        isOwnPatch && getsFurther(cause, run) ? undefined : lackOfEffect(cause, before, run);
      const after = lackIn(tested) ? tested : await this.#lookAgain(tested, brokenBy(before, tested));
      const fault = harmDone(before, after) ?? lackIn(after);
      if (fault) return { ...fault, failures: hashOfFailures(after) };
      const bent = this.#bentTests(edit, before, after);
      if (bent.length > 0)
        return { outcome: 'refused', reason: `It edits tests so that ${listed(bent)} passes, which may hide a bug.` };

      const delivered = await workspace.diff(before.snapshot, merged);
      if (!(await workspace.deliver(before.snapshot, merged))) continue;
      this.#adopt(after);
      const fixed = fixedBy(before, after);
      const reason = fixed.length > 0 ? `It fixes ${listed(fixed)}.` : 'The run gets past this error.';
      return { outcome: 'kept', reason, fixed, delivered, failures: hashOfFailures(after) };
    }
    return { outcome: 'conflict', reason: COLLIDES };
  }
}
