import type { Doubt } from '../domain/case.ts';
import { type Hunk, startOfLine } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import type { Finding } from '../domain/failure.ts';
import type { Test } from '../domain/run.ts';
import type { Candidate } from '../domain/suspect.ts';
import { focusOf, isPath, placesShowing, reachOf } from '../reach/reach.ts';
import { testStepsOf } from '../reach/test-steps.ts';
import { memoize } from '../text/collections.ts';
import { doubtOf } from './doubts.ts';
import { editsOf } from './edits.ts';
import type { Inquiry } from './inquiry.ts';
import { nearnessTo } from './nearness.ts';
import { rank } from './rank.ts';
import { termsOf } from './terms.ts';

export type Investigator = Readonly<{
  /** Hunks that could have caused a failure, best first. */
  candidatesFor(finding: Finding, isNewTest: boolean): Candidate[];
  doubtAbout(finding: Finding): Doubt | undefined;
  /** The app's files nearest to a failure, nearest first. */
  implicatedBy(finding: Finding): string[];
  /** The text that a locator waits for is written nowhere in the app. */
  seeksUnknownText(finding: Finding): boolean;
}>;

type Inputs = Readonly<{
  graph: CodeGraph;
  hunks: readonly Hunk[];
  fileOf(test: Test): string | undefined;
}>;

export function investigator({ graph: whole, hunks, fileOf }: Inputs): Investigator {
  const graph: CodeGraph = { ...whole, linesOf: memoize((file: string) => whole.linesOf(file).map(startOfLine)) };
  const edits = editsOf(hunks, graph);

  const trail = memoize((finding: Finding) => {
    const frames = finding.symptom.frames.flatMap(({ file, line }) => {
      const known = graph.fileFor(file);
      return known ? [{ file: known, line }] : [];
    });
    const testSteps = finding.test
      ? testStepsOf(finding.test, fileOf(finding.test), frames, graph)
      : { steps: [], units: new Set<Unit>() };
    return { frames, testSteps, reach: reachOf(testSteps, graph, finding) };
  });

  const inquiryInto = memoize((finding: Finding): Inquiry => {
    const { frames, testSteps, reach } = trail(finding);
    const focus = focusOf(finding).flatMap((text) => placesShowing(text, graph));
    const actions = testSteps.steps.filter(({ acts, age, text }) => acts && age > 0 && !isPath(text));
    const lastAction = actions
      .filter(({ age }) => age === actions.at(-1)?.age)
      .flatMap(({ text }) => placesShowing(text, graph));
    const nearnessOf = nearnessTo(finding, reach, [...focus, ...lastAction], graph);
    return {
      ...termsOf(finding, testSteps),
      ...{ finding, graph, edits, testSteps, frames, focus, lastAction, nearnessOf, isNewTest: false },
      mayShow(edit) {
        const { level } = nearnessOf(edit);
        return level === 'failing' || level === 'path' || (level !== 'apart' && /^(locale|data)$/.test(edit.role));
      },
    };
  });

  return {
    candidatesFor: (finding, isNewTest) => rank({ ...inquiryInto(finding), isNewTest }),

    doubtAbout: (finding) => doubtOf(inquiryInto(finding)),

    implicatedBy(finding) {
      const thrownIn = finding.facts
        .flatMap((fact) => ('frames' in fact ? fact.frames.slice(0, 1) : []))
        .flatMap(({ file }) => graph.fileFor(file) ?? []);
      const near = [...trail(finding).reach]
        .filter(([, { weight }]) => weight >= 0.75)
        .sort((a, b) => b[1].weight - a[1].weight);
      return thrownIn.length > 0 ? thrownIn : [...new Set(near.map(([{ file }]) => file))];
    },

    seeksUnknownText: (finding) =>
      finding.symptom.element === 'absent' &&
      focusOf(finding)
        .slice(0, finding.sought.length)
        .some(
          (text) =>
            placesShowing(text, graph).length === 0 &&
            graph.placesOf(text).length === 0 &&
            !trail(finding).testSteps.steps.some((step) => step.age > 0 && step.text.includes(text)),
        ),
  };
}
