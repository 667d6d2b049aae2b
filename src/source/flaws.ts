import type { Flaw } from '../domain/code.ts';
import { say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import type { Files } from './files.ts';

// Images, styles and generated files are imported too, and we do not read those.
const OWN_SCRIPT = /^\.\.?\/(?!.*(\$|generated|dist\/|build\/))(.*\.([cm]?[jt]sx?|vue|svelte)|(.*\/)?[^.]+)$/;

/** In the changed files, in those that import one, and in those whose import may have been removed. */
export function flawsIn({ sources, outlineOf, importersOf, resolve }: Files, changed: readonly string[]): Flaw[] {
  const flaws: Flaw[] = [];
  const isChanged = new Set(changed);
  const hasRemoved = changed.some((file) => !sources.has(file));
  const importers = [...changed, ...(hasRemoved ? [undefined] : [])].flatMap((file) => importersOf(file));
  for (const file of new Set([...changed, ...importers].sort())) {
    const { imports, syntaxErrorLine } = outlineOf(file);
    if (syntaxErrorLine) flaws.push({ file, line: syntaxErrorLine, problem: say.suspects.flawInSyntax(quote(file)) });
    for (const { source, imported, line } of imports.values()) {
      const target = resolve(file, source);
      if (!OWN_SCRIPT.test(source)) continue;
      const exports = target && (isChanged.has(file) || isChanged.has(target)) && outlineOf(target).exports;
      if (!target)
        flaws.push({
          file,
          line,
          name: source,
          problem: say.suspects.flawInImport(quote(file), quote(source)),
        });
      else if (exports && imported !== '*' && !exports.has(imported)) {
        flaws.push({
          file,
          line,
          name: imported,
          target,
          problem: say.suspects.flawInExport(quote(file), quote(imported), quote(target)),
        });
      }
    }
  }
  return flaws;
}
