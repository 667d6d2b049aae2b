/**
 * From English to another language. A slot, as in `The page threw {quote}.`, takes a value that is copied (see VALUES
 * in translator.ts), or a phrase from the group of that name. A digit tells two slots of one kind apart. `(s)` is an
 * optional plural.
 */
export type Phrases = Readonly<Record<string, string>>;

export type Catalogue = Readonly<{
  sentences: Phrases;
  /** Where two phrases of a group fit the same text, the first wins. */
  groups: Readonly<Record<string, Phrases> & { title: Phrases }>;
}>;
