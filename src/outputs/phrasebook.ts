import type { Language } from '../model/language.ts';
import { CHINESE } from './phrasebooks/chinese.ts';
import { ENGLISH, type Phrasebook } from './phrasebooks/english.ts';

export { ENGLISH, type Phrasebook };

const PHRASEBOOKS: Record<Language, Phrasebook> = { en: ENGLISH, zh: CHINESE };

/** The words to put around a document's prose, which is in its language already. */
export const phrasebookOf = ({ language = 'en' }: Readonly<{ language?: Language }>): Phrasebook =>
  PHRASEBOOKS[language];
