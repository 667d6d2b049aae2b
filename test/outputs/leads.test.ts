import { describe, expect, it } from 'vitest';
import { openDocument } from '../../src/document/open.ts';
import type { CauseJson } from '../../src/document/schema.ts';
import { clusterRow } from '../../src/mcp/rows.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { renderJunit } from '../../src/outputs/junit.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { renderSlack } from '../../src/outputs/slack.ts';
import { renderText } from '../../src/outputs/text.ts';
import { aDocument, anUndecided, aRegression, aSuspect, context } from './documents.ts';

const aLead = (file: string, lines: [number, number] = [41, 43]) => aSuspect({ file, lines, grade: 'possible' });
const LEADS = ['src/first.js', 'src/second.js', 'src/third.js'].map((file) => aLead(file));

const withLeads = (changes: Partial<CauseJson> = {}) =>
  anUndecided({ verdict: 'regression', rule: 'reached-change', confidence: 0.9, leads: LEADS, ...changes });

const comment = (...clusters: CauseJson[]) => renderMarkdown(aDocument(clusters), context, { maxBytes: 60_000 });
const aboveTheFold = (cluster: CauseJson) => comment(cluster).split('<details>')[0];
const annotations = (cluster: CauseJson) =>
  renderCheck(aDocument([cluster]), context).annotations.map(({ level, path }) => `${level} ${path}`);

describe('an undecided cause', () => {
  const document = aDocument([withLeads()]);

  it.each([
    ['the comment', aboveTheFold(withLeads()), 3],
    ['the terminal', renderText(document, { color: false, width: 100 }), 3],
    ['JUnit', renderJunit(aDocument([withLeads({ tests: [] })]), []), 3],
    ['Slack', JSON.stringify(renderSlack(document, context, { repository: 'acme/app' })), 1],
  ])('says so in %s, and its leads accuse nothing', (_, text = '', shown) => {
    expect(text).toMatch(/undecided/i);
    expect(LEADS.filter(({ file }) => text.includes(file))).toEqual(LEADS.slice(0, shown));
    expect(text).not.toMatch(/Needs a fix|From this|Suspect|(Likely|Possible) cause|Regression/);
  });

  it('is called new when its test passes on the base', () => {
    expect(comment(withLeads({ onBase: 'passes' }))).toMatch(/the failure is new, and may come.*passes on the base/s);
    expect(comment(withLeads())).not.toMatch(/is new|base branch/);
  });

  it('folds its leads away beside an outage', () => {
    const outage = withLeads({ verdict: 'environment' });
    expect(aboveTheFold(outage)).not.toContain('src/first.js');
    expect(comment(outage)).toContain('src/first.js');
  });

  it('never has a failure annotation on a lead', () => {
    expect(annotations(withLeads())).toEqual(['notice src/first.js', 'failure e2e/loans.spec.ts']);
    expect(annotations(withLeads({ leads: [aLead('e2e/loans.spec.ts', [12, 20])] }))).toEqual([
      'warning e2e/loans.spec.ts',
    ]);
  });

  it('has a lead and no suspect in its MCP row', () => {
    expect(clusterRow(withLeads())).toMatchObject({ suspect: undefined, lead: { file: 'src/first.js' } });
  });
});

describe('a cause from the change whose hunk is only possible', () => {
  const guess = aRegression({ suspects: [aLead('src/first.js')] });

  it('is not stated as a fact, nor counted with one that is', () => {
    expect(comment(guess)).not.toMatch(/Needs a fix|From this/);
    expect(comment(aRegression(), guess)).toMatch(/Needs a fix: 1 of 2 causes comes .*, and 1 more may/);
  });

  it('is, once an experiment has shown whose it is', () => {
    expect(comment({ ...guess, decidedBy: 'experiment' })).toContain('Needs a fix: the failure comes from');
  });
});

it('opens a stored document from before there were leads', () => {
  const stored = JSON.stringify(aDocument([aRegression()]), (key, value) => (key === 'leads' ? undefined : value));
  expect(openDocument('triage.json', stored)).toEqual(aDocument([aRegression()]));
});
