import type { CauseJson, Suspect, TriageDocument } from '../../src/document/schema.ts';
import type { RunContext } from '../../src/outputs/context.ts';

export const HEAD = 'a1c4f29'.padEnd(40, '0');
export const REPOSITORY = 'https://github.test/acme/app';

export const context: RunContext = {
  repositoryUrl: REPOSITORY,
  headSha: HEAD,
  attempt: 2,
  runUrl: `${REPOSITORY}/actions/runs/7`,
  reportUrl: `${REPOSITORY}/actions/runs/7/artifacts/8`,
  subject: 'pull request',
};

type Test = CauseJson['tests'][number];

export const aTest = (changes: Partial<Test> = {}): Test => ({
  file: 'loans.spec.ts',
  title: 'renews a loan',
  project: 'chromium',
  suite: ['loans'],
  line: 12,
  outcome: 'failed',
  signature: 's',
  ...changes,
});

export const aSuspect = (changes: Partial<Suspect> = {}): Suspect => ({
  commit: '9f2e1ab'.padEnd(40, '0'),
  commitSubject: 'Simplify due dates',
  file: 'src/loans/renew.js',
  lines: [41, 43],
  grade: 'likely',
  reason: "The server's error names `period`, which this hunk stops setting.",
  diff: '-    const period = loan.period ?? 14;\n+    const { due } = loan;',
  ...changes,
});

export const aDiagnosis = (changes: Partial<CauseJson['diagnosis']> = {}): CauseJson['diagnosis'] => ({
  summary: 'Renewing a loan fails since this change.',
  rootCause: 'The page never showed `Renewed`.',
  suggestions: ['Fix the handler.', 'Open the trace.'],
  links: ['https://playwright.dev/docs/trace-viewer'],
  analysisMode: 'rules',
  ...changes,
});

/** A rule that gives each verdict. docs.test.ts holds them to the manual. */
export const RULE_FOR = {
  regression: 'direct-link',
  drift: 'stated-rename',
  environment: 'service-down',
  flake: 'passed-on-retry',
};

export const aRegression = (changes: Partial<CauseJson> = {}): CauseJson => ({
  id: 'c1',
  title: '`POST /api/renewals` answers 500',
  verdict: 'regression',
  category: 'selector',
  fromChange: true,
  decidedBy: 'rules',
  rule: RULE_FOR[changes.verdict ?? 'regression'] ?? 'undecided',
  confidence: 0.95,
  onBase: 'passes',
  tests: [aTest()],
  error: { message: 'Error: expect(locator).toBeVisible() failed', file: 'e2e/loans.spec.ts', line: 15 },
  rerun: 'npx playwright test loans.spec.ts:12 --project chromium',
  evidence: [
    { kind: 'attempts', summary: 'It failed in all 3 attempts.' },
    { kind: 'request', summary: '`POST /api/renewals` answered 500: `period is not defined`.' },
    { kind: 'alert', summary: 'The page showed `Try again later`.' },
  ],
  suspects: [aSuspect()],
  leads: [],
  owners: [],
  diagnosis: aDiagnosis(),
  ...changes,
});

export const anOutage = (changes: Partial<CauseJson> = {}): CauseJson =>
  aRegression({
    title: '`GET /api/covers` answers 503',
    verdict: 'environment',
    fromChange: false,
    onBase: 'unknown',
    evidence: [],
    suspects: [],
    diagnosis: aDiagnosis({ suggestions: ['Check the service, then re-run.'] }),
    ...changes,
  });

export const aFlake = (changes: Partial<CauseJson> = {}): CauseJson =>
  anOutage({ title: '`Renewed` appears late', verdict: 'flake', tests: [aTest({ outcome: 'flaky' })], ...changes });

export const anUndecided = (changes: Partial<CauseJson> = {}): CauseJson =>
  anOutage({ title: '`Renewed` is not found', verdict: 'unknown', fromChange: null, confidence: 0, ...changes });

export const PATCH = `--- a/e2e/loans.spec.ts
+++ b/e2e/loans.spec.ts
@@ -1,3 +1,3 @@
 test('renews a loan', async ({ page }) => {
-\tawait page.getByText('Renew').click();
+\tawait page.getByText('Extend').click();
 });
`;

export const aStaleTest = (changes: Partial<CauseJson> = {}): CauseJson =>
  aRegression({
    verdict: 'drift',
    title: '`Renew` is now `Extend`',
    evidence: [],
    fix: { diff: PATCH, verified: false },
    ...changes,
  });

export const aModelVerdict = (
  changes: Partial<CauseJson> = {},
  diagnosis: Partial<CauseJson['diagnosis']> = {},
): CauseJson =>
  anUndecided({
    verdict: 'flake',
    decidedBy: 'model',
    confidence: 0.9,
    diagnosis: aDiagnosis({ analysisMode: 'single', rootCause: 'The list loads late.', ...diagnosis }),
    ...changes,
  });

/** A document whose totals and status follow from its clusters. */
export function aDocument(
  clusters: CauseJson[],
  { passed = 212, gaps = [], ...changes }: Partial<TriageDocument> & { passed?: number; gaps?: string[] } = {},
): TriageDocument {
  const tests = clusters.flatMap((cluster) => cluster.tests);
  const failed = tests.filter(({ outcome }) => outcome === 'failed').length;
  const runErrors = clusters.filter((cluster) => cluster.tests.length === 0).length;
  return {
    schemaVersion: 1,
    totals: { total: passed + tests.length, passed, failed, flaky: tests.length - failed, skipped: 0, runErrors },
    run: { status: failed + runErrors > 0 ? 'failed' : gaps.length > 0 ? 'incomplete' : 'passed', gaps },
    change: { base: 'b'.repeat(40), head: HEAD, commits: 2, files: 3 },
    notes: [],
    clusters,
    ...changes,
  };
}
