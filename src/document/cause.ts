// A cause as the document has it: worded in one language, and redacted.

import { type Cause, failuresIn, type LastCommit, passesOnBase, type StaleTestPatch } from '../domain/case.ts';
import { subjectOf } from '../domain/change.ts';
import type { Failure } from '../domain/failure.ts';
import type { Place, Run } from '../domain/run.ts';
import type { Language } from '../messages/language.ts';
import { word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import type { Codebase } from '../source/codebase.ts';
import type { Source } from '../source/load.ts';
import { testsWithStaleSnapshots } from '../stale-tests/snapshots.ts';
import { clip, compareText } from '../text/text.ts';
import { diagnosisOf } from './diagnosis.ts';
import { evidenceOf } from './evidence.ts';
import { type Explanation, withExplanation } from './explanation.ts';
import { LONGEST_MESSAGE, LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from './limits.ts';
import type { CausePast } from './past.ts';
import { homeFinder, rerunOf, snapshotUpdateOf } from './rerun.ts';
import type { CauseJson } from './schema.ts';
import { hunksToName, leadsOf, suspectsOf } from './suspects.ts';
import { titleOf } from './titles.ts';

type Inputs = Readonly<{
  run: Run;
  codebase?: Codebase;
  /** Both by cause id. */
  contexts?: ReadonlyMap<string, LastCommit | undefined>;
  patches?: ReadonlyMap<string, StaleTestPatch>;
  pastOf(cause: Cause): CausePast;
  ownersOf?(file: string): readonly string[];
  quarantine?: Readonly<{
    markOf(failure: Failure, fromChange: boolean | null): Partial<CauseJson['tests'][number]> | undefined;
    offerOf(cause: CauseJson): CauseJson['quarantineOffer'];
  }>;
  secrets: readonly string[];
}>;

/** Nothing, for an error outside any test. */
export function testJsonOf({ test, signature, amountsHash, titleHash }: Failure, past?: CausePast): CauseJson['tests'] {
  if (!test) return [];
  const { file, title, project } = test;
  const [suite, line] = [[...test.suite], test.line || undefined];
  const outcome = test.outcome === 'flaky' ? 'flaky' : 'failed';
  const history = past?.ofTest(test);
  const tagged = test.labels.filter((label) => label.startsWith('@'));
  const tags = tagged.length > 0 ? tagged : undefined;
  return [
    {
      file,
      title,
      project,
      suite,
      line,
      outcome,
      signature,
      amountsHash,
      titleHash,
      history,
      reportId: test.reportId,
      tags,
    },
  ];
}

/** In the document's order: the diagnosed one, then the others by name. */
export function listedFailures(cause: Cause): Failure[] {
  const [lead, ...rest] = failuresIn(cause);
  return [lead as Failure, ...rest.sort((a, b) => compareText(a.key, b.key))];
}

function testsOf(cause: Cause, past: CausePast, quarantine: Inputs['quarantine']): CauseJson['tests'] {
  const { fromChange } = cause.cases[0].ruling;
  return listedFailures(cause).flatMap((one) =>
    testJsonOf(one, past).map((test) => ({ ...test, ...quarantine?.markOf(one, fromChange) })),
  );
}

/** Where a failure happened, in the repository's paths. */
function placeOf({ symptom, test }: Failure, source: Source | undefined): Place | undefined {
  for (const { file, line } of symptom.frames) {
    const known = source?.fileFor(file);
    if (known && line > 0) return { file: known, line };
  }
  const file = test && source?.fileOf(test);
  return file ? { file, line: test.line || 1 } : undefined;
}

/** Fields that hold one of our own words or hashes. A secret that happens to be "failed" must not break the document. */
const OUR_WORDS = new Set(
  'id verdict rulesVerdict pickedBy category decidedBy rule onBase outcome lastResults kind grade by analysisMode signature amountsHash titleHash reportId blocks'.split(
    ' ',
  ),
);

export const redactCause = (cause: CauseJson, secrets: readonly string[]) => redactDeep(cause, secrets, OUR_WORDS);

/** Last, since a mask can be longer than the secret that it replaces. */
const withinLimits = (diagnosis: CauseJson['diagnosis']): CauseJson['diagnosis'] => ({
  ...diagnosis,
  summary: clip(diagnosis.summary, LONGEST_SUMMARY),
  rootCause: clip(diagnosis.rootCause, LONGEST_ROOT_CAUSE),
});

export function causeWriter({ run, codebase, contexts, patches, pastOf, ownersOf, quarantine, secrets }: Inputs) {
  const homeOf = homeFinder(codebase?.files ?? [], run.runner);

  function unredacted(cause: Cause, language: Language): CauseJson {
    const [lead] = cause.cases;
    const { finding, ruling, onBase, experiments } = lead;
    const [past, context, patchNote] = [pastOf(cause), contexts?.get(cause.id), patches?.get(cause.id)?.note];
    const tests = testsOf(cause, past, quarantine);
    const home = finding.test && homeOf(codebase?.source.fileOf(finding.test));
    const suspects = ruling.fromChange ? suspectsOf(hunksToName(lead), language) : [];
    const testFiles = failuresIn(cause).map(({ test }) => test && codebase?.source.fileOf(test));
    const owned = [...new Set([suspects[0]?.file, ...testFiles])];
    const evidence = evidenceOf(cause, tests.length, run);
    const neighbours = past.neighbours.map(({ title, fixedIn: _, ...rest }) => ({
      title: word(title, language),
      ...rest,
    }));
    return {
      id: cause.id,
      title: word(titleOf(lead), language),
      verdict: ruling.verdict,
      category: finding.pattern?.category ?? 'unknown',
      fromChange: ruling.fromChange,
      decidedBy: ruling.decidedBy ?? 'rules',
      experiments: experiments && { ...experiments, summary: word(experiments.summary, language) },
      rule: ruling.rule,
      confidence: ruling.confidence,
      pattern: finding.pattern?.id,
      onBase: onBase === 'fails' || onBase === 'flakes' ? 'fails' : passesOnBase(onBase) ? 'passes' : 'unknown',
      tests,
      error: { message: clip(finding.symptom.message, LONGEST_MESSAGE), ...placeOf(finding, codebase?.source) },
      rerun: finding.test && rerunOf(finding.test, run.runner, home),
      updateSnapshots: snapshotUpdateOf(testsWithStaleSnapshots(cause), run.runner, home),
      evidence: [...(patchNote ? [{ kind: 'fix', summary: patchNote }] : []), ...evidence].map((line) => ({
        ...line,
        summary: word(line.summary, language),
      })),
      suspects,
      leads: ruling.fromChange === null ? leadsOf(hunksToName(lead), language) : [],
      owners: [...new Set(owned.flatMap((file) => (file && ownersOf?.(file)) || []))],
      context: context && {
        commit: context.commit.sha,
        commitSubject: clip(subjectOf(context.commit), 200),
        file: context.file,
      },
      diagnosis: diagnosisOf(lead, tests.length, (suspects[0]?.grade ?? 'possible') !== 'possible', language),
      failingSince: past.failingSince,
      neighbours: neighbours.length > 0 ? neighbours : undefined,
    };
  }

  return (cause: Cause, language: Language, explanation?: Explanation): Redacted<CauseJson> => {
    const redacted = redactCause(unredacted(cause, language), secrets);
    // A patch must apply, so it is not masked: one that holds a secret is never drafted.
    const fix = patches?.get(cause.id)?.fix;
    const quarantineOffer = quarantine?.offerOf(redacted);
    const json = { ...redacted, diagnosis: withinLimits(redacted.diagnosis), fix, quarantineOffer };
    return explanation ? withExplanation(json, explanation) : json;
  };
}
