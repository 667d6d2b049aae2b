/** A test file's text with nothing in it that could pass for code. Every character keeps its place. */
export function codeOf(text: string): string {
  const hidden = (part: string, filler: string) => part.replace(/[^\n]/g, filler);
  return text.replace(
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[\s\S]|[^`\\])*`|(?<=[(,=:[]\s{0,20})\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\//g,
    (part) => (/^\/[/*]/.test(part) ? hidden(part, ' ') : `${part[0]}${hidden(part.slice(1, -1), '_')}${part[0]}`),
  );
}

export type Assertion = Readonly<{
  subject: string;
  /** Empty for a helper that asserts, such as `expectTotal(3)`. */
  matcher: string;
  expected: string;
  negated: boolean;
  awaited: boolean;
  /** It stands under a condition or after a `return`, so the test can pass without it. */
  avoidable: boolean;
}>;

type Scope = { statementStart: number; conditional: boolean; isFunction: boolean };

const LONGEST_HEADER = 400;
const TOKENS =
  /[{};]|\n(?<=[\w)\]'"`][ \t\r]*\n)(?!\s*[.?:&|{)])|\breturn\b(?!\s+(?:await\s+)?expect)|\b(?:expect(?:\.\w+)?|assert(?:\.\w+)*|(?:expect|assert|verify|should)[A-Z]\w*)\s*\(/g;
const CONDITION = /^\s*(?:if|else|switch|while)\b|(?:&&|\|\||\?)\s*\(?(?:await\s+)?$/;

function closing(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    if (code[at] === '(') depth++;
    else if (code[at] === ')' && --depth === 0) return at;
  }
  return code.length;
}

function callAt(text: string, code: string, open: number) {
  const end = closing(code, open);
  const [chain = '', modifiers = '', matcher = ''] =
    /^((?:\s*\.(?:not|resolves|rejects))*)\s*\.(\w+)\s*\(/.exec(code.slice(end + 1, end + LONGEST_HEADER)) ?? [];
  const start = end + chain.length;
  return {
    subject: text.slice(open + 1, end).trim(),
    matcher,
    expected: matcher ? text.slice(start + 1, closing(code, start)).trim() : '',
    negated: modifiers.includes('not'),
  };
}

/** Read by brackets and keywords, which spares loading a parser and works on a file that does not parse. */
export function assertionsIn(text: string, code: string): Assertion[] {
  const assertions: Assertion[] = [];
  const scopes: Scope[] = [{ statementStart: 0, conditional: false, isFunction: true }];
  for (const { 0: token, index } of code.matchAll(TOKENS)) {
    const scope = scopes.at(-1) as Scope;
    const header = code.slice(Math.max(scope.statementStart, index - LONGEST_HEADER), index);
    if (token === '{') {
      const isControl = /^\s*(?:if|else|switch|while|for|try|catch|finally|do)\b/.test(header);
      const isFunction = /=>\s*$/.test(header) || (!isControl && /\)(?:\s*:[^()]+)?\s*$/.test(header));
      scopes.push({ statementStart: index + 1, conditional: CONDITION.test(header), isFunction });
    } else if (token === '}') {
      if (scopes.length > 1) scopes.pop();
      const outer = scopes.at(-1) as Scope;
      if (/^[ \t\r]*(?:\n|else\b)/.test(code.slice(index + 1, index + 20))) outer.statementStart = index + 1;
    } else if (token === 'return') {
      (scopes.findLast(({ isFunction }) => isFunction) as Scope).conditional = true;
    } else if (token === ';' || token === '\n') {
      const awaitsItsBody = token === '\n' && /^\s*(?:else\s*$|(?:else\s+)?if\b)/.test(header) && isBare(header);
      if (!awaitsItsBody) scope.statementStart = index + 1;
    } else if (!/^expect\.(?!soft|poll)/.test(token)) {
      const call = callAt(text, code, index + token.length - 1);
      if (!call.matcher && /^expect\b/.test(token)) continue;
      const avoidable = CONDITION.test(header) || scopes.some(({ conditional }) => conditional);
      assertions.push({ ...call, awaited: /\b(?:await|return)\s[\w.\s]*$/.test(header), avoidable });
    }
  }
  return assertions;
}

/** `if (x)` or `else`, with the statement still to come. */
const isBare = (header: string): boolean =>
  !header.includes('(') || header.slice(closing(header, header.indexOf('(')) + 1).trim() === '';
