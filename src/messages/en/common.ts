export const common = {
  /** For text that is no sentence of ours: a quoted value, a pattern from the user's config, a model's words. */
  verbatim: (text: string) => text,
  /** Read from a file. One that an earlier release wrote has only the English. */
  stored: (english: string, _chinese?: string) => english,
  sentences: (sentences: readonly string[]) => sentences.join(' '),
};
