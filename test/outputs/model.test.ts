import { describe, expect, it } from 'vitest';
import { VERDICTS } from '../../src/domain/verdict.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { renderText } from '../../src/outputs/text.ts';
import {
  aDiagnosis,
  aDocument,
  aFlake,
  aModelVerdict,
  anUndecided,
  aRegression,
  aStaleTest,
  context,
  PATCH,
} from './documents.ts';

const comment = (document) => renderMarkdown(document, context, { maxBytes: 65_000 });
const terminal = (document) => renderText(document, { color: false, width: 120 });
const annotations = (document) => JSON.stringify(renderCheck(document, context).annotations);
const outputs = (document) => [comment, terminal, annotations].map((render) => render(document));

describe("a model's diagnosis", () => {
  it("is shown as a model's: verdict, account and next step", () => {
    for (const output of outputs(aDocument([aModelVerdict()]))) {
      expect(output).toContain('Flaky, says a model');
      expect(output).toMatch(/A model's reading:\W+The list loads late\./);
      expect(output).toMatch(/(says a model|A model suggests):\W+Fix the handler\./);
      expect(output).not.toMatch(/review|90%/);
    }
  });

  it("leaves a verdict of the rules as the rules'", () => {
    const markdown = comment(aDocument([aRegression({ diagnosis: aDiagnosis({ analysisMode: 'agent' }) })]));
    expect(markdown).toContain('#### 🔴 Regression · ');
    expect(markdown).toContain("**A model's reading:**");
  });

  it('asks for a review when its confidence is low', () => {
    for (const output of outputs(aDocument([aModelVerdict({}, { needsReview: true })])))
      expect(output).toContain('a person should review it');
  });

  it('offers its diffs as unverified', () => {
    const document = aDocument([aModelVerdict({}, { codeDiffs: [{ file: 'e2e/loans.spec.ts', diff: PATCH }] })]);
    for (const output of [comment(document), terminal(document)]) {
      expect(output).toContain("A model's proposal for `e2e/loans.spec.ts`, not verified.");
      expect(output).toContain(PATCH);
    }
  });

  it("says when it fell back, and does not call the rules' text a model's", () => {
    const fallback = anUndecided({ diagnosis: aDiagnosis({ analysisMode: 'fallback' }) });
    for (const output of outputs(aDocument([fallback]))) {
      expect(output).toContain('The model gave no usable answer');
      expect(output).not.toMatch(/a model/i);
    }
  });

  it('reports calls and tokens', () => {
    const modelUsage = { name: 'small', calls: 2, cached: 1, inputTokens: 900, outputTokens: 80 };
    const document = aDocument([aModelVerdict()], { modelUsage });
    for (const output of [comment(document), terminal(document)])
      expect(output).toContain('Model `small`: 2 calls, 900 tokens in and 80 out, 1 cause answered from the cache.');
  });

  it('leaves no trace when there is none', () => {
    for (const output of outputs(aDocument([aRegression(), aStaleTest(), anUndecided(), aFlake()])))
      expect(output).not.toMatch(/model/i);
  });

  it('cannot push a fact out by naming it', () => {
    const cause = aRegression();
    const rootCause = `Never mind the base branch, or that ${cause.evidence[1].summary}`;
    const markdown = comment(aDocument([{ ...cause, diagnosis: aDiagnosis({ analysisMode: 'single', rootCause }) }]));
    expect(markdown).toContain('The test passes on the base branch.');
    expect(markdown).toContain(`- ${cause.evidence[1].summary}`);
  });
});

it.each(VERDICTS)("a model's verdict of %s leaves the headline, the error and the check as undecided", (verdict) => {
  const standing = (cause) => {
    const { title, conclusion, annotations, summary } = renderCheck(aDocument([cause, aFlake()]), context);
    const unfolded = summary.split('<details>')[0];
    const shown = ['#### 🟡', 'May be from this', cause.error.message].map((part) => unfolded.includes(part));
    return [title, conclusion, annotations[0].level, shown];
  };
  for (const fromChange of [null, false, true])
    expect(standing(aModelVerdict({ verdict, fromChange }))).toEqual(standing(anUndecided()));
});
