// What the engine has to say is data until a document or an output is written. Then one phrasebook words it.
import * as ENGLISH from './en/index.ts';
import type { Language } from './language.ts';
import * as CHINESE from './zh/index.ts';

type Phrasebook = typeof ENGLISH;
type Argument = string | number | boolean | undefined | Message | readonly Argument[];

const PHRASEBOOKS: Readonly<Record<Language, Phrasebook>> = { en: ENGLISH, zh: CHINESE };

/** An entry of the phrasebooks, and the values to fill it with. `say` makes one. */
export class Message {
  readonly section: keyof Phrasebook;
  readonly entry: string;
  readonly args: readonly Argument[];

  constructor(section: keyof Phrasebook, entry: string, args: readonly Argument[]) {
    this.section = section;
    this.entry = entry;
    this.args = args;
  }

  /** English, for logs and prompts. */
  toString(): string {
    return word(this, 'en');
  }
}

/** Where an entry takes any text, it also takes a message, which is worded first. */
type Given<T> = string extends T ? T | Message : T extends readonly (infer Item)[] ? readonly Given<Item>[] : T;
type Maker<Entry> = Entry extends (...args: infer Args) => string
  ? (...args: { [Index in keyof Args]: Given<Args[Index]> }) => Message
  : Message;
type Makers = { readonly [S in keyof Phrasebook]: { readonly [E in keyof Phrasebook[S]]: Maker<Phrasebook[S][E]> } };

const mapValues = <T>(record: Readonly<Record<string, T>>, change: (value: T, key: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** Has the shape of the English phrasebook: `say.evidence.pageThrew(quote(message))`, `say.reports.noTestsRan`. */
export const say = mapValues<Readonly<Record<string, unknown>>>(ENGLISH, (entries, name) =>
  mapValues(entries, (wording, entry) => {
    const make = (...args: Argument[]) => new Message(name as keyof Phrasebook, entry, args);
    return typeof wording === 'function' ? make : make();
  }),
) as Makers;

export function word(message: Message, language: Language): string {
  const worded = (arg: Argument): unknown =>
    arg instanceof Message ? word(arg, language) : Array.isArray(arg) ? arg.map(worded) : arg;
  const entries: Readonly<Record<string, unknown>> = PHRASEBOOKS[language][message.section];
  const wording = entries[message.entry];
  return typeof wording === 'function' ? wording(...message.args.map(worded)) : String(wording);
}

/** Whole sentences, one after another. */
export const sentences = (...all: readonly (Message | false | undefined)[]): Message =>
  say.common.sentences(all.filter((message) => message instanceof Message));

/** Equal for messages that say the same. */
export const messageKey = (message: Message): string => JSON.stringify(message);

export const distinctMessages = (messages: readonly Message[]): Message[] => [
  ...new Map(messages.map((message) => [messageKey(message), message])).values(),
];

/** A message as files keep it. Entries are renamed and reworded between releases, so their names are never stored. */
export type Translations = Readonly<Partial<Record<Exclude<Language, 'en'>, string>>>;

export const translationsOf = (message: Message): Translations => ({ zh: word(message, 'zh') });

export const restored = (english: string, translations: Translations = {}): Message =>
  say.common.stored(english, translations.zh);
