import { diffWordsWithSpace } from 'diff';
import type { ComponentChildren } from 'preact';
import { printable } from '../../text/printable.ts';

const FILE_HEADER = /^(?:diff --git .*\n)?(?:index .*\n)?--- a\/(.*)\n\+\+\+ b\/\1\n(?=@@)/m;
const REPLACEMENT = /^((?:-.*\n)+)((?:\+.*\n)+)/m;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };
/** Lines that differ in more were rewritten, and marks would only clutter them. */
const MOST_EDITS = 12;

const linesOf = (text = '') => text.split('\n').slice(0, -1);

const Line = ({ sign, children }: { sign: string; children: ComponentChildren }) => (
  <span class={KINDS[sign]}>
    {sign}
    {children}
    {'\n'}
  </span>
);

const plain = (line: string) => <Line sign={line.slice(0, 1)}>{line.slice(1)}</Line>;

/** The line, with the words marked that its counterpart lacks. */
function marked(line: string, counterpart: string) {
  const parts = diffWordsWithSpace(counterpart.slice(1), line.slice(1), { maxEditLength: MOST_EDITS }) ?? [];
  if (!parts.some(({ added, removed, value }) => !added && !removed && /\w/.test(value))) return plain(line);
  return (
    <Line sign={line.slice(0, 1)}>
      {parts.map(({ added, removed, value }) => !removed && (added ? <mark>{value}</mark> : value))}
    </Line>
  );
}

function hunks(text: string) {
  const runs = text.split(REPLACEMENT).map(linesOf);
  // The runs come in threes: other lines, removed lines, and the lines added in their place.
  return runs.map((lines, index) => {
    const others = [undefined, runs[index + 1], runs[index - 1]][index % 3];
    return lines.map((line, at) => (others?.length === lines.length ? marked(line, others[at] ?? '') : plain(line)));
  });
}

export const Diff = ({ text }: { text: string }) => (
  <pre class="diff">
    {`${printable(text).trimEnd()}\n`
      .split(FILE_HEADER)
      .map((part, index) => (index % 2 ? <span class="file">{`${part}\n`}</span> : hunks(part)))}
  </pre>
);
