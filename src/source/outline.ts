import type { Unit } from '../domain/code.ts';

/** `imported` is a name, `default`, or `*` for the whole module. */
export type Import = Readonly<{ source: string; imported: string; line: number }>;

/** One file on its own, before its names are tied to other files. */
export type Outline = Readonly<{
  /** A unit comes before the units inside it. */
  units: Unit[];
  /** By local name. */
  imports: Map<string, Import>;
  /** Exported name to local name, where the two differ. */
  aliases: Map<string, string>;
  /** Modules whose every export is passed on. */
  forwards: string[];
  /** Read by a parser, so a name that no import explains is not another file's. */
  parsed: boolean;
  /** Every name that an ES module exports. Undefined where that cannot be known. */
  exports?: ReadonlySet<string>;
  syntaxErrorLine?: number;
}>;

export const emptyOutline = (parsed: boolean): Outline => ({
  units: [],
  imports: new Map(),
  aliases: new Map(),
  forwards: [],
  parsed,
});
