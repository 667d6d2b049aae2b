import type { TriageDocument } from '../core/document/schema.ts';
import type { Language } from '../core/model/language.ts';

export const translatorFor = (_: Language) => (text: string) => text;
export async function inLanguage(document: TriageDocument, _: Language): Promise<TriageDocument> {
  return document;
}
