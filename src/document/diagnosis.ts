import { type Judged, passesOnBase } from '../domain/case.ts';
import { subjectOf } from '../domain/change.ts';
import { isFlaky } from '../domain/failure.ts';
import type { Verdict } from '../domain/verdict.ts';
import type { Language } from '../messages/language.ts';
import { distinctMessages, type Message, say, sentences, word } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { LONGEST_ROOT_CAUSE } from './limits.ts';
import { nextStepsOf } from './next-steps.ts';
import type { CauseJson } from './schema.ts';
import { hunksToName } from './suspects.ts';
import { shortHeadline, symptomTitle, underlyingTitle } from './titles.ts';

const MOST_SUGGESTIONS = 4;

const { diagnoses } = say;

const IN_PLAIN_WORDS: Readonly<Record<Verdict, Message>> = {
  regression: diagnoses.appIsBroken,
  drift: diagnoses.testIsStale,
  'test-bug': diagnoses.testIsWrong,
  data: diagnoses.dataChanged,
  flake: diagnoses.testIsFlaky,
  environment: diagnoses.serviceWasDown,
  infrastructure: diagnoses.runnerFailed,
  unknown: diagnoses.causeUnknown,
};

/** For a verdict that only the rules gave, to a cause that is undecided. */
const PERHAPS: Readonly<Partial<Record<Verdict, Message>>> = {
  regression: diagnoses.appMayBeBroken,
  drift: diagnoses.testMayBeStale,
  'test-bug': diagnoses.testMayBeWrong,
  data: diagnoses.dataMayHaveChanged,
  environment: diagnoses.serviceMayBeDown,
};

function sourceOf(lead: Judged, isLikely: boolean): Message {
  const { ruling, onBase, finding } = lead;
  if (ruling.fromChange === false) return onBase === 'fails' ? diagnoses.alreadyFailing : diagnoses.notFromChange;
  if (ruling.fromChange === null)
    return finding.test && passesOnBase(onBase) ? diagnoses.newButSourceUnknown : diagnoses.sourceUnknown;
  const [suspect] = hunksToName(lead);
  if (!suspect) return diagnoses.fromChange;
  const commit = quote(subjectOf(suspect.commit), 60);
  return isLikely ? diagnoses.likelySource(commit) : diagnoses.possibleSource(commit);
}

function summaryOf(lead: Judged, tests: number, isLikely: boolean): Message {
  const counted = isFlaky(lead.finding) ? diagnoses.testsPassedOnRetry(tests) : diagnoses.testsFailed(tests);
  const what = tests === 0 ? diagnoses.errorOutsideTests : counted;
  const { verdict, fromChange, decidedBy } = lead.ruling;
  const kind = (fromChange === null && !decidedBy && PERHAPS[verdict]) || IN_PLAIN_WORDS[verdict];
  return sentences(what, kind, sourceOf(lead, isLikely));
}

/** Whole sentences, for as long as they fit. Measured in English, so that every language says the same. */
function fit(all: readonly (Message | undefined)[], limit: number): Message {
  const kept: Message[] = [];
  for (const sentence of all)
    if (sentence && word(sentences(...kept, sentence), 'en').length <= limit) kept.push(sentence);
  return sentences(...kept);
}

/** A pattern's general advice only helps where the pattern decided, or nothing did. Elsewhere it may contradict the verdict. */
const followsPattern = ({ ruling, finding, candidates }: Judged) =>
  !(ruling.fromChange && candidates.length > 0) &&
  (ruling.verdict === 'unknown' || ruling.verdict === finding.pattern?.verdict);

function rootCauseOf(lead: Judged): Message {
  const { finding, ruling } = lead;
  const { test, symptom, pattern, facts } = finding;
  const [suspect] = ruling.fromChange ? hunksToName(lead) : [];
  // A request's failure is already in the title and the evidence, and so may the symptom be.
  const isSaid = !underlyingTitle(lead) || (facts.length > 0 && !symptom.locator && symptom.expected.length === 0);
  const what = test
    ? diagnoses.testFailed(quote(test.title, 60), isSaid ? undefined : symptomTitle(finding))
    : say.evidence.runReported(quote(shortHeadline(symptom.headline), 200));
  const why = ruling.because || (suspect && diagnoses.leadsToChange(quote(suspect.hunk.file, 120)));
  return fit([what, why, followsPattern(lead) ? pattern?.rootCause : undefined], LONGEST_ROOT_CAUSE);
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
    rootCause: word(rootCauseOf(lead), language),
    suggestions: distinctMessages([...nextStepsOf(lead, isLikely), ...(pattern?.suggestions ?? [])])
      .slice(0, MOST_SUGGESTIONS)
      .map((step) => word(step, language)),
    links: [...(pattern?.links ?? [])],
    analysisMode: 'rules',
  };
}
