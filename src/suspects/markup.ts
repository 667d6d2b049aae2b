type Mode = 'code' | 'tag' | 'text';

const DIRECTIVE = /(?:^|\s)(v-[\w:.-]+|x-[\w:.-]+|[:@][\w.-]+|\*?ng\w+|\[[\w.]+\]|\(\w+\)|on[a-z]+)=$/;
const CONDITIONAL = /^(v-(if|show|else-if)|x-(if|show)|\*ngIf)$/;

function startMode(line: string): Mode {
  if (/^\s*([\w:@.-]+=["{]|\/?>)/.test(line)) return 'tag';
  return /^[^<{]*([=(?]|&&|\breturn\b|`|^\s*\w+: )/.test(line) ? 'code' : 'text';
}

/** The expressions in a line of JSX, HTML or a template language: what is left without tags, fixed attributes and text. */
export function codeInMarkup(line: string): string {
  const outer: Mode[] = [];
  let mode = startMode(line);
  let code = '';
  for (let at = 0; at < line.length; at++) {
    const character = line.charAt(at);
    if (character === '{') {
      outer.push(mode);
      code += mode === 'code' && !/[{%]/.test(line.charAt(at + 1)) ? '{' : ' ';
      mode = 'code';
    } else if (character === '}') {
      mode = outer.pop() ?? mode;
      code += mode === 'code' ? '}' : ' , ';
    } else if (
      character === '<' &&
      mode !== 'tag' &&
      /^<\/?[a-z>]/i.test(line.slice(at, at + 3)) &&
      (mode === 'text' || !/\w/.test(line.charAt(at - 1)))
    ) {
      code += ` ${/^<[A-Z][\w.]*/.exec(line.slice(at))?.[0] ?? ''} `;
      mode = 'tag';
    } else if (mode === 'tag' && character === '"') {
      const end = `${line}"`.indexOf('"', at + 1);
      const value = line.slice(at + 1, end);
      const directive = DIRECTIVE.exec(line.slice(0, at))?.[1];
      code += directive ? ` ${CONDITIONAL.test(directive) ? 'if' : ''} ${value} , ` : codeInMarkup(`>${value}`);
      at = end;
    } else if (mode === 'tag' && character === '>') mode = 'text';
    else if (mode === 'code') code += character;
  }
  // What remains of `{% if %}`, `{#if}`, `{/if}` and a template literal's opening.
  return code
    .replace(/(?<=^|\s)(%|[#:](?=[a-z])|\/[a-z]+|end[a-z]+)/g, ' ')
    .replace(code.split('`').length % 2 === 0 ? /\w*`(?![^`]*`)/ : /$/, ' ');
}
