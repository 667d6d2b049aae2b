import { type Case, passesOnBase } from '../domain/case.ts';
import { altersTiming } from '../domain/change.ts';
import { factsOf, isFlaky, isIntermittent, showsTrouble } from '../domain/failure.ts';
import type { Attributed } from '../domain/suspect.ts';
import { liesOutside, type Verdict } from '../domain/verdict.ts';
import { rolesOfSought } from '../evidence/locator.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { namedHunk, rivalHunk, testedHunk } from './blaming.ts';
import { changesNothingThatRuns, editsSetUp, isPartlyRead, mayHaveStoppedService } from './clearing.ts';
import { intentOf, showsCodeIn, statedHunk } from './intent.ts';

export type Rule = Readonly<{
  id: string;
  when(c: Case): unknown;
  verdict: Verdict | ((c: Case) => Verdict);
  fromChange: boolean | null | ((c: Case) => boolean | null);
  /** The hunk to name first, where that is not the best one that the failure names. */
  first?(c: Case): Attributed | undefined;
  /** Absent where the suspect's reason says it all. */
  because?: Message | ((c: Case) => Message);
}>;

const PROGRAMMING_ERROR = /^(TypeError|ReferenceError|SyntaxError)\b/;

const linkKind = (c: Case) => namedHunk(c)?.links[0].kind;
const intentIn = (c: Case, hunk: Attributed | undefined) => hunk && intentOf(hunk, c);
const intent = (c: Case) => intentIn(c, namedHunk(c));
const testThrew = ({ finding: { symptom } }: Case) =>
  PROGRAMMING_ERROR.test(symptom.headline) &&
  !/^\w+: (fetch failed|\w+\.\w+:)/.test(symptom.headline) &&
  symptom.frames.slice(0, 1).some(({ file }) => /\.(spec|test)\.|\/(tests?|e2e)\//.test(file));
const appThrew = (c: Case) => factsOf(c.finding, 'page-error', 'server-error').length > 0;

const appFailed = (c: Case) => appThrew(c) || factsOf(c.finding, 'request').some(({ status }) => status >= 500);

/** True with a direct link, false when the base has the same failure, and otherwise open. */
const byEvidence = (c: Case) => (c.onBase === 'fails' ? false : namedHunk(c) || c.isNewTest ? true : null);

const timingHunk = ({ ranked }: Case) => ranked.find(({ hunk, reached }) => reached && altersTiming(hunk));

const fileOf = (candidate: Attributed | undefined) => quote(candidate?.hunk.file ?? '');

/** The change adds the test, or the step of it that fails. */
const writesTest = (c: Case) => c.isNewTest === true || namedHunk(c)?.role === 'test';

/** The page has the name on another kind of element, and the change did not write that element. */
function mistakesRole({ finding, ranked }: Case): boolean {
  const { role, text = '' } = finding.sought.at(-1) ?? {};
  const roles = finding.symptom.element === 'absent' && role ? rolesOfSought(finding) : [];
  const writesIt = ranked.some((one) => one.role !== 'test' && one.hunk.added.some((line) => line.includes(text)));
  return roles.length > 0 && !roles.includes(role ?? '') && !writesIt;
}

/** It throws, cannot tell two elements apart, asks for what the app never had, or tests nothing that changed. */
const isAgainstTest = (c: Case) =>
  testThrew(c) ||
  (!appFailed(c) &&
    (c.finding.symptom.element === 'ambiguous' || c.seeksUnknownText || mistakesRole(c) || !testedHunk(c)));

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
  return !test || c.ranked.some(({ reached, edit }) => reached && edit !== 'inert');
}

/** The test's own code could not use a folder, and the change edits neither that code nor any setting. */
const isRunnerDisk = (c: Case) =>
  c.doubt?.kind === 'disk' &&
  !isPartlyRead(c) &&
  !editsSetUp(c) &&
  !c.change?.files.some(({ path }) => c.finding.symptom.frames.some(({ file }) => `/${file}`.endsWith(`/${path}`)));

const isOutage = (c: Case) => c.finding.outage !== undefined || c.finding.pattern?.verdict === 'environment';

const isOthersOutage = ({ finding: { outage } }: Case) => outage?.owner === 'third-party' && !outage.coincides;

/** The whole change was read, and a key or a variable that is wrong cannot have come from its settings. */
function sparesService(c: Case): boolean {
  if (c.finding.outage?.coincides) return changesNothingThatRuns(c);
  const isSetting = c.finding.outage?.kind === 'credentials' || c.finding.outage?.kind === 'setting';
  return c.change !== undefined && !isPartlyRead(c) && !mayHaveStoppedService(c) && !(isSetting && editsSetUp(c));
}

function tagHolds(c: Case): boolean {
  const verdict = c.finding.tag?.verdict;
  if (!verdict) return false;
  const named = namedHunk(c);
  return !named || (verdict === 'regression' && named.role === 'code' && !intent(c));
}

/** With no direct link, the verdict is a guess from the best lead. */
function guessFromLead(c: Case): Verdict {
  const [lead] = c.ranked;
  if (statedHunk(c)) return 'drift';
  if (lead?.role === 'test') return 'test-bug';
  return lead?.role === 'data' ? 'data' : 'regression';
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
    when: (c) => c.finding.pattern?.verdict === 'infrastructure' && !namedHunk(c),
    verdict: 'infrastructure',
    fromChange: (c) => (c.onBase !== 'fails' && mayBeProvoked(c) ? null : false),
    because: say.verdicts.runnerFailed,
  },
  {
    id: 'passed-on-repeat',
    when: (c) => isIntermittent(c.finding) && !isFlaky(c.finding) && linkKind(c) !== 'stack-frame',
    verdict: 'flake',
    // The runner failed the run, and a pass does not show that the race is an old one.
    fromChange: (c) =>
      namedHunk(c) || c.isNewTest
        ? true
        : c.onBase === 'flakes' || c.onBase === 'fails' || changesNothingThatRuns(c)
          ? false
          : null,
    because: say.verdicts.passedOnRepeat,
  },
  {
    id: 'new-flaky-test',
    when: (c) => isFlaky(c.finding) && writesTest(c),
    verdict: 'flake',
    fromChange: true,
    because: say.verdicts.newFlakyTest,
  },
  {
    id: 'newly-flaky',
    when: (c) =>
      isFlaky(c.finding) && c.onBase === 'stable' && (namedHunk(c) ?? rivalHunk(c)) && linkKind(c) !== 'stack-frame',
    verdict: 'flake',
    fromChange: (c) => (namedHunk(c) ? true : null),
    because: (c) => (namedHunk(c) ? say.verdicts.newlyFlaky : say.verdicts.newlyFlakyOnPath(fileOf(rivalHunk(c)))),
  },
  {
    id: 'passed-on-retry',
    when: (c) => isFlaky(c.finding) && !namedHunk(c),
    verdict: 'flake',
    fromChange: (c) => (timingHunk(c) && c.onBase !== 'flakes' && c.onBase !== 'fails' ? null : false),
    because: (c) =>
      sentences(say.verdicts.passedOnRetry, timingHunk(c) && say.verdicts.altersTiming(fileOf(timingHunk(c)))),
  },
  {
    id: 'flake-or-change',
    when: (c) =>
      c.onBase === 'flakes' &&
      !namedHunk(c) &&
      !c.finding.outage &&
      (c.finding.test?.attempts.length ?? 0) > 1 &&
      rivalHunk(c),
    verdict: 'unknown',
    fromChange: null,
    because: (c) => say.verdicts.flakesOrChange(fileOf(rivalHunk(c))),
  },
  {
    id: 'flakes-on-base',
    when: (c) => c.onBase === 'flakes' && !namedHunk(c) && !c.finding.outage,
    verdict: 'flake',
    fromChange: (c) => (rivalHunk(c) ? null : false),
    because: say.verdicts.flakesOnBase,
  },
  {
    id: 'outage-or-change',
    when: (c) =>
      c.finding.outage &&
      !(c.finding.outage.firstHand && (isOthersOutage(c) || mayHaveStoppedService(c))) &&
      !namedHunk(c) &&
      c.onBase !== 'fails' &&
      rivalHunk(c),
    verdict: 'unknown',
    fromChange: null,
    because: (c) => say.verdicts.outageOrChange(fileOf(rivalHunk(c))),
  },
  {
    id: 'down-or-change',
    when: (c) =>
      isOutage(c) &&
      !namedHunk(c) &&
      c.change &&
      mayHaveStoppedService(c) &&
      (!c.doubt || editsSetUp(c) || isPartlyRead(c)),
    verdict: 'unknown',
    fromChange: null,
    because: say.verdicts.downOrChange,
  },
  {
    id: 'service-down',
    when: (c) => isOutage(c) && !namedHunk(c),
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
    when: (c) => c.doubt && c.doubt.kind !== 'disk' && !namedHunk(c) && (isPartlyRead(c) || rivalHunk(c)),
    verdict: 'unknown',
    fromChange: null,
    because: (c) =>
      sentences(
        c.doubt?.summary,
        rivalHunk(c) ? say.verdicts.butPathEdited(fileOf(rivalHunk(c))) : say.verdicts.butPartlyRead,
      ),
  },
  {
    id: 'outside-cause-fits',
    when: (c) => c.doubt && !namedHunk(c) && c.onBase !== 'fails',
    verdict: (c) => (c.doubt?.kind === 'disk' ? 'infrastructure' : 'environment'),
    fromChange: (c) => (changesNothingThatRuns(c) || isRunnerDisk(c) ? false : null),
    because: (c) => sentences(c.doubt?.summary, say.verdicts.pathUnchanged),
  },
  {
    id: 'known-message',
    when: (c) => c.finding.pattern?.verdict && (!namedHunk(c) || c.finding.pattern.verdict === 'test-bug'),
    verdict: (c) => c.finding.pattern?.verdict ?? 'unknown',
    fromChange: (c) => (c.finding.pattern?.verdict === 'flake' ? false : byEvidence(c)),
    because: say.verdicts.knownMessage,
  },
  {
    id: 'test-code-throws',
    when: (c) => testThrew(c) && !namedHunk(c) && !c.isNewTest,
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
    when: (c) => writesTest(c) && isAgainstTest(c),
    verdict: 'test-bug',
    fromChange: true,
    first: (c) => c.ranked.find(({ role }) => role === 'test'),
    because: say.verdicts.changedTest,
  },
  {
    id: 'new-test-or-new-code',
    when: writesTest,
    verdict: 'regression',
    fromChange: true,
    first: testedHunk,
    because: (c) => (appFailed(c) ? say.verdicts.newTestAppThrows : say.verdicts.newTestOrNewCode),
  },
  {
    id: 'changed-data',
    when: (c) => namedHunk(c)?.role === 'data',
    verdict: 'data',
    fromChange: true,
    because: say.verdicts.changedData,
  },
  {
    id: 'stated-rename',
    when: (c) => namedHunk(c) && statedHunk(c),
    verdict: 'drift',
    fromChange: true,
    first: statedHunk,
    because: say.verdicts.statedRename,
  },
  {
    id: 'apparent-rename',
    when: (c) => intent(c) === 'apparent',
    verdict: 'drift',
    fromChange: true,
    because: say.verdicts.apparentRename,
  },
  {
    id: 'added-step',
    when: (c) => linkKind(c) === 'new-step' && !showsCodeIn(c),
    verdict: 'drift',
    fromChange: true,
    because: say.verdicts.addedStep,
  },
  {
    id: 'direct-link',
    when: namedHunk,
    verdict: 'regression',
    fromChange: true,
  },
  {
    id: 'fails-otherwise-on-base',
    when: (c) => c.onBase === 'differs',
    verdict: 'regression',
    fromChange: null,
    because: say.verdicts.failsOtherwiseOnBase,
  },
  {
    id: 'reached-change',
    when: ({ ranked: [lead], onBase }) => lead && (lead.reached || lead.edit === 'alters' || passesOnBase(onBase)),
    verdict: guessFromLead,
    fromChange: null,
    first: statedHunk,
    because: say.verdicts.reachedChange,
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
