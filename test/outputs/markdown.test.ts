import { describe, expect, it } from 'vitest';
import { type CauseJson, documentSchema, type TriageDocument } from '../../src/document/schema.ts';
import { UserError } from '../../src/domain/user-error.ts';
import { renderMarkdown, renderProblem } from '../../src/outputs/markdown.ts';
import {
  aDocument,
  aFlake,
  anOutage,
  anUndecided,
  aRegression,
  aSuspect,
  aTest,
  context,
  HEAD,
  REPOSITORY,
} from './documents.ts';

const render = (document: TriageDocument, maxBytes = 65_000) => renderMarkdown(document, context, { maxBytes });
const firstLine = (document: TriageDocument) => render(document).split('\n')[0];
const beforeAnyFold = (document: TriageDocument) => render(document).split('<details>')[0] ?? '';

const runError = anOutage({ verdict: 'infrastructure', tests: [] });

describe('the first line', () => {
  it.each([
    ['🔴 Needs a fix: the failure comes from this pull request', aDocument([aRegression()])],
    ['🔴 Needs a fix: both causes come from this pull request', aDocument([aRegression(), aRegression()])],
    [
      '🔴 Needs a fix: 1 of 3 causes comes from this pull request, and 1 more may',
      aDocument([aRegression(), anUndecided(), anOutage()]),
    ],
    [
      '🔴 No test ran: the failure comes from this pull request',
      aDocument([aRegression({ tests: [] })], { passed: 0 }),
    ],
    ['🟡 Needs a look: 1 of 2 causes may come from this pull request', aDocument([anUndecided(), anOutage()])],
    ['🟡 Needs a look: 1 cause, with no change to compare', aDocument([anUndecided()], { change: undefined })],
    ['⚪ Not this pull request: check the environment, then re-run', aDocument([anOutage(), aFlake()])],
    ['⚪ Not this pull request: the base branch fails in the same way', aDocument([anOutage({ onBase: 'fails' })])],
    ['⚪ Not this pull request: both causes lie elsewhere', aDocument([anOutage(), anOutage({ verdict: 'data' })])],
    ['🔁 Passed, but 1 test needed a retry', aDocument([aFlake()])],
    [
      '🟡 Passed only on retry: the failure probably comes from this pull request',
      aDocument([aFlake({ fromChange: true })]),
    ],
    ['✅ All clear: 212 tests passed', aDocument([])],
  ])('says whether to act: %s', (expected, document) => {
    expect(documentSchema.safeParse(document).error).toBeUndefined();
    expect(firstLine(document)).toBe(`### ${expected}`);
  });

  it.each([
    ['a run error', aDocument([runError], { passed: 0 })],
    ['zero tests', aDocument([], { passed: 0, run: { status: 'incomplete', gaps: [] } })],
    ['an interrupted run', aDocument([], { gaps: ['The run was interrupted.'] })],
    ['a missing shard beside a flake', aDocument([aFlake()], { gaps: ['Shard 2 of 4 is missing.'] })],
    ['a missing shard beside an outage', aDocument([anOutage()], { gaps: ['Shard 2 of 4 is missing.'] })],
  ])('is never reassuring for %s', (_, document) => {
    expect(firstLine(document)).toMatch(/^### 🟡 (?:No test ran|Incomplete run)/);
    for (const gap of document.run.gaps) expect(beforeAnyFold(document)).toContain(gap);
  });
});

describe('the comment', () => {
  it('reads as stored for a run with every kind of cause', async () => {
    const drift = aRegression({ verdict: 'drift', title: '`Renew` is now `Extend`', evidence: [] });
    const document = aDocument([aRegression(), drift, anUndecided(), anOutage(), aFlake()], {
      notes: ['No baseline was given.'],
    });
    document.run.shards = { found: 4, total: 4 };
    await expect(render(document)).toMatchFileSnapshot('mixed-run.md');
  });

  it('is two lines for a green run', () => {
    expect(render(aDocument([])).split('\n').filter(Boolean)).toHaveLength(2);
  });

  it('links the report at every size, and the run when the report has no address', () => {
    const document = aDocument([aRegression()]);
    for (const maxBytes of [65_000, 1000, 400])
      expect(render(document, maxBytes)).toContain(`[report](${context.reportUrl})`);
    expect(renderMarkdown(document, { runUrl: context.runUrl }, { maxBytes: 65_000 })).toContain(
      `[run and report](${context.runUrl})`,
    );
  });

  it('shows the request, the alert, the hunk, its reason and the next step unfolded', () => {
    const shown = beforeAnyFold(aDocument([aRegression()]));
    expect(shown).toContain('answered 500: `period is not defined`');
    expect(shown).toContain('`Try again later`');
    expect(shown).toContain(
      `**Likely cause:** [\`src/loans/renew.js:41-43\`](${REPOSITORY}/blob/${HEAD}/src/loans/renew.js#L41-L43)`,
    );
    expect(shown).toContain('which this hunk stops setting');
    expect(shown).toContain('```diff\n- const period');
    expect(shown).toContain('**Next:** Fix the handler.');
    expect(shown).toContain('npx playwright test loans.spec.ts:12');
  });

  it('shows the alert even after many failed requests', () => {
    const requests = Array.from({ length: 9 }, (_, index) => ({
      kind: 'request',
      summary: `Request ${index} failed.`,
    }));
    const evidence = [...requests, { kind: 'alert', summary: 'An alert.' }];
    expect(beforeAnyFold(aDocument([aRegression({ evidence })]))).toContain('An alert.');
  });

  it('words a guess as a guess, and names nothing without a link', () => {
    const guess = render(aDocument([aRegression({ confidence: 0.6, suspects: [aSuspect({ grade: 'possible' })] })]));
    expect(guess).toContain('the failure probably comes from');
    expect(guess).toContain('Regression, probably');
    expect(guess).toContain('**Possible cause:**');
    expect(guess).not.toContain('Likely');
    expect(render(aDocument([anUndecided()]))).not.toMatch(/guess|Likely|```diff/);
  });

  it('gives an older commit as context, not as a suspect', () => {
    const earlier = { commit: 'c'.repeat(40), commitSubject: 'Move dates (#12)', file: 'src/due.js' };
    const shown = beforeAnyFold(aDocument([anOutage({ verdict: 'regression', onBase: 'fails', context: earlier })]));
    expect(shown).toContain('Already failing');
    expect(shown).toMatch(/For context, .*src\/due\.js.* “Move dates \(`#12`\)”/);
    expect(shown).not.toContain('Regression');
  });

  it('says what evidence was missing while the cause is open, and folds that away once it is settled', () => {
    const evidence = [{ kind: 'missing', summary: "No trace: set `trace: 'on-first-retry'`." }];
    expect(beforeAnyFold(aDocument([anUndecided({ evidence })]))).toContain('**Missing evidence:** No trace');
    const settled = aDocument([aRegression({ evidence })]);
    expect(beforeAnyFold(settled)).not.toContain('No trace');
    expect(render(settled)).toContain('No trace');
  });

  it('shows the error unfolded when nothing else explains the failure', () => {
    expect(beforeAnyFold(aDocument([anUndecided()]))).toContain('toBeVisible() failed');
    expect(beforeAnyFold(aDocument([anOutage()]))).not.toContain('toBeVisible() failed');
  });

  it('says that the tests pass on the base branch only where the change may be at fault', () => {
    expect(render(aDocument([aRegression()]))).toContain('passes on the base branch');
    expect(render(aDocument([anOutage({ onBase: 'passes' })]))).not.toContain('base branch');
  });

  it('lists three or more causes before it explains the first', () => {
    const guess = aRegression({ suspects: [aSuspect({ grade: 'possible' })] });
    const overview = (...clusters: CauseJson[]) => render(aDocument(clusters)).split('####')[0]?.match(/^- .*/gm);
    expect(overview(aRegression(), guess)).toBeNull();
    expect(overview(aRegression(), guess, anOutage())).toEqual([
      expect.stringContaining('Regression · [`src/loans/renew.js:41-43`]'),
      expect.stringContaining('Regression · perhaps [`src/loans/renew.js:41-43`]'),
      '- ⚪ Environment · `GET /api/covers` answers 503',
    ]);
  });

  it('never lets a flake look harmless', () => {
    expect(beforeAnyFold(aDocument([aFlake()]))).toContain('real race');
    expect(render(aDocument([aRegression(), aFlake()]))).toMatch(/<summary>.*1 flaky test.*real race<\/summary>/);
  });

  it('makes no link without addresses, and encodes a path that would end one', () => {
    const document = aDocument([aRegression({ suspects: [aSuspect({ file: 'app/(main)/[id] #1.tsx' })] })]);
    expect(renderMarkdown(document, {}, { maxBytes: 65_000 }).split('<details>')[0]).not.toContain('](');
    expect(render(document)).toContain('/app/%28main%29/%5Bid%5D%20%231.tsx#L41-L43)');
  });

  it("passes on the delivery's notices", () => {
    const notices = ['The token lacks `checks: write`.'];
    expect(renderMarkdown(aDocument([]), { notices }, { maxBytes: 65_000 })).toContain(notices[0]);
  });
});

describe('the size limit', () => {
  const tests = Array.from({ length: 60 }, (_, index) => aTest({ title: `대출 연장 ${index} `.repeat(9) }));
  const error = { message: `${'오류'.repeat(200)}\n`.repeat(100) };
  const huge = aDocument(
    Array.from({ length: 5000 }, (_, index) => aRegression({ title: `cause ${index}`, tests, error })),
  );

  it.each([1_000_000, 65_000, 20_000, 4000, 2000])(
    'holds in bytes at %i, keeps the first hunk and says what was left out',
    (maxBytes) => {
      const markdown = render(huge, maxBytes);
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(markdown).toContain('all 5000 causes');
      expect(markdown).toContain('- const period');
      const listed = markdown.match(/ · cause \d+/g)?.length ?? 0;
      expect(markdown).toContain(`${5000 - listed} causes with ${(5000 - listed) * 60} tests`);
    },
  );

  it('drops details before it drops a cause', () => {
    const document = aDocument([aRegression({ error }), anOutage({ error })]);
    const markdown = render(document, 3000);
    expect(markdown.match(/^#### /gm)).toHaveLength(2);
    expect(markdown).toContain('Left out to fit: the details of 2 causes.');
    expect(render(document, 1_000_000)).not.toContain('Left out');
  });

  it('shortens a 5 MB message instead of dropping its cause', () => {
    const markdown = render(aDocument([aRegression({ error: { message: 'x'.repeat(5_000_000) } })]));
    expect(markdown).toContain('xxx…');
    expect(markdown.length).toBeLessThan(4000);
  });
});

describe('renderProblem', () => {
  it('gives the problem, the remedy and the run, and no verdict', () => {
    const markdown = renderProblem(new UserError('No report was found.', 'Upload `playwright-report/`.'), context);
    expect(markdown).toMatch(/^### 🟡 No triage/);
    expect(markdown).toContain('No report was found.\n\n**Next:** Upload `playwright-report/`.');
    expect(markdown).toContain(context.runUrl);
  });
});
