import type { Judged } from '../domain/case.ts';
import { subjectOf } from '../domain/change.ts';
import type { Verdict } from '../domain/verdict.ts';
import type { Language } from '../messages/language.ts';
import { distinctMessages, type Message, sentences, word } from '../messages/message.ts';
import { plural, quote } from '../text/text.ts';
import { LONGEST_ROOT_CAUSE } from './limits.ts';
import type { CauseJson } from './schema.ts';
import { shortHeadline, symptomTitle, titleOf } from './titles.ts';

const MOST_SUGGESTIONS = 4;

const IN_PLAIN_WORDS: Readonly<Record<Verdict, string>> = {
  regression: 'Something in the app is broken',
  drift: 'The app was changed, apparently on purpose, and the test still expects the old version',
  'test-bug': 'The test itself has a mistake',
  data: 'The sample data that the test relies on has changed',
  flake: 'The test fails only some of the time, which can hide a real timing problem',
  environment: 'The app, or a service that it needs, was down or set up wrongly',
  infrastructure: 'The machine that runs the tests had a problem',
  unknown: 'The evidence does not show why',
};

function summaryOf(
  { ruling, candidates: [suspect], onBase, finding }: Judged,
  tests: number,
  isLikely: boolean,
): string {
  const what =
    tests === 0
      ? 'The test run hit an error outside any test'
      : `${plural(tests, 'test')} ${finding.test?.outcome === 'flaky' ? 'passed only on a retry' : 'failed'}`;
  const whose = suspect
    ? `The ${isLikely ? 'likely' : 'possible'} source is the commit ${quote(subjectOf(suspect.commit), 60)}.`
    : ruling.fromChange === false
      ? `This change did not cause it${onBase === 'fails' ? ': it was already failing' : ''}.`
      : 'Whether this change caused it is not known.';
  return `${what}. ${IN_PLAIN_WORDS[ruling.verdict]}. ${whose}`;
}

/** Whole sentences, for as long as they fit. Measured in English, so that every language says the same. */
function fit(all: readonly (Message | undefined)[], limit: number): Message {
  const kept: Message[] = [];
  for (const sentence of all) if (sentence && `${sentences(...kept)}${sentence}`.length < limit) kept.push(sentence);
  return sentences(...kept);
}

/** A pattern's general advice only helps where the pattern decided, or nothing did. Elsewhere it may contradict the verdict. */
const followsPattern = ({ ruling, finding, candidates }: Judged) =>
  candidates.length === 0 && (ruling.verdict === 'unknown' || ruling.verdict === finding.pattern?.verdict);

function accountOf(lead: Judged): Message {
  const {
    finding,
    ruling,
    candidates: [suspect],
  } = lead;
  const { test, symptom, pattern, facts } = finding;
  const seen = symptomTitle(finding);
  // A request's failure is already in the title and the evidence, and so may the symptom be.
  const isSaid = titleOf(lead) === seen || (facts.length > 0 && !symptom.locator && symptom.expected.length === 0);
  const what = test
    ? `The test ${quote(test.title, 60)} failed${isSaid ? '' : `: ${seen}`}.`
    : `The run reported ${quote(shortHeadline(symptom.headline), 200)}.`;
  const why =
    ruling.because || (suspect && `The failure leads straight to the change in ${quote(suspect.hunk.file, 120)}.`);
  return fit([what, why, followsPattern(lead) ? pattern?.rootCause : undefined], LONGEST_ROOT_CAUSE);
}

function nextStepOf({ ruling, candidates: [suspect], onBase, finding, doubt }: Judged, isLikely: boolean): Message {
  const replaced = suspect?.links.find((link) => link.replaced)?.replaced;
  const swap =
    replaced?.to && replaced.from ? `: replace ${quote(replaced.from, 50)} with ${quote(replaced.to, 50)}` : '';
  if (onBase === 'fails') return 'Fix it on the base branch, then merge that in. Nothing here needs to change for it.';
  switch (ruling.verdict) {
    case 'regression':
      if (!suspect) return 'Run the test on the base branch: if it passes there, the change caused it.';
      return isLikely
        ? 'Fix or revert the hunk, then run the test again.'
        : 'Revert the hunk locally and run the test: a pass confirms it.';
    case 'drift':
      return `If the change is intended, update the test${swap}. If not, restore the old behaviour.`;
    case 'test-bug':
      return suspect && finding.test
        ? 'Correct the test code. If it is right, the app does not yet do what it asks.'
        : (!suspect && finding.pattern?.suggestions[0]) || 'Correct the test code.';
    case 'data':
      return `If the new data is intended, update the test${swap}. If not, restore the record.`;
    case 'flake':
      return 'Run the test with `--repeat-each 20` to find the race.';
    case 'environment':
      if (doubt?.kind === 'switch')
        return 'Check that the feature is turned on where the tests run, then re-run the job.';
      return /credentials|setting|secret/.test(finding.outage?.kind ?? doubt?.kind ?? '')
        ? "Check the job's secrets and variables, then re-run it. Forks get no secrets."
        : 'Check that the service is up and that CI has its address, then re-run the job.';
    case 'infrastructure':
      return (!finding.tag && finding.pattern?.suggestions[0]) || 'Fix the runner, then re-run the job.';
    case 'unknown':
      if (ruling.rule === 'down-or-change') return "Start the app with this change, and read the server's output.";
      return finding.test
        ? 'Run the test on the base branch: the same failure there clears the change, and a pass points to it.'
        : (finding.pattern?.suggestions[0] ?? "Read the job's log just before this error, and run the suite locally.");
  }
}

export function diagnosisOf(
  lead: Judged,
  tests: number,
  isLikely: boolean,
  language: Language,
): CauseJson['diagnosis'] {
  const pattern = followsPattern(lead) ? lead.finding.pattern : undefined;
  return {
    summary: word(summaryOf(lead, tests, isLikely), language),
    rootCause: word(accountOf(lead), language),
    suggestions: distinctMessages([nextStepOf(lead, isLikely), ...(pattern?.suggestions ?? [])])
      .slice(0, MOST_SUGGESTIONS)
      .map((step) => word(step, language)),
    links: [...(pattern?.links ?? [])],
    analysisMode: 'rules',
  };
}
