// What to do about a cause. For one that is undecided, first the step that would decide it, and never one already taken.
import { hunksOf } from '../change/hunks.ts';
import { type Judged, passesOnBase } from '../domain/case.ts';
import type { Hunk } from '../domain/change.ts';
import { roleOf } from '../domain/roles.ts';
import type { Attributed } from '../domain/suspect.ts';
import { type Message, say } from '../messages/message.ts';
import { hasStaleSnapshot } from '../stale-tests/snapshots.ts';
import { quote } from '../text/text.ts';
import { hunksToName, linesToName } from './suspects.ts';
import { replacementOf } from './titles.ts';

const { diagnoses } = say;

const placeOf = (file: string, line: number) => quote(`${file}:${line}`, 160);
const placeOfHunk = (one: Attributed) => placeOf(one.hunk.file, linesToName(one)[0]);

/** The line of test code that failed, if the change writes it. */
function newTestLine({ change, finding: { symptom, test } }: Judged): string | undefined {
  const files = change?.files.filter(({ path }) => roleOf(path) === 'test') ?? [];
  const places = [...symptom.frames, ...(test ? [test] : [])];
  for (const { file, line = 0 } of places) {
    const [reported, writes] = [
      `/${file}`,
      (hunk: Hunk) => hunk.start <= line && line < hunk.start + hunk.added.length,
    ];
    // A frame has the runner's whole path, and a test only the part under the tests' folder.
    const patch = files.find(({ path }) => reported.endsWith(`/${path}`) || `/${path}`.endsWith(reported));
    if (patch && hunksOf(patch).some(writes)) return placeOf(patch.path, line);
  }
  return undefined;
}

/** A new test that fails does not say which side is wrong. */
function compareSides(lead: Judged): Message | undefined {
  const [test, app] = [newTestLine(lead), hunksToName(lead).find(({ role }) => role !== 'test')];
  return test && app ? diagnoses.compareTestWithApp(test, placeOfHunk(app)) : undefined;
}

function stepsToDecide(lead: Judged): Message[] {
  const { onBase, experiments, finding, change } = lead;
  const [first] = hunksToName(lead);
  const revert = first && diagnoses.revertLead(placeOfHunk(first));
  if (!finding.test) return [finding.pattern?.suggestions[0] ?? diagnoses.readJobLog];
  // The base branch has no such test to run.
  if (lead.isNewTest) return [compareSides(lead) ?? diagnoses.debugTest];
  if (experiments) return [diagnoses.debugAfterExperiments];
  if (onBase === 'unknown') return [diagnoses.compareWithBase, ...(revert ? [revert] : [])];
  if (!change) return [diagnoses.debugTest];
  if (onBase === 'flakes') return [diagnoses.repeatToFindRace];
  if (!passesOnBase(onBase)) return [diagnoses.fixOtherFailureOnBase];
  return [...(revert ? [revert] : []), diagnoses.rerunJob];
}

function environmentStepOf({ finding, doubt }: Judged): Message {
  if (doubt?.kind === 'switch') return diagnoses.checkFeatureIsOn;
  const kind = finding.outage?.kind ?? doubt?.kind;
  return kind === 'credentials' || kind === 'setting' || kind === 'secret'
    ? diagnoses.checkSecrets
    : diagnoses.checkService;
}

function regressionStepOf(lead: Judged, isLikely: boolean): Message {
  const [suspect] = hunksToName(lead);
  const bothSides = !suspect?.confirmed && compareSides(lead);
  if (bothSides) return bothSides;
  if (isLikely) return diagnoses.fixOrRevert;
  if (lead.experiments) return diagnoses.debugAfterExperiments;
  return suspect ? diagnoses.revertToConfirm : diagnoses.debugTest;
}

/** `isLikely`: the first suspect is graded above `possible`. */
export function nextStepsOf(lead: Judged, isLikely: boolean): Message[] {
  const { ruling, onBase, finding } = lead;
  const isUndecided = ruling.fromChange === null && ruling.decidedBy !== 'person';
  const hasHunk = hunksToName(lead).length > 0;
  const advice = finding.pattern?.suggestions[0];
  const replacement = replacementOf(lead);
  const how = replacement && diagnoses.replace(...replacement);
  const afterDeciding = (step: Message) => [...(isUndecided && hasHunk ? stepsToDecide(lead).slice(0, 1) : []), step];
  if (onBase === 'fails' && ruling.fromChange === false) return [diagnoses.fixOnBase];
  switch (ruling.verdict) {
    case 'regression':
      return isUndecided ? stepsToDecide(lead) : [regressionStepOf(lead, isLikely)];
    case 'drift':
      // A look at the two pictures decides it sooner than any run does.
      return hasStaleSnapshot(lead) ? [diagnoses.updateSnapshots] : afterDeciding(diagnoses.updateForChange(how));
    case 'test-bug':
      if (ruling.rule === 'reached-change') return afterDeciding(diagnoses.correctTestOrApp);
      if (!ruling.fromChange || !hasHunk) return [advice ?? diagnoses.correctTest];
      return [finding.test ? diagnoses.correctTestOrApp : diagnoses.correctTest];
    case 'data':
      return afterDeciding(diagnoses.updateForData(how));
    case 'flake':
      return [diagnoses.repeatToFindRace];
    case 'environment':
      return [environmentStepOf(lead)];
    case 'infrastructure':
      return [(!finding.tag && advice) || diagnoses.fixRunner];
    case 'unknown':
      return ruling.rule === 'down-or-change' ? [diagnoses.readServerOutput] : stepsToDecide(lead);
  }
}
