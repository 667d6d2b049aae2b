import type { Cause, Judged } from '../domain/case.ts';
import { redactDeep } from '../redaction/deep.ts';
import { redact } from '../redaction/redact.ts';
import { phrasesOf } from '../text/phrases.ts';

/**
 * A value is known for a secret by the name beside it in the diff. Quoted alone in a reason or a title, it would no
 * longer look like one, so it is masked there too.
 */
function masked(c: Judged): Judged {
  const lines = [...c.candidates, ...c.ranked].flatMap(({ hunk }) => [
    ...hunk.removed.slice(0, 200),
    ...hunk.added.slice(0, 200),
  ]);
  const secrets = lines.flatMap((line) => {
    const safe = redact(line);
    return safe === line ? [] : phrasesOf(line).filter((phrase) => !safe.includes(phrase));
  });
  if (secrets.length === 0) return c;
  const { symptom, facts, background, outage, sought } = c.finding;
  return {
    ...c,
    finding: { ...c.finding, ...redactDeep({ symptom, facts, background, outage, sought }, secrets) },
    candidates: redactDeep(c.candidates, secrets),
    ranked: redactDeep(c.ranked, secrets),
    ruling: { ...c.ruling, because: redactDeep(c.ruling.because, secrets) },
  };
}

export const withoutDiffSecrets = ({ cases: [lead, ...rest], ...cause }: Cause): Cause => ({
  ...cause,
  cases: [masked(lead), ...rest.map(masked)],
});
