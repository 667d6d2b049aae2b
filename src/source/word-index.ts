import { memoize } from '../text/collections.ts';

const IN_WORD = Array.from({ length: 128 }, (_, code) => /\w/.test(String.fromCharCode(code)));

/** Gives a hash of each run of ASCII letters, digits and `_`. Cutting the words out would take several times as long. */
function forEachWord(text: string, take: (hash: number) => void): void {
  const lower = text.toLowerCase();
  let hash = -1;
  for (let at = 0; at < lower.length; at++) {
    const code = lower.charCodeAt(at);
    if (code < 128 && IN_WORD[code]) hash = (Math.imul(hash, 16_777_619) ^ code) & 0x3fff_ffff;
    else if (hash >= 0) {
      take(hash);
      hash = -1;
    }
  }
  if (hash >= 0) take(hash);
}

/** The files, in their order, that have every word of a text, in any case and anywhere. */
export function wordIndex(sources: ReadonlyMap<string, string>): (text: string) => readonly string[] {
  const byWord = new Map<number, string[]>();
  for (const [file, text] of sources) {
    forEachWord(text, (hash) => {
      const files = byWord.get(hash);
      if (!files) byWord.set(hash, [file]);
      else if (files[files.length - 1] !== file) files.push(file);
    });
  }
  const all = [...sources.keys()];
  const setOf = memoize((files: readonly string[]) => new Set(files));
  return (text) => {
    const lists: string[][] = [];
    forEachWord(text, (hash) => lists.push(byWord.get(hash) ?? []));
    const [rarest = all, ...others] = lists.sort((a, b) => a.length - b.length);
    return others.length === 0 ? rarest : rarest.filter((file) => others.every((files) => setOf(files).has(file)));
  };
}
