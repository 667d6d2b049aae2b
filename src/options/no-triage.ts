import { UserError } from '../domain/user-error.ts';
import { quote } from '../text/text.ts';

/** From the value of FAULTLINE_NO_TRIAGE. */
export function turnsTriageOff(value = ''): boolean {
  if (/^(1|true|0|false|)$/i.test(value.trim())) return /1|true/i.test(value);
  throw new UserError(`FAULTLINE_NO_TRIAGE is ${quote(value)}.`, 'Set it to 1 for plain results, or unset it.');
}
