import type { Case } from '../domain/case.ts';
import { altersTiming } from '../domain/change.ts';
import { factsOf, isFlaky, isIntermittent, showsTrouble } from '../domain/failure.ts';
import { isDirect, riskOf } from '../domain/suspect.ts';
import { liesOutside, type Verdict } from '../domain/verdict.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { changesNothingThatRuns, editsSetUp, isPartlyRead, mayHaveStoppedService } from './clearing.ts';
import { intentOf } from './intent.ts';

export type Rule = Readonly<{
  id: string;
  when(c: Case): unknown;
  verdict: Verdict | ((c: Case) => Verdict);
  fromChange: boolean | null | ((c: Case) => boolean | null);
  /** Absent where the suspect's reason says it all. */
  because?: Message | ((c: Case) => Message);
}>;

const PROGRAMMING_ERROR = /^(TypeError|ReferenceError|SyntaxError)\b/;
/** A reached hunk this strong is a rival explanation to an outage that the test did not see for itself. */
const RIVAL = 1;
/** The least risk of a hunk that adds a condition, a loop or a call. */
const ADDS_LOGIC = 0.5;

const top = (c: Case) => c.candidates[0];
const topLink = (c: Case) => top(c)?.links[0];
const direct = (c: Case) => c.candidates.slice(0, 1).some(isDirect);
const intent = (c: Case) => c.candidates.slice(0, 1).map((best) => intentOf(best, c.change?.description ?? ''))[0];
const testThrew = ({ finding: { symptom } }: Case) =>
  PROGRAMMING_ERROR.test(symptom.headline) &&
  !/^\w+: (fetch failed|\w+\.\w+:)/.test(symptom.headline) &&
  symptom.frames.slice(0, 1).some(({ file }) => /\.(spec|test)\.|\/(tests?|e2e)\//.test(file));
const appThrew = (c: Case) => factsOf(c.finding, 'page-error', 'server-error').length > 0;

/** True with a suspect, false when the base has the same failure, and otherwise open. */
const byEvidence = (c: Case) => (top(c) ? true : c.onBase === 'fails' ? false : null);

const changesTiming = ({ overruled }: Case) => overruled !== undefined && altersTiming(overruled.hunk);

const isRisky = ({ overruled }: Case) =>
  overruled !== undefined && riskOf(overruled) >= 0.8 && overruled.score >= RIVAL / 4;

/** A change can cause these too: by picking another browser, starting a second server, or by a loop that never ends. */
function mayBeProvoked(c: Case): boolean {
  const { pattern, symptom, test } = c.finding;
  const id = pattern?.id ?? '';
  if (/^(browser-|no-display|node-)/.test(id)) return c.change?.editsRunner === true || isPartlyRead(c);
  if (!/^(port-taken|page-crashed|out-of-memory|worker-killed|disk-full|system-limit)$/.test(id)) return false;
  if (changesNothingThatRuns(c)) return false;
  if (!c.change || isPartlyRead(c) || editsSetUp(c)) return true;
  // Playwright looks at the port before it starts any of the change's code.
  if (id === 'port-taken') return !symptom.message.includes('is already used, make sure');
  return !test || (c.overruled !== undefined && riskOf(c.overruled) >= ADDS_LOGIC && c.overruled.score >= RIVAL / 4);
}

function hasRival(c: Case): boolean {
  const { doubt, overruled } = c;
  if (doubt?.kind === 'disk') return false;
  const least = doubt?.kind === 'background' ? 0.2 : 0.5;
  return isPartlyRead(c) || (overruled !== undefined && riskOf(overruled) >= least && overruled.score >= least * RIVAL);
}

/** The test's own code could not use a folder, and the change edits neither that code nor any setting. */
const isRunnerDisk = (c: Case) =>
  c.doubt?.kind === 'disk' &&
  !isPartlyRead(c) &&
  !editsSetUp(c) &&
  !c.change?.files.some(({ path }) => c.finding.symptom.frames.some(({ file }) => `/${file}`.endsWith(`/${path}`)));

const isOutage = (c: Case) => c.finding.outage !== undefined || c.finding.pattern?.verdict === 'environment';

/** The whole change was read, and a key or a variable that is wrong cannot have come from its settings. */
function sparesService(c: Case): boolean {
  const isSetting = c.finding.outage?.kind === 'credentials' || c.finding.outage?.kind === 'setting';
  return c.change !== undefined && !isPartlyRead(c) && !mayHaveStoppedService(c) && !(isSetting && editsSetUp(c));
}

function tagHolds(c: Case): boolean {
  const verdict = c.finding.tag?.verdict;
  if (!verdict) return false;
  return !direct(c) || (verdict === 'regression' && top(c)?.role === 'code' && !intent(c));
}

/** The first rule that applies decides. docs/verdicts.md explains the order. */
export const RULES: readonly Rule[] = [
  {
    id: 'author-tag',
    when: tagHolds,
    verdict: (c) => c.finding.tag?.verdict ?? 'unknown',
    fromChange: (c) => (liesOutside(c.finding.tag?.verdict ?? 'unknown') ? false : byEvidence(c)),
    because: (c) => say.verdicts.authorTag(quote(`[${c.finding.tag?.name}]`)),
  },
  {
    id: 'runner-failed',
    when: (c) => c.finding.pattern?.verdict === 'infrastructure' && !top(c),
    verdict: 'infrastructure',
    fromChange: (c) => (c.onBase !== 'fails' && mayBeProvoked(c) ? null : false),
    because: say.verdicts.runnerFailed,
  },
  {
    id: 'passed-on-repeat',
    when: (c) => isIntermittent(c.finding) && !isFlaky(c.finding) && topLink(c)?.kind !== 'stack-frame',
    verdict: 'flake',
    // The runner failed the run, and a pass does not show that the race is an old one.
    fromChange: (c) =>
      top(c) ? true : c.onBase === 'flakes' || c.onBase === 'fails' || changesNothingThatRuns(c) ? false : null,
    because: say.verdicts.passedOnRepeat,
  },
  {
    id: 'new-flaky-test',
    when: (c) => isFlaky(c.finding) && top(c)?.role === 'test',
    verdict: 'flake',
    fromChange: true,
    because: say.verdicts.newFlakyTest,
  },
  {
    id: 'newly-flaky',
    when: (c) => isFlaky(c.finding) && c.onBase === 'stable' && top(c) && topLink(c)?.kind !== 'stack-frame',
    verdict: 'flake',
    fromChange: true,
    because: say.verdicts.newlyFlaky,
  },
  {
    id: 'passed-on-retry',
    when: (c) => isFlaky(c.finding) && !top(c),
    verdict: 'flake',
    fromChange: (c) => (changesTiming(c) && c.onBase !== 'flakes' && c.onBase !== 'fails' ? null : false),
    because: (c) =>
      sentences(
        say.verdicts.passedOnRetry,
        changesTiming(c) && say.verdicts.altersTiming(quote(c.overruled?.hunk.file ?? '')),
      ),
  },
  {
    id: 'flakes-on-base',
    when: (c) => c.onBase === 'flakes' && !top(c) && !c.finding.outage,
    verdict: 'flake',
    fromChange: (c) => (isRisky(c) ? null : false),
    because: say.verdicts.flakesOnBase,
  },
  {
    id: 'outage-or-change',
    when: (c) =>
      c.finding.outage &&
      !(c.finding.outage.firstHand && (c.finding.outage.owner === 'third-party' || mayHaveStoppedService(c))) &&
      !top(c) &&
      c.onBase !== 'fails' &&
      (c.finding.outage.hearsay ? isRisky(c) : (c.overruled?.score ?? 0) >= RIVAL),
    verdict: 'unknown',
    fromChange: null,
    because: (c) => say.verdicts.outageOrChange(quote(c.overruled?.hunk.file ?? '')),
  },
  {
    id: 'down-or-change',
    when: (c) =>
      isOutage(c) && !top(c) && c.change && mayHaveStoppedService(c) && (!c.doubt || editsSetUp(c) || isPartlyRead(c)),
    verdict: 'unknown',
    fromChange: null,
    because: say.verdicts.downOrChange,
  },
  {
    id: 'service-down',
    when: (c) => isOutage(c) && !top(c),
    verdict: 'environment',
    fromChange: (c) => (sparesService(c) || c.onBase === 'fails' ? false : null),
    because: (c) =>
      c.change && mayHaveStoppedService(c)
        ? say.verdicts.downByItself
        : sparesService(c)
          ? say.verdicts.serviceDownUntouched
          : say.verdicts.serviceDown,
  },
  {
    id: 'doubt-or-change',
    when: (c) => c.doubt && !top(c) && hasRival(c),
    verdict: 'unknown',
    fromChange: null,
    because: (c) =>
      sentences(
        c.doubt?.summary,
        c.overruled ? say.verdicts.butPathEdited(quote(c.overruled.hunk.file)) : say.verdicts.butPartlyRead,
      ),
  },
  {
    id: 'outside-cause-fits',
    when: (c) => c.doubt && !top(c) && c.onBase !== 'fails',
    verdict: (c) => (c.doubt?.kind === 'disk' ? 'infrastructure' : 'environment'),
    fromChange: (c) => (changesNothingThatRuns(c) || isRunnerDisk(c) ? false : null),
    because: (c) => sentences(c.doubt?.summary, say.verdicts.pathUnchanged),
  },
  {
    id: 'known-message',
    when: (c) => c.finding.pattern?.verdict && (!top(c) || c.finding.pattern.verdict === 'test-bug'),
    verdict: (c) => c.finding.pattern?.verdict ?? 'unknown',
    fromChange: (c) => (c.finding.pattern?.verdict === 'flake' ? false : byEvidence(c)),
    because: say.verdicts.knownMessage,
  },
  {
    id: 'test-code-throws',
    when: (c) => testThrew(c) && !top(c),
    verdict: 'test-bug',
    fromChange: byEvidence,
    because: say.verdicts.testCodeThrows,
  },
  {
    id: 'stale-on-base',
    when: (c) => c.onBase === 'fails' && c.seeksUnknownText && !showsTrouble(c.finding),
    verdict: 'drift',
    fromChange: false,
    because: say.verdicts.staleOnBase,
  },
  {
    id: 'fails-on-base',
    when: (c) => c.onBase === 'fails',
    verdict: 'regression',
    fromChange: false,
    because: say.verdicts.failsOnBase,
  },
  {
    id: 'changed-test',
    when: (c) => top(c)?.role === 'test',
    verdict: 'test-bug',
    fromChange: true,
    because: say.verdicts.changedTest,
  },
  {
    id: 'changed-data',
    when: (c) => top(c)?.role === 'data',
    verdict: 'data',
    fromChange: true,
    because: say.verdicts.changedData,
  },
  {
    id: 'stated-rename',
    when: (c) => direct(c) && intent(c) === 'stated',
    verdict: 'drift',
    fromChange: true,
    because: say.verdicts.statedRename,
  },
  {
    id: 'apparent-rename',
    when: (c) => direct(c) && intent(c) === 'apparent',
    verdict: 'drift',
    fromChange: true,
    because: say.verdicts.apparentRename,
  },
  {
    id: 'added-step',
    when: (c) => topLink(c)?.kind === 'new-step',
    verdict: 'drift',
    fromChange: true,
    because: say.verdicts.addedStep,
  },
  {
    id: 'direct-link',
    when: direct,
    verdict: 'regression',
    fromChange: true,
  },
  {
    id: 'reached-change',
    when: top,
    verdict: 'regression',
    fromChange: true,
    because: say.verdicts.reachedChange,
  },
  {
    id: 'fails-otherwise-on-base',
    when: (c) => c.onBase === 'differs',
    verdict: 'regression',
    fromChange: null,
    because: say.verdicts.failsOtherwiseOnBase,
  },
  {
    id: 'app-throws',
    when: appThrew,
    verdict: 'regression',
    fromChange: null,
    because: (c) => (c.change ? say.verdicts.appThrowsUnlinked : say.verdicts.appThrows),
  },
];

export const UNDECIDED: Rule = {
  id: 'undecided',
  when: () => true,
  verdict: 'unknown',
  fromChange: null,
  because: (c) => (c.change ? say.verdicts.undecided : say.verdicts.reportOnly),
};
