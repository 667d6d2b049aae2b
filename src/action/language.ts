import type { Language } from '../core/model/language.ts';
import type { RunContext } from '../core/outputs/context.ts';

/** Notices and problems are not part of the document, so the outputs translate them. */
export const withLanguage = async (context: RunContext, language: Language): Promise<RunContext> =>
  language === 'en'
    ? context
    : { ...context, language, translate: (await import('../triage/language.ts')).translatorFor(language) };
