import type { Symptom } from '../domain/failure.ts';
import { saysNothing } from '../evidence/assertion.ts';
import { type Message, say } from '../messages/message.ts';
import { quote } from '../text/text.ts';

const { titles } = say;

const ASSERTED = /\bexpect(?:\.soft)?\((?:await )?(.{1,200}?)\)\.(?:not\.)?to[A-Z]/;

/** For an assertion that is no plain comparison of two values. `subject` is what it looked at, in our words. */
export function assertionTitle(subject: Message, symptom: Symptom): Message | undefined {
  const { check, negated, expected, received, element, headline, sourceLine = '' } = symptom;
  const [wanted, got] = [expected.join(', '), quote(received.join(', '), 50)];
  if (saysNothing(symptom) && sourceLine) {
    const code = ASSERTED.exec(sourceLine)?.[1];
    if (!code || received.length === 0) return titles.assertionFails(quote(sourceLine.replace(/;$/, ''), 80));
    const asserted = say.common.verbatim(quote(code, 60));
    if (check === 'toHaveLength') return titles.differs(titles.theCountOf(asserted), got, quote(wanted));
    return wanted && !negated ? titles.differs(asserted, got, quote(wanted)) : titles.is(asserted, got);
  }
  if (negated && element !== 'absent') {
    const unwanted = wanted.replace(/^not /, '');
    const assertion = quote(check ? `not.${check}(${element && received.length === 0 ? '' : unwanted})` : wanted, 60);
    return received.length > 0 ? titles.isAndFails(subject, got, assertion) : titles.fails(subject, assertion);
  }
  if (check === 'toHaveLength' && received.length > 0) return titles.differs(titles.theLength, got, quote(wanted));
  if (!check || element || expected.length > 0 || symptom.hasDiff || received.length === 0) return undefined;
  // Nothing is printed as expected, so the author's own message, if there is one, says most.
  return headline.includes(check)
    ? titles.isAndFails(subject, got, quote(`${check}()`))
    : say.common.verbatim(quote(headline.replace(/^Error: /, ''), 100));
}
