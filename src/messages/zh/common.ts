import type * as en from '../en/common.ts';

export const common: typeof en.common = {
  verbatim: (text) => text,
  stored: (english, chinese) => chinese ?? english,
  // Only a sentence in another script, such as a user's own, needs a space after it.
  sentences: (sentences) => sentences.reduce((text, next) => text + (/[!-~]$/.test(text) ? ' ' : '') + next, ''),
};
