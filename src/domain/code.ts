import type { Message } from '../messages/message.ts';
import type { FileRole } from './roles.ts';
import type { Place } from './run.ts';

export type Reference = Readonly<{
  name: string;
  line: number /** `a` in `a.name`; `?` for any other receiver. */;
  object?: string;
}>;

/** A piece of a file that runs as a whole: a function, a route with its inline handler, a test. */
export type Unit = Readonly<{
  file: string;
  kind: 'function' | 'value' | 'statement' | 'route' | 'test' | 'hook';
  name?: string;
  /** Reached as `something.name`. */
  member?: boolean;
  start: number;
  end: number;
  /** The lines where its name, or for a hook its effect, holds. The whole file when absent. */
  scope?: readonly [number, number];
  /** `PAGE` is the method of a route in the browser, and `MOUNT` of a prefix for another file's routes. */
  route?: Readonly<{ method?: string; path: string }>;
  references: Reference[];
}>;

/** `url` edges are guesses at requests, and give way to the requests that a trace shows. */
export type Edge = Readonly<{ to: Unit; line: number; kind: 'uses' | 'names-file' | 'url' }>;

/** `name` is the module or export that is missing. */
export type Flaw = Place & Readonly<{ name?: string; target?: string; problem: Message }>;

/** The repository at head, as units and who uses whom. */
export interface CodeGraph {
  /** Every file that was read. */
  readonly files: readonly string[];
  /** The files that have every word of a text, in any case and anywhere. Parses nothing. */
  filesHolding(words: string): readonly string[];
  /** The repository's file that an import leads to. */
  resolve(from: string, specifier: string): string | undefined;
  /** The files that import one. Parses nothing. */
  importersOf(file: string): readonly string[];
  roleOf(file: string): FileRole;
  linesOf(file: string): readonly string[];
  unitsOf(file: string): readonly Unit[];
  /** The innermost unit around a line. */
  unitAt(place: Place): Unit | undefined;
  edgesFrom(unit: Unit): readonly Edge[];
  usersOf(unit: Unit): readonly Unit[];
  /** The units that spell out a route's address. */
  requestersOf(route: Unit): readonly Unit[];
  /** The unit in which a handler calls another service, if it does. */
  outboundCallOf(handler: Unit): Unit | undefined;
  /** `backing`: the repository serves the path, and only its own server asks for it. */
  ownerOf(path: string): 'app' | 'backing' | 'elsewhere' | 'unknown';
  /** Handlers, pages and static files that answer a request, then the layouts and middleware of a file-based route. */
  serving(method: string | undefined, path: string, as?: 'page' | 'data'): readonly Unit[];
  /** Lines of the app whose fixed text is `text` or a part of it, with the share of `text` that each covers. */
  placesOf(text: string): readonly (Place & Readonly<{ share: number }>)[];
  /** The text that a translation key or a constant stands for, and the key that a line defines. */
  textOfKey(key: string): readonly string[];
  keyAt(place: Place): string | undefined;
  /** Around the change, imports that lead nowhere and syntax that does not parse: reasons for a server or a build not to start. */
  flaws(): readonly Flaw[];
  /** The repository's file for a path from a stack trace, a URL or a report. */
  fileFor(path: string): string | undefined;
  /** Lines of the app on which an identifier or word occurs. */
  occurrencesOf(name: string): readonly Place[];
}
