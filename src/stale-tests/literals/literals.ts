import { spanOf } from '../../source/syntax.ts';
import { memoize } from '../../text/collections.ts';
import type { ScriptFinder } from './bindings.ts';
import type { Literal, Use } from './literal.ts';
import { textOfLiteral } from './literal-text.ts';
import { JSON_PREFIX, readScript } from './test-script.ts';
import { usesOf } from './value-flow.ts';

/** Parameters, a type or a value. A list of parameters never opens with a string. */
const AFTER_DEFINED_NAME = /^\s*(?:[<=:?!]|\((?!\s*['"`]))/;

function mayDefine(text: string, word: string): boolean {
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1))
    if (text[at - 1] !== '.' && AFTER_DEFINED_NAME.test(text.slice(at + word.length, at + word.length + 80)))
      return true;
  return false;
}

/** The literals of each of these files. A file is parsed, and a literal followed, only when it is asked for. */
export function literalFinder(texts: ReadonlyMap<string, string>): (file: string) => readonly Literal[] {
  const scriptOf = memoize((file: string) => readScript(file, texts.get(file) ?? ''));
  const finder = (has: (text: string, word: string) => boolean) =>
    memoize((word: string) => [...texts].filter(([, text]) => has(text, word)).map(([file]) => scriptOf(file)));
  const [anyhow, defining] = [finder((text, word) => text.includes(word)), finder(mayDefine)];
  const scriptsWith: ScriptFinder = (word, form) => (form ? defining : anyhow)(word);
  return memoize((file: string) => {
    const script = scriptOf(file);
    const shift = file.endsWith('.json') ? JSON_PREFIX.length : 0;
    const literals = script.nodes.flatMap((node): Literal[] => {
      const value = textOfLiteral(node, script.source);
      let uses: readonly Use[] | undefined;
      if (!value) return [];
      const parent = script.parentOf(node);
      return [
        {
          ...value,
          file,
          line: spanOf(node)[0],
          offsets: value.offsets.map((offset) => offset - shift),
          list:
            parent?.type === 'ArrayExpression'
              ? { start: parent.start ?? 0, length: parent.elements.length }
              : undefined,
          uses: () => (uses ??= usesOf({ script, node }, scriptsWith)),
        },
      ];
    });
    return literals.sort((a, b) => (a.offsets[0] ?? 0) - (b.offsets[0] ?? 0));
  });
}

/** The literals of one expression, such as a locator in an error message. */
export const literalsIn = (expression: string): readonly Literal[] =>
  literalFinder(new Map([['expression.ts', expression]]))('expression.ts');
