import type { Doubt } from '../domain/case.ts';
import { type Hunk, startOfLine } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import type { Finding } from '../domain/failure.ts';
import type { Test } from '../domain/run.ts';
import type { Candidate, Link } from '../domain/suspect.ts';
import { say } from '../messages/message.ts';
import { focusOf, placesShowing, reachOf } from '../reach/reach.ts';
import { testStepsOf } from '../reach/test-steps.ts';
import { AMBIENT, ambientUnits, middlewareUnits, type Reach, type Reached, sharesHomeWith } from '../reach/walk.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { compareText } from '../text/text.ts';
import { normalise } from '../text/words.ts';
import { withNewCallees } from './callees.ts';
import { doubtOf } from './doubts.ts';
import { type Edit, editsOf } from './edits.ts';
import type { Inquiry, Signal } from './inquiry.ts';
import { changedRole, duplicates, elementState, interceptor } from './signals/elements.ts';
import { blockingHeaders, exceptions } from './signals/errors.ts';
import { modules } from './signals/modules.ts';
import { reached } from './signals/reached.ts';
import { records } from './signals/records.ts';
import { movedRoutes } from './signals/routes.ts';
import { flippedSwitch, settings } from './signals/settings.ts';
import { newSteps } from './signals/steps.ts';
import { styles } from './signals/styles.ts';
import { blockedByTest, testCode } from './signals/test-code.ts';
import { addedText, changedFormat, removedText, replacedNumber } from './signals/text.ts';
import { lostTranslation, renamedPlaceholder } from './signals/translations.ts';

const SIGNALS: readonly Signal[] = [
  ...[removedText, addedText, replacedNumber, movedRoutes, exceptions, blockingHeaders, styles, interceptor],
  ...[
    flippedSwitch,
    changedFormat,
    blockedByTest,
    lostTranslation,
    renamedPlaceholder,
    changedRole,
    elementState,
    duplicates,
    newSteps,
    testCode,
    records,
    settings,
    modules,
    reached,
  ],
];

const MIDDLEWARE: Reached = { weight: 0.7, via: say.suspects.viaMiddleware };
const UNREACHED: Reached = { weight: 0 };
const SUPPORTING_LINK = 0.25;

export type Investigator = Readonly<{
  /** Hunks that could have caused a failure, best first. */
  candidatesFor(finding: Finding): Candidate[];
  doubtAbout(finding: Finding): Doubt | undefined;
  /** The app's files nearest to a failure, nearest first. */
  implicatedBy(finding: Finding): string[];
  /** The text that a locator waits for is written nowhere in the app. */
  seeksUnknownText(finding: Finding): boolean;
}>;

type Inputs = Readonly<{
  graph: CodeGraph;
  hunks: readonly Hunk[];
  /** A sample of the tests that passed. */
  passing: readonly Test[];
  fileOf(test: Test): string | undefined;
}>;

const weightOf = (units: readonly Unit[], reach: Reach) =>
  Math.max(0, ...units.map((unit) => reach.get(unit)?.weight ?? 0));

export function investigator({ graph: whole, hunks, passing, fileOf }: Inputs): Investigator {
  const graph: CodeGraph = { ...whole, linesOf: memoize((file: string) => whole.linesOf(file).map(startOfLine)) };
  const edits = editsOf(hunks, graph);
  const editOf = new Map(edits.map((edit) => [edit.hunk, edit]));
  const ambient = ambientUnits(graph);
  const middleware = middlewareUnits(graph);
  const passingReach = memoize(() => passing.map((test) => reachOf(testStepsOf(test, fileOf(test), [], graph), graph)));
  /** Code that many passing tests also run is less likely to be what broke. */
  const rarity = memoize((edit: Edit) => {
    const users = passingReach(undefined).filter((reach) => weightOf(edit.users(), reach) >= 0.6).length;
    return 0.7 + 0.3 / Math.sqrt(1 + users);
  });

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
    const { capture, symptom } = finding;
    const isNear = sharesHomeWith(reach, graph);
    const reachOfEdit = memoize(({ users, role, hunk }: Edit) => {
      const units = users();
      const own = units.flatMap((unit) => reach.get(unit) ?? []);
      const isAmbient =
        role === 'config' ? isNear(hunk.file) : units.some((unit) => ambient.has(unit) && isNear(unit.file));
      const everywhere = units.some((unit) => middleware.has(unit)) ? MIDDLEWARE : isAmbient ? AMBIENT : UNREACHED;
      return [...own, finding.test ? everywhere : UNREACHED].reduce((best, next) =>
        next.weight > best.weight ? next : best,
      );
    });
    const seen = normalise([capture.snapshot, capture.trace?.dom, symptom.resolved, ...symptom.received].join('\n'));
    return { finding, graph, edits, testSteps, frames, seen, reachOf: reachOfEdit };
  });

  function toCandidate(found: readonly Link[], edit: Edit): Candidate {
    const weighed = found.map((link) =>
      link.kind === 'reach' ? { ...link, strength: link.strength * rarity(edit) } : link,
    );
    const links = [
      ...groupBy(
        weighed.sort((a, b) => b.strength - a.strength),
        ({ kind }) => kind,
      ).values(),
    ].map(([best]) => best) as [Link, ...Link[]];
    const score = links.reduce((sum, { strength }, index) => sum + strength * (index === 0 ? 1 : SUPPORTING_LINK), 0);
    const [unit] = edit.units;
    const anchor = `${edit.hunk.file}#${unit?.route ? `${unit.route.method} ${unit.route.path}` : (unit?.name ?? '')}`;
    const risk = links[0].risk ?? edit.risk();
    const kind = risk === 0 ? 'inert' : risk >= 0.7 ? 'alters' : 'adds';
    return { hunk: edit.wholeHunk, role: edit.role, anchor, score, edit: kind, reached: score >= 0.25, links };
  }

  return {
    candidatesFor(finding) {
      const inquiry = inquiryInto(finding);
      const links = SIGNALS.flatMap((signal) => signal(inquiry)).filter(({ strength }) => strength > 0);
      const alone = new Map(
        [...groupBy(links, ({ hunk }) => editOf.get(hunk) as Edit)].map(([edit, found]) => [
          edit,
          toCandidate(found, edit),
        ]),
      );
      return withNewCallees(alone, graph).sort((a, b) => b.score - a.score || compareText(a.hunk.id, b.hunk.id));
    },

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
