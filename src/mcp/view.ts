// A view only picks and orders what the App can show. It has no place for a count, a verdict or markup.
import * as z from 'zod';
import { COLUMNS, GROUPINGS, STATUSES, TOOL_LIMITS, type View } from '../outputs/tool-results.ts';
import { printable } from '../text/printable.ts';
import { firstIssue, id, searchText } from './arguments.ts';
import type { Report } from './report.ts';

const areDistinct = (values: readonly string[]) => new Set(values).size === values.length;

const prose = (longest: number) => z.string().max(longest).overwrite(printable).trim();
const failureIds = z.array(id).min(1).max(TOOL_LIMITS.references).refine(areDistinct, 'names a failure twice');

const failureList = z.strictObject({
  type: z.literal('failure-list'),
  columns: z
    .array(z.enum(COLUMNS))
    .refine((columns) => columns.includes('title') && areDistinct(columns), 'must hold title, and no column twice')
    .default([...COLUMNS])
    .describe('Must include title.'),
  groupBy: z.enum(GROUPINGS).default('none'),
  filter: z
    .strictObject({
      text: searchText.overwrite(printable).optional(),
      status: z.enum(STATUSES).extract(['failed', 'flaky']).optional(),
    })
    .default({})
    .describe('Where the reader starts. They can clear it.'),
});

const hypotheses = z.strictObject({
  type: z.literal('hypotheses'),
  author: z.literal('model').default('model'),
  groups: z
    .array(z.strictObject({ title: prose(200).min(1), rationale: prose(2_000).optional(), failureIds }))
    .min(1)
    .max(TOOL_LIMITS.groups)
    .describe('Your guesses at shared causes, in plain text. They are shown as yours, and as unverified.'),
});

const section = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('summary') }),
  z.strictObject({ type: z.literal('status-counts') }),
  failureList,
  z.strictObject({ type: z.literal('evidence'), failureIds: failureIds.describe('Failures whose errors to show.') }),
  hypotheses,
]);

export const viewSchema = z.strictObject({
  sections: z
    .array(section)
    .max(section.options.length)
    .refine((sections) => areDistinct(sections.map(({ type }) => type)), 'has a type of section twice')
    .refine((sections) => sections.some(({ type }) => type === 'failure-list'), 'lacks the failure-list')
    .describe('In the order to show them: each type at most once, and failure-list always.'),
});

export const FIXED_VIEW: View = viewSchema.parse({
  sections: [{ type: 'summary' }, { type: 'status-counts' }, { type: 'failure-list' }],
});

export const referencesIn = ({ sections }: View): string[] =>
  sections.flatMap((one) => {
    if (one.type === 'hypotheses') return one.groups.flatMap((group) => group.failureIds);
    return one.type === 'evidence' ? one.failureIds : [];
  });

/** The view with its defaults filled in, or else why it cannot be used. */
export function checkView(given: unknown, report: Report): View | string {
  const { length } = JSON.stringify(given);
  if (length > TOOL_LIMITS.view) return `The view has ${length} characters, over the limit of ${TOOL_LIMITS.view}.`;
  const { data: view, error } = viewSchema.safeParse(given);
  if (!view) return `The view is invalid at ${firstIssue(error, 'its top')}.`;
  const references = referencesIn(view);
  if (references.length > TOOL_LIMITS.references)
    return `The view has ${references.length} references, over the limit of ${TOOL_LIMITS.references}.`;
  const stranger = references.find((reference) => !report.hasFailure(reference));
  return stranger === undefined ? view : `The view refers to "${stranger}", which is not a failure of this report.`;
}
