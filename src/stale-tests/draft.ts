import type { Capture } from '../domain/capture.ts';
import type { Failure } from '../domain/failure.ts';
import type { Source } from '../source/load.ts';
import { groupBy } from '../text/collections.ts';
import { type Lists, listsIn } from '../verdicts/intent/comparison.ts';
import type { Markup } from '../verdicts/intent/markup.ts';
import { complaintOf } from './complaint.ts';
import { type Edit, editsAhead, editsFor, isAtFailure, type Scene } from './edits.ts';
import { listEdits } from './lists.ts';
import { exactEdits, markupEdits } from './locators.ts';
import { type Complaint, type Swap, swapsFor } from './observed.ts';
import { edited } from './patch.ts';
import type { Rename } from './renames.ts';
import { sceneOf, type TestCode, testCode } from './test-code.ts';

/** A failure, with the page that it left. */
export type CapturedFailure = Readonly<{ failure: Failure; capture: Capture }>;

export type Knowledge = Readonly<{
  source: Source;
  renames: readonly Rename[];
  lostRoles: readonly string[];
  /** The lists and the markup that the change means to alter. */
  lists: readonly Lists[];
  markup: readonly Markup[];
}>;

/** The edits that are more than a new text. */
function reshaped({ symptom }: Failure, scene: Scene, { lists, markup }: Knowledge): Edit[] {
  const compared = listsIn(symptom);
  if (compared)
    return lists.some((meant) => JSON.stringify(meant) === JSON.stringify(compared)) ? listEdits(compared, scene) : [];
  const own = markup.find(({ locator }) => locator === symptom.locator && symptom.element === 'absent');
  return own ? markupEdits(own, scene) : exactEdits(symptom, scene);
}

/** Undefined when the failure is not explained by a rename. */
function editsAfter(
  scene: Scene,
  complaint: Complaint,
  swaps: readonly Swap[],
  renames: readonly Rename[],
  shaped: readonly Edit[],
): Edit[] | undefined {
  const seen = shaped.length > 0 ? shaped : swaps.flatMap((swap) => editsFor(swap, scene));
  const certain = renames.filter(({ aligned, linked, kind, from }) =>
    kind === 'path' && linked ? true : aligned && scene.placesInApp(from, kind) === 0,
  );
  // What the failure compared follows what it received, or stays as it is.
  const isCompared = ({ literal }: Edit) =>
    seen.some((edit) => edit.literal === literal) || complaint.expected.some(({ value }) => value === literal.text);
  const ahead = editsAhead(certain, scene).filter((edit) => !isCompared(edit));
  // A test that opens an old address fails further on. What the message does name has been held against the page.
  const namesValue = complaint.missing.length + complaint.expected.length > 0;
  const explains = (edit: Edit) =>
    edit.literal.uses().some(({ as }) => as === 'url') || (!namesValue && isAtFailure(edit, scene));
  return seen.length > 0 || ahead.some(explains) ? [...seen, ...ahead] : undefined;
}

/** Many tests can fail with one message on one page. */
const alikeAmong = (captured: readonly CapturedFailure[]) =>
  [...groupBy(captured, ({ capture }) => capture).values()].flatMap((onPage) => [
    ...groupBy(onPage, ({ failure: { symptom } }) =>
      JSON.stringify([symptom.locator, symptom.expected, symptom.received, symptom.sourceLine]),
    ).values(),
  ]);

/** The test code with every one of these failures mended, or undefined if one of them cannot be. */
export function redraft(
  code: TestCode,
  captured: readonly CapturedFailure[],
  knowledge: Knowledge,
): TestCode | undefined {
  const edits: Edit[] = [];
  const { source, renames, lostRoles } = knowledge;
  for (const alike of alikeAmong(captured)) {
    const complaint = complaintOf(alike[0].failure.symptom, alike[0].capture, lostRoles);
    const swaps = swapsFor(complaint, renames);
    for (const { failure } of alike) {
      const scene = sceneOf(failure, source, code);
      const own = editsAfter(scene, complaint, swaps, renames, reshaped(failure, scene, knowledge));
      if (!own) return undefined;
      edits.push(...own);
    }
  }
  const byLiteral = [...groupBy(edits, ({ literal }) => literal).values()];
  if (byLiteral.some((rivals) => rivals.some(({ text }) => text !== rivals[0].text))) return undefined;
  const texts = new Map(code.texts);
  for (const [file, own] of groupBy(
    byLiteral.flatMap((rivals) => [...groupBy(rivals, ({ beside }) => beside?.start).values()].map(([edit]) => edit)),
    ({ literal }) => literal.file,
  ))
    texts.set(file, edited(texts.get(file) ?? '', own));
  return testCode(texts);
}
