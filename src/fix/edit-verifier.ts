import type { Progress } from '../domain/progress.ts';
import { UserError } from '../domain/user-error.ts';
import { causesIn, type OpenCause, regressionsIn } from './causes.ts';
import {
  brokenBy,
  type Finding,
  fingerprintOf,
  fixedBy,
  getsFurther,
  harmDone,
  lackOfEffect,
  listed,
  stillFails,
} from './compare.ts';
import { refusalOf, testEditsIn } from './guard.ts';
import type { FileChange, Snapshot } from './ports.ts';
import type { Session } from './session.ts';
import { filesOfTests, lookAgain, type Observatory, observe, type Standing } from './test-state.ts';

/** In a suite this many times the size of a cause's files, those run first, which spares a useless edit the rest. */
const WORTH_SCREENING = 10;
/** A second one is for a file that the user saved while the first was being tested. */
const MOST_DELIVERIES = 2;
const COLLIDES = 'It collides with another edit, made meanwhile, to the same lines.';

/** An edit for one cause, and the files that it was made on. */
export type Proposal = Readonly<{
  cause: OpenCause;
  from: Snapshot;
  to: Snapshot;
  changes: readonly FileChange[];
  isOwnPatch: boolean;
}>;

export type Judgement = Finding & Readonly<{ fixed?: readonly string[]; failures?: string; delivered?: string }>;

const union = (...lists: readonly (readonly string[])[]) => [...new Set(lists.flat())];

/** Knows how the tests stand on the user's files, and lets only an edit that has earned it into them. */
export class Bench {
  readonly #observatory: Observatory;
  readonly #session: Session;
  readonly #progress: Progress;
  #standing?: Standing;

  constructor(observatory: Observatory, session: Session, progress: Progress) {
    this.#observatory = observatory;
    this.#session = session;
    this.#progress = progress;
  }

  #adopt(standing: Standing): Standing {
    this.#session.regressions = union(this.#session.regressions, regressionsIn(standing));
    this.#standing = standing;
    return standing;
  }

  async #lookAgain(first: Standing, doubted: readonly string[]): Promise<Standing> {
    if (doubted.length === 0) return first;
    const { standing, flaky } = await this.#progress.stage('Running the failed tests again, to tell a flake', () =>
      lookAgain(this.#observatory, first, doubted),
    );
    this.#session.flaky = union(this.#session.flaky, flaky);
    return standing;
  }

  /** How the tests stand now. They run only if the user's files are not as last tested. */
  async refresh(): Promise<Standing> {
    const known = this.#standing;
    const snapshot = await this.#observatory.workspace.snapshot();
    if (known?.snapshot === snapshot) return known;
    const title = known ? 'Your files changed: running the tests again' : 'Running the tests';
    const found = await this.#progress.stage(title, () => observe(this.#observatory, snapshot));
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
  #bentTests({ cause, changes, isOwnPatch }: Proposal, before: Standing, after: Standing): string[] {
    if (testEditsIn(changes, before).length === 0) return [];
    const undecided = causesIn(before, this.#session).flatMap(({ leeway, tests, advice }) =>
      leeway === 'none' && !advice && !isOwnPatch ? tests : [],
    );
    const guarded = union(this.#session.regressions, undecided);
    return fixedBy(before, after).filter((label) => guarded.includes(label) && !cause.tests.includes(label));
  }

  async #test({ cause, isOwnPatch }: Proposal, before: Standing, snapshot: Snapshot): Promise<Standing | Judgement> {
    const files = filesOfTests(before, cause.tests);
    const share = [...before.results.values()].filter(({ file }) => files.includes(file)).length;
    if (!isOwnPatch && share > 0 && share * WORTH_SCREENING <= before.results.size) {
      const screened = await observe(this.#observatory, snapshot, files);
      // Only a plain failure settles it. What else went wrong, the whole run says better.
      if (!('problem' in screened) && cause.tests.every((label) => screened.results.get(label)?.outcome === 'failed'))
        return { ...(lackOfEffect(cause, before, screened) as Finding), failures: fingerprintOf(screened) };
    }
    const whole = await observe(this.#observatory, snapshot);
    return 'problem' in whole ? { outcome: 'broke', reason: `With it, ${whole.problem}.` } : whole;
  }

  /** Tests the edit on top of the user's files as they are now, and makes it there if it helps and harms nothing. */
  async judge(proposal: Proposal): Promise<Judgement> {
    const { cause, from, to, changes, isOwnPatch } = proposal;
    const { workspace } = this.#observatory;
    for (let delivery = 0; delivery < MOST_DELIVERIES; delivery++) {
      const before = await this.refresh();
      const refusal = refusalOf(changes, cause, before);
      if (refusal) return { outcome: 'refused', reason: refusal };
      if (!stillFails(cause, before)) return { outcome: 'not-needed', reason: 'Another edit had fixed the cause.' };
      const merged = await workspace.merge(from, to, before.snapshot);
      if (!merged) break;

      const tested = await this.#progress.stage('Testing the edit', () => this.#test(proposal, before, merged));
      if ('outcome' in tested) return tested;
      // Were the patch undone, the fault behind it would go to a worker that is free to edit the test.
      const lackIn = (run: Standing) =>
        isOwnPatch && getsFurther(cause, run) ? undefined : lackOfEffect(cause, before, run);
      const after = lackIn(tested) ? tested : await this.#lookAgain(tested, brokenBy(before, tested));
      const fault = harmDone(before, after) ?? lackIn(after);
      if (fault) return { ...fault, failures: fingerprintOf(after) };
      const bent = this.#bentTests(proposal, before, after);
      if (bent.length > 0)
        return { outcome: 'refused', reason: `It edits tests so that ${listed(bent)} passes, which may hide a bug.` };

      const delivered = await workspace.diff(before.snapshot, merged);
      if (!(await workspace.deliver(before.snapshot, merged))) continue;
      this.#adopt(after);
      const fixed = fixedBy(before, after);
      const reason = fixed.length > 0 ? `It fixes ${listed(fixed)}.` : 'The run gets past this error.';
      return { outcome: 'kept', reason, fixed, delivered, failures: fingerprintOf(after) };
    }
    return { outcome: 'conflict', reason: COLLIDES };
  }
}
