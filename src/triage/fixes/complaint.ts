import { literalsIn } from '../../core/code/literals.ts';
import type { Asked, Complaint } from '../../core/fixes/observed.ts';
import { pageOf } from '../../core/fixes/page.ts';
import type { Capture } from '../../core/model/capture.ts';
import type { Symptom } from '../../core/model/failure.ts';

const withoutKey = (entry: string) => /^"[^"]*": "(.*)"$/.exec(entry)?.[1]?.replaceAll('\\"', '"') ?? entry;

function expectedIn({ expected, message, headline }: Symptom): Asked[] {
  const isPattern = /^\s*Expected pattern/m.test(message);
  const as = /toHaveURL/.test(headline) ? 'url' : 'expected';
  const loose = /toContain|toMatch\(/.test(headline);
  return expected.map((entry) => {
    const pattern =
      isPattern || (/^\/.+\/[a-z]*$/.test(entry) && as !== 'url') ? literalsIn(`(${entry})`)[0]?.text : undefined;
    return { value: pattern ?? withoutKey(entry), purpose: { as, loose } };
  });
}

export function complaintOf(symptom: Symptom, capture: Capture, lostRoles: readonly string[]): Complaint {
  const isMissing = symptom.element === 'absent';
  const missing = literalsIn(isMissing ? (symptom.locator ?? '') : '').flatMap(({ text, uses }) =>
    uses()
      .filter(({ as }) => as !== 'role')
      .map((purpose) => ({ value: text, purpose })),
  );
  return {
    missing,
    expected: isMissing ? [] : expectedIn(symptom),
    received: symptom.received.map(withoutKey),
    page: pageOf(capture),
    lostRoles,
  };
}
