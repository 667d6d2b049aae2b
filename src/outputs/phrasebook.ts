import { ENGLISH, type Phrasebook } from '../messages/en/outputs.ts';
import type { Language } from '../messages/language.ts';
import { CHINESE } from '../messages/zh/outputs.ts';

export { ENGLISH, type Phrasebook };

const PHRASEBOOKS: Record<Language, Phrasebook> = { en: ENGLISH, zh: CHINESE };

/** The words to put around a document's prose, which is in its language already. */
export const phrasebookOf = ({ language = 'en' }: Readonly<{ language?: Language }>): Phrasebook =>
  PHRASEBOOKS[language];
