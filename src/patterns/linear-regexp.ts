import { RE2JS } from 're2js';

/** An expression from a config file. `test` runs on an engine that cannot backtrack, so no report can stall it. */
export class LinearRegExp extends RegExp {
  readonly #compiled: RE2JS;

  constructor(source: string) {
    // The native engine never sees the source: every method but `test` finds nothing.
    super('(?!)');
    this.#compiled = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE);
  }

  override test(text: string): boolean {
    return this.#compiled.matcher(text).find();
  }
}
