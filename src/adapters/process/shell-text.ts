// Enough of the shell's grammar to find the commands in a text, and where each word stands. Nothing is expanded.

export type Word = Readonly<{ text: string; start: number; end: number }>;

export type SimpleCommand = Readonly<{
  words: readonly [Word, ...Word[]];
  /** The operator before it, such as `&&`. A new line is `;`. */
  follows: string;
  /** Inside a subshell, a condition or a loop, where the text cannot be cut. */
  isNested: boolean;
}>;

const WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|\\[^\r\n]|[^\s;&|()<>'"`\\])+/s.source;
const TOKEN = new RegExp(
  String.raw`[ \t\r]+|\\\r?\n|#[^\n]*|\d*(?:&>>?|[<>]+&?)[ \t]*${WORD}|(?<operator>&&|\|\||[;&|\n()])|(?<word>${WORD})`,
  'gsy',
);
const OPENS = /^(?:[({]|if|for|while|until|case)$/;
const CLOSES = /^(?:[)}]|fi|done|esac)$/;

const unquoted = (word: string) => word.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs, '$1$2$3');

export function commandsIn(text: string): SimpleCommand[] {
  const commands: (SimpleCommand & { words: [Word, ...Word[]] })[] = [];
  let [depth, follows, isOpen] = [0, ';', false];
  for (const { 0: token, index: start, groups } of text.matchAll(TOKEN)) {
    if (!groups?.operator && !groups?.word) continue;
    if (groups.operator || !isOpen) depth += Number(OPENS.test(token)) - Number(CLOSES.test(token));
    if (groups.operator) {
      // A line that ends in an operator goes on.
      if (isOpen || token !== '\n') follows = token.replace('\n', ';');
      isOpen = false;
    } else if (isOpen || !CLOSES.test(token)) {
      const word = { text: unquoted(token), start, end: start + token.length };
      if (isOpen) commands.at(-1)?.words.push(word);
      else commands.push({ words: [word], follows, isNested: depth > 0 });
      isOpen = true;
    }
  }
  return commands;
}

export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
