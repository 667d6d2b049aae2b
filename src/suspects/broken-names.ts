import type { Hunk } from '../domain/change.ts';
import type { CodeGraph } from '../domain/code.ts';
import { type Message, say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { containsWords } from '../text/words.ts';

export type BrokenName = Readonly<{ name: string; line?: number; remark: Message }>;

const MOST_NAMES = 20;
const PLATFORM_PROPERTY =
  /^([A-Z_]+|length|size|value\w*|(current)?[tT]arget|key|current|checked|dataset|\w+(Element|Node|Document|List|Content|HTML)|style|headers|body|query|params|url|originalUrl|path\w*|search\w*|method|status\w*|ok|message|stack|code|env|locals|cookies|elements|origin|href|host\w*|hash|ip|args|form|json|files|data|error|state|meta|is[A-Z]\w+|location|\w*[sS]torage|last\w+|rowcount|index|js|com|html|css)$/;

const readsIn = (line: string): string[] => [
  ...[...line.matchAll(/[\w)\]]\??\.([a-z]\w+)\b(?!\s*(\(|=[^=]))|\w\[["']([a-z]\w+)["']\](?!\s*=[^=])/g)].map(
    (match) => match[1] ?? match[3] ?? '',
  ),
  ...(/(?:const|let) \{([^{}]+)\} =/
    .exec(line)?.[1]
    ?.split(',')
    .map((field) => /\w+/.exec(field)?.[0] ?? '') ?? []),
];

const writesIn = (line: string): string[] =>
  [...line.matchAll(/(?:^|[{,(])\s*["']?([a-z]\w+)["']?\s*:|\/:(\w+)|\b(?:name|id)="([\w-]+)"/g)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? '',
  );

/** A field that the hunk starts to read and nothing provides, or stops providing while others still read it. */
export function brokenNameIn(hunk: Hunk, graph: CodeGraph): BrokenName | undefined {
  const [before, after] = [hunk.removed.join('\n'), hunk.added.join('\n')];
  const textAt = ({ file, line }: { file: string; line: number }) => graph.linesOf(file)[line - 1] ?? '';
  const inHunk = ({ file, line }: { file: string; line: number }) =>
    file === hunk.file && line >= hunk.start && line < hunk.start + hunk.added.length;

  const dropped = hunk.removed.flatMap(writesIn).filter((name) => !containsWords(after, name));
  for (const name of dropped.slice(0, MOST_NAMES)) {
    const reader = graph
      .occurrencesOf(name)
      .find((place) => !inHunk(place) && (readsIn(textAt(place)).includes(name) || textAt(place).includes(`#${name}`)));
    if (reader) return { name, remark: say.suspects.dropsName(quote(name)) };
  }

  const reads = hunk.added.flatMap((text, offset) =>
    readsIn(text).map((name) => ({ name, line: hunk.start + offset })),
  );
  for (const { name, line } of reads
    .filter(({ name }) => name && !PLATFORM_PROPERTY.test(name) && !containsWords(before, name))
    .slice(0, MOST_NAMES)) {
    if (graph.occurrencesOf(name).every((place) => readsIn(textAt(place)).includes(name) && place.file === hunk.file)) {
      return { name, line, remark: say.suspects.readsUnsetName(quote(name)) };
    }
  }
  return undefined;
}
