import type { Failure, Finding } from '../domain/failure.ts';
import type { Config } from '../domain/pattern.ts';

/** An author's `[TAG]` at the head of the error or in an annotation. One in a compared value is the app's text. */
export function tagOf({ symptom, test }: Failure, tags: Config['tags']): Finding['tag'] {
  for (const text of [symptom.headline, ...(test?.labels ?? [])]) {
    for (const [, written = ''] of text.matchAll(/\[([^[\]\n]{1,60})\]/g)) {
      const name = written.trim().toUpperCase();
      const verdict = tags.get(name);
      if (verdict) return { name, verdict };
    }
  }
  return undefined;
}
