import type { Capture } from '../domain/capture.ts';
import { missingOption, type Symptom } from '../domain/failure.ts';
import { withoutKey } from '../verdicts/intent/comparison.ts';
import { literalsIn } from './literals/literals.ts';
import type { Asked, Complaint } from './observed.ts';
import { pageOf } from './page.ts';

const ARIA_LINE = /^- +(- .+?):?$/gm;

function expectedIn({ expected, message, headline }: Symptom): Asked[] {
  if (/toMatchAriaSnapshot/.test(headline))
    return [...message.matchAll(ARIA_LINE)].map(([, line = '']) => ({ value: line, purpose: { as: 'aria' } }));
  const isPattern = /^\s*Expected pattern/m.test(message);
  const as = /toHaveURL/.test(headline) ? 'url' : 'expected';
  const loose = /toContain|toMatch\(/.test(headline);
  return expected.map((entry) => {
    const pattern =
      isPattern || (/^\/.+\/[a-z]*$/.test(entry) && as !== 'url') ? literalsIn(`(${entry})`)[0]?.text : undefined;
    return { value: pattern ?? withoutKey(entry), purpose: { as, loose: loose || pattern !== undefined } };
  });
}

export function complaintOf(symptom: Symptom, capture: Capture, lostRoles: readonly string[]): Complaint {
  const isMissing = symptom.element === 'absent';
  const missing = literalsIn(isMissing ? (symptom.locator ?? '') : '').flatMap(({ text, uses }) =>
    uses()
      .filter(({ as }) => as !== 'role' && as !== 'level')
      .map((purpose) => ({ value: text, purpose })),
  );
  const option = missingOption(symptom);
  return {
    missing: option ? [{ value: option, purpose: { as: 'text', role: 'option' } }] : missing,
    expected: isMissing ? [] : expectedIn(symptom),
    received: /toMatchAriaSnapshot/.test(symptom.headline)
      ? (symptom.message.match(/(?<=^\+ +)- .+/gm) ?? [])
      : symptom.received.map(withoutKey),
    page: pageOf(capture),
    lostRoles,
  };
}
