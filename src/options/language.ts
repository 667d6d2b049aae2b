import { UserError } from '../domain/user-error.ts';
import { LANGUAGES, type Language } from '../messages/language.ts';
import { quote } from '../text/text.ts';

/** `setting` names the flag or input, for the error. A region, as in zh-CN, is ignored. */
export function languageIn(setting: string, value: string | undefined): Language {
  const language = LANGUAGES.find((known) => known === (value || 'en').toLowerCase().split(/[-_]/, 1)[0]);
  if (language) return language;
  throw new UserError(`${setting} cannot be ${quote(value ?? '')}.`, `Use one of: ${LANGUAGES.join(', ')}.`);
}
