import type { FileRole } from '../domain/roles.ts';
import { memoize } from '../text/collections.ts';
import { moduleResolver } from './modules.ts';

const LOADS = /\b(?:from|import|require)[\s(]{0,20}['"]([^'"\n]{1,300})['"]/g;
const PASSES_ON = /\bexport [*{][^;'"]{0,1000}['"]([^'"\n]{1,300})['"]/g;

/** Whether a spec may call the app's code itself. It goes by the text alone, which costs far less than parsing. */
export function importsApp(
  sources: ReadonlyMap<string, string>,
  roleOf: (file: string) => FileRole,
): (spec: string) => boolean {
  const resolveModule = moduleResolver(sources);
  const targetsOf = (file: string, pattern: RegExp) =>
    [...(sources.get(file) ?? '').matchAll(pattern)].flatMap(([, source = '']) => resolveModule(file, source) ?? []);
  const leadsToApp = memoize((file: string) => {
    const passedOn = new Set([file]);
    for (const next of passedOn) {
      if (roleOf(next) !== 'test') return true;
      for (const target of targetsOf(next, PASSES_ON)) passedOn.add(target);
    }
    return false;
  });
  return (spec) => targetsOf(spec, LOADS).some((target) => leadsToApp(target));
}
