import type { Flaw } from '../domain/code.ts';
import { say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import type { Outline } from './outline.ts';

// Images, styles and generated files are imported too, and we do not read those.
const OWN_SCRIPT = /^\.\.?\/(?!.*(\$|generated|dist\/|build\/))(.*\.([cm]?[jt]sx?|vue|svelte)|(.*\/)?[^.]+)$/;

export function flawsIn(
  outlines: ReadonlyMap<string, Outline>,
  resolveModule: (from: string, source: string) => string | undefined,
): Flaw[] {
  const flaws: Flaw[] = [];
  for (const [file, { imports, syntaxErrorLine }] of outlines) {
    if (syntaxErrorLine) flaws.push({ file, line: syntaxErrorLine, problem: say.suspects.flawInSyntax(quote(file)) });
    for (const { source, imported, line } of imports.values()) {
      if (!OWN_SCRIPT.test(source)) continue;
      const target = resolveModule(file, source);
      const exports = outlines.get(target ?? '')?.exports;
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
