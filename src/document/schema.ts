import * as z from 'zod';
import { CATEGORIES, LABEL_SOURCES, VERDICTS } from '../domain/verdict.ts';
import { LANGUAGES } from '../messages/language.ts';
import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY, MOST_LEADS, MOST_SUSPECTS } from './limits.ts';
import { modelDiagnosis, modelUsage } from './model-schema.ts';

const count = z.int().nonnegative();
const line = z.int().positive();
const prose = z.string().describe('Plain text. What stands between backticks is quoted from a report or a diff.');

const time = z.string().describe('ISO 8601, in UTC.');

const testHistory = z.object({
  runs: count.describe('Recorded runs of the base branch that ran the test.'),
  flaky: count.describe('Of those, the runs in which it failed and then passed on the same commit.'),
  flakeRate: z.number().min(0).max(1),
  lastResults: z.array(z.enum(['passed', 'failed', 'flaky'])).describe('At most five, oldest first.'),
});

const neighbour = z.object({
  title: prose,
  at: time,
  similarity: z.number().min(0).max(1),
  label: z
    .object({ verdict: z.enum(VERDICTS), by: z.enum(LABEL_SOURCES) })
    .optional()
    .describe("What it turned out to be. Never one of Faultline's own verdicts."),
  fixed: z.boolean().describe('A later commit made its tests pass.'),
});

const sinceLastPush = z.object({
  commit: z.string().optional().describe('Of the last push.'),
  new: z.array(z.string()).describe('Ids of the clusters that it did not have, flakes aside.'),
  fixed: z.array(z.object({ id: z.string(), title: prose, tests: count })).describe('Its causes whose tests now pass.'),
});

const test = z.object({
  file: z.string().describe('As in the report.'),
  title: z.string(),
  project: z.string(),
  suite: z.array(z.string()).describe('Titles of the enclosing describe blocks.'),
  line: line.optional(),
  outcome: z.enum(['failed', 'flaky']),
  signature: z.string().describe('Equal in two runs when the test failed in the same way, long numbers aside.'),
  amountsHash: z
    .string()
    .optional()
    .describe('Tells apart failures with one signature whose amounts differ. Absent in older documents.'),
  titleHash: z.string().optional().describe('Tells apart tests whose names are equal once redacted.'),
  history: testHistory.optional(),
  reportId: z.string().optional().describe("Its `testId` in Playwright's HTML report."),
  tags: z.array(z.string()).optional().describe("Playwright's tags, each with its @."),
  quarantined: z.boolean().optional().describe('true: its failure blocks nothing. false: it blocks despite an entry.'),
  quarantine: z
    .object({
      until: z.string(),
      reason: z.string(),
      blocks: z
        .enum(['expired', 'from-change', 'new-failure', 'skips-others'])
        .optional()
        .describe('Why the entry does not hold.'),
    })
    .optional()
    .describe("The config file's entry for the test."),
});

const quarantineEntry = z.object({
  test: z.string(),
  file: z.string().optional(),
  project: z.string().optional(),
  until: z.string(),
  reason: z.string(),
});

const repeatedTest = test.pick({ file: true, title: true, project: true, suite: true, line: true }).extend({
  runs: count,
  failed: count,
  error: z.string().optional().describe('The first line of its first failure.'),
});

const suspect = z.object({
  commit: z.string().describe('Full SHA.'),
  commitSubject: z.string(),
  commitAuthor: z.string().optional().describe('A name, as the commit gives it.'),
  file: z.string().describe("From the repository's root."),
  lines: z.tuple([line, line]).describe('First and last line, at head.'),
  grade: z.enum(['confirmed', 'likely', 'possible']),
  pickedBy: z.enum(['model']).optional().describe('A model put it in this place of the order.'),
  reason: prose,
  diff: z.string().describe("The hunk's deciding lines, each starting with - or +. Empty for a binary file."),
});

const evidence = z.object({
  kind: z
    .string()
    .describe(
      'request, page-error, server-error, server-log, console, alert, outage, background, element, attempts, step, baseline, tag, screenshot, spread, file, error, fix or ' +
        'missing (what was not recorded, and the setting that would record it). Later releases may add kinds.',
    ),
  summary: prose,
  excerpt: z.string().optional().describe("Up to 12 lines of a server's or a build's output."),
});

const cause = z.object({
  id: z.string().describe('The same cause gets the same id in the next run.'),
  title: prose,
  verdict: z.enum(VERDICTS),
  category: z.enum(CATEGORIES),
  fromChange: z.boolean().nullable().describe('false: shown not to come from the change. null: undecided.'),
  decidedBy: z.enum(['rules', 'experiment', 'person', 'model']),
  rule: z.string().describe('The rule that gave the verdict.'),
  confidence: z.number().min(0).max(1).describe('How often a verdict reached this way is right.'),
  pattern: z.string().optional().describe('The known error pattern that matched.'),
  onBase: z.enum(['fails', 'passes', 'unknown']).describe('Whether the baseline shows the same failure.'),
  failingSince: z
    .object({ commit: z.string().optional(), at: time, runs: count })
    .optional()
    .describe('The first of the unbroken row of base runs in which the diagnosed test fails in this way.'),
  neighbours: z.array(neighbour).max(5).optional().describe('The most similar past failures, the closest first.'),
  tests: z.array(test).describe('The diagnosed test comes first. Empty for an error of the whole run.'),
  error: z.object({
    message: z.string(),
    file: z.string().optional().describe("From the repository's root; absent when it is not a file of the repository."),
    line: line.optional(),
  }),
  rerun: z.string().optional().describe('A shell command that runs the diagnosed test.'),
  updateSnapshots: z
    .string()
    .optional()
    .describe('For stale screenshots or snapshots: a shell command that stores them anew, if the change is intended.'),
  experiments: z
    .object({ runs: count, summary: prose })
    .optional()
    .describe('The runs that `prove` made, in one line.'),
  evidence: z.array(evidence),
  suspects: z.array(suspect).max(MOST_SUSPECTS).describe('Accusations, best first. Empty unless fromChange is true.'),
  leads: z
    .array(suspect)
    .max(MOST_LEADS)
    .default([])
    .describe(
      'Where to look if it is the change, best first. Only while fromChange is null, and always graded possible. Absent in older documents.',
    ),
  owners: z
    .array(z.string())
    .default([])
    .describe("From CODEOWNERS: of the first suspect's file, then of the tests' files. Absent in older documents."),
  quarantineOffer: z
    .object({ file: z.string(), text: z.string() })
    .optional()
    .describe('For tests that keep flaking on the base: entries to paste into that config file.'),
  context: z
    .object({ commit: z.string(), commitSubject: z.string(), file: z.string() })
    .optional()
    .describe('For a failure older than the change: the latest commit to the implicated code. Not an accusation.'),
  fix: z
    .object({
      diff: z.string().describe("A unified diff for `git apply`, from the repository's root."),
      verified: z.boolean().describe("With the diff applied, the cluster's tests were run and passed."),
    })
    .optional()
    .describe('For a stale test: the update that it needs, if the change was intended.'),
  diagnosis: z.object({
    summary: prose.max(LONGEST_SUMMARY),
    rootCause: prose.max(LONGEST_ROOT_CAUSE),
    suggestions: z.array(prose).describe('Next steps, the most useful first.'),
    links: z.array(z.string()),
    analysisMode: z.enum(['rules', 'single', 'agent', 'fallback']),
    ...modelDiagnosis,
  }),
});

export const documentSchema = z
  .object({
    schemaVersion: z.literal(1),
    totals: z.object({ total: count, passed: count, failed: count, flaky: count, skipped: count, runErrors: count }),
    run: z.object({
      status: z
        .enum(['passed', 'failed', 'incomplete'])
        .describe(
          'failed: a test failed, the run had an error, or the runner allows no retry. incomplete: neither, but there are gaps.',
        ),
      failedOnFlaky: z.boolean().optional().describe('The runner failed the run because a test needed a retry.'),
      gaps: z.array(prose).describe('Why the run is incomplete: a missing shard, an interruption, no tests.'),
      shards: z.object({ found: count, total: count }).optional(),
    }),
    change: z.object({ base: z.string(), head: z.string(), commits: count, files: count }).optional(),
    sinceLastPush: sinceLastPush.optional(),
    addedQuarantine: z
      .object({ entries: z.array(quarantineEntry), count: z.boolean().describe("false for a fork's.") })
      .optional()
      .describe('The quarantine entries that the change adds or extends.'),
    repeatedTests: z
      .array(repeatedTest)
      .optional()
      .describe('Tests that the change adds or edits, which passed and were then run several times more.'),
    language: z.enum(LANGUAGES).optional().describe('Of the prose. English when absent.'),
    modelUsage: modelUsage.optional(),
    triaged: z
      .literal(false)
      .optional()
      .describe('Set when triage was turned off: each failure is a cluster of its own, with the verdict unknown.'),
    notes: z.array(prose).describe('What the triage lacked or had to skip.'),
    clusters: z.array(cause).describe('Most urgent first. Every failed or flaky test is in exactly one.'),
  })
  .meta({ title: 'Faultline triage document' });

export type TriageDocument = z.infer<typeof documentSchema>;
export type CauseJson = z.infer<typeof cause>;
export type Suspect = z.infer<typeof suspect>;
export type Evidence = z.infer<typeof evidence>;
export type RepeatedTest = z.infer<typeof repeatedTest>;
