import { readFileSync } from 'node:fs';
import { parse } from '@babel/parser';

/** Whether English words are left outside the quoted values. Chinese keeps single names, such as CI or iframe. */
export const hasEnglish = (text) =>
  /\b[A-Z]?[a-z]+ [a-z]+\b|[a-z`]\.(?: |$)/.test(text.replace(/`[^`]*`|"[^"]*"/g, '``'));

/** Every text that an expression can give, with sample values. None, where the source alone does not tell. */
function textsOf(node) {
  switch (node.type) {
    case 'StringLiteral':
      return [node.value];
    case 'ConditionalExpression':
      return [...textsOf(node.consequent), ...textsOf(node.alternate)];
    case 'CallExpression':
      if (node.callee.name === 'plural')
        return textsOf(node.arguments[1]).flatMap((noun) => [`1 ${noun}`, `2 ${noun}s`]);
      return node.callee.name === 'quote' ? ['`x`'] : [];
    case 'TemplateLiteral':
      return node.expressions.reduce(
        (starts, expression, index) =>
          starts.flatMap((start) =>
            textsOf(expression).map((text) => start + text + node.quasis[index + 1].value.cooked),
          ),
        [node.quasis[0].value.cooked],
      );
    default:
      return [];
  }
}

function literalsIn(node) {
  if (node === null || typeof node !== 'object') return [];
  return /^(String|Template)Literal$/.test(node.type) ? textsOf(node) : Object.values(node).flatMap(literalsIn);
}

/** The whole sentences that a source file can write. */
export const sentencesIn = (file) =>
  literalsIn(parse(readFileSync(file, 'utf8'), { sourceType: 'module', plugins: ['typescript'] }).program).filter(
    (text) => /^[A-Z`\d].* .*\.$/.test(text),
  );
