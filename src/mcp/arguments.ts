// The tools' arguments. The descriptions are what a host's model reads.
import * as z from 'zod';
import { COLLECTIONS, FIELDS, GROUPINGS, STATUSES, TOOL_LIMITS } from '../outputs/tool-results.ts';

export const REPORT_ID_LENGTH = 24;

const withoutNul = (longest: number) =>
  z
    .string()
    .min(1)
    .max(longest)
    .refine((text) => !text.includes('\0'), 'must not hold a NUL character');

export const id = z.string().min(1).max(128);
export const reportId = id.describe('As returned by test_report_import.');
export const searchText = z
  .string()
  .max(TOOL_LIMITS.searchText)
  .describe('Words that must all occur in titles, paths or errors, in either case. Not a pattern.');
const offset = z.int().nonnegative().default(0).describe("The last result's nextOffset.");

export const importArguments = z.strictObject({
  relativePath: withoutNul(4096).describe("A report file, or a folder or zip that holds one run's, under the root."),
  base: withoutNul(256)
    .optional()
    .describe('A git ref, such as origin/main. Causes are then tied to the lines that commits up to HEAD changed.'),
  baseline: withoutNul(4096)
    .optional()
    .describe('A report of the base branch under the root, which shows what failed before the change.'),
});

const list = z.strictObject({
  kind: z.literal('list'),
  collection: z
    .enum(COLLECTIONS)
    .default('failures')
    .describe(
      'failures: file errors, failed and flaky tests. assertions: every test. ' +
        'file-errors: errors outside any test. clusters: causes with their verdicts, most urgent first.',
    ),
  text: searchText.optional(),
  status: z.enum(STATUSES).optional(),
  failureIds: z
    .array(id)
    .max(TOOL_LIMITS.references)
    .optional()
    .describe('Only these, or the clusters that hold them.'),
  clusterId: id.optional().describe("Only this cluster's."),
  groupBy: z.enum(GROUPINGS).optional().describe("Keeps each group's rows together."),
  offset,
  limit: z.int().min(1).max(TOOL_LIMITS.page).default(TOOL_LIMITS.usualPage),
});

const detail = z.strictObject({
  kind: z.literal('detail'),
  itemId: id.describe('The id of a row of any collection.'),
  field: z
    .enum(FIELDS)
    .default('diagnostics')
    .describe("diagnostics: a test's errors and output, or a cluster's evidence, suspects, leads and patch as JSON."),
  offset,
});

export const queryArguments = z.strictObject({
  reportId,
  // Some hosts send an argument as a string unless its schema names a type.
  query: z
    .discriminatedUnion('kind', [z.strictObject({ kind: z.literal('summary') }), list, detail])
    .meta({ type: 'object' }),
});

export const firstIssue = ({ issues: [issue] }: z.ZodError, whole: string): string =>
  `${issue?.path.join('.') || whole}: ${issue?.message}`;
