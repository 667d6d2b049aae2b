import type { Judged } from '../domain/case.ts';
import { subjectOf } from '../domain/change.ts';
import { isFlaky } from '../domain/failure.ts';
import type { Verdict } from '../domain/verdict.ts';
import type { Language } from '../messages/language.ts';
import { distinctMessages, type Message, say, sentences, word } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { LONGEST_ROOT_CAUSE } from './limits.ts';
import type { CauseJson } from './schema.ts';
import { replacementOf, shortHeadline, symptomTitle, underlyingTitle } from './titles.ts';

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

function sourceOf({ ruling, candidates: [suspect], onBase }: Judged, isLikely: boolean): Message {
  if (suspect) {
    const commit = quote(subjectOf(suspect.commit), 60);
    return isLikely ? diagnoses.likelySource(commit) : diagnoses.possibleSource(commit);
  }
  if (ruling.fromChange !== false) return diagnoses.sourceUnknown;
  return onBase === 'fails' ? diagnoses.alreadyFailing : diagnoses.notFromChange;
}

function summaryOf(lead: Judged, tests: number, isLikely: boolean): Message {
  const counted = isFlaky(lead.finding) ? diagnoses.testsPassedOnRetry(tests) : diagnoses.testsFailed(tests);
  const what = tests === 0 ? diagnoses.errorOutsideTests : counted;
  return sentences(what, IN_PLAIN_WORDS[lead.ruling.verdict], sourceOf(lead, isLikely));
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
  candidates.length === 0 && (ruling.verdict === 'unknown' || ruling.verdict === finding.pattern?.verdict);

function rootCauseOf(lead: Judged): Message {
  const { finding, ruling, candidates } = lead;
  const { test, symptom, pattern, facts } = finding;
  const [suspect] = candidates;
  // A request's failure is already in the title and the evidence, and so may the symptom be.
  const isSaid = !underlyingTitle(lead) || (facts.length > 0 && !symptom.locator && symptom.expected.length === 0);
  const what = test
    ? diagnoses.testFailed(quote(test.title, 60), isSaid ? undefined : symptomTitle(finding))
    : say.evidence.runReported(quote(shortHeadline(symptom.headline), 200));
  const why = ruling.because || (suspect && diagnoses.leadsToChange(quote(suspect.hunk.file, 120)));
  return fit([what, why, followsPattern(lead) ? pattern?.rootCause : undefined], LONGEST_ROOT_CAUSE);
}

function environmentStepOf({ finding, doubt }: Judged): Message {
  if (doubt?.kind === 'switch') return diagnoses.checkFeatureIsOn;
  const kind = finding.outage?.kind ?? doubt?.kind;
  return kind === 'credentials' || kind === 'setting' || kind === 'secret'
    ? diagnoses.checkSecrets
    : diagnoses.checkService;
}

function nextStepOf(lead: Judged, isLikely: boolean): Message {
  const { ruling, candidates, onBase, finding } = lead;
  const hasSuspect = candidates.length > 0;
  const advice = finding.pattern?.suggestions[0];
  const replacement = replacementOf(lead);
  const how = replacement && diagnoses.replace(...replacement);
  if (onBase === 'fails') return diagnoses.fixOnBase;
  switch (ruling.verdict) {
    case 'regression':
      if (!hasSuspect) return diagnoses.confirmOnBase;
      return isLikely ? diagnoses.fixOrRevert : diagnoses.revertToConfirm;
    case 'drift':
      return diagnoses.updateForChange(how);
    case 'test-bug':
      if (!hasSuspect) return advice ?? diagnoses.correctTest;
      return finding.test ? diagnoses.correctTestOrApp : diagnoses.correctTest;
    case 'data':
      return diagnoses.updateForData(how);
    case 'flake':
      return diagnoses.repeatToFindRace;
    case 'environment':
      return environmentStepOf(lead);
    case 'infrastructure':
      return (!finding.tag && advice) || diagnoses.fixRunner;
    case 'unknown':
      if (ruling.rule === 'down-or-change') return diagnoses.readServerOutput;
      return finding.test ? diagnoses.compareWithBase : (advice ?? diagnoses.readJobLog);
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
    rootCause: word(rootCauseOf(lead), language),
    suggestions: distinctMessages([nextStepOf(lead, isLikely), ...(pattern?.suggestions ?? [])])
      .slice(0, MOST_SUGGESTIONS)
      .map((step) => word(step, language)),
    links: [...(pattern?.links ?? [])],
    analysisMode: 'rules',
  };
}
