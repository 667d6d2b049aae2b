import { Parser } from 'htmlparser2';
import { say } from '../messages/message.ts';
import { checkNesting, cutOff, damaged } from './errors.ts';
import { textSize } from './heap-size.ts';
import type { Input } from './report.ts';

/** In characters. The tree grows by a few times as much before the heap is looked at again. */
const STEP = 1024 * 1024;

export type Element = {
  /** In lower case, as are the attributes' names. */
  name: string;
  attributes: Readonly<Record<string, string | undefined>>;
  children: Element[];
  text: string;
};

/**
 * The elements at the top level, from the marker on. The parser bears the control characters and bare ampersands
 * that reporters let through, and it knows no DTD, so an entity can neither read a file nor multiply.
 */
export function parseXml({ file, text, markerAt, warn }: Input): Element[] {
  const prolog = text.slice(0, markerAt);
  if (prolog.includes('<!ENTITY')) warn(say.reports.declaresEntities(file.name));
  else if (/^\s*[^<\s]/.test(prolog)) warn(say.reports.textBefore(file.name));

  const document: Element = { name: '', attributes: {}, children: [], text: '' };
  const open = [document];
  const current = () => open.at(-1) ?? document;
  let selfClosing = false;
  let atEnd = false;
  if (text.includes('\r')) file.checkRoom?.(textSize(text));
  const xml = text.slice(markerAt).replace(/\r\n?/g, '\n');
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const element: Element = { name, attributes, children: [], text: '' };
        current().children.push(element);
        checkNesting(file.name, open.push(element));
        selfClosing = xml[parser.endIndex - 1] === '/';
      },
      ontext(chunk) {
        current().text += chunk;
      },
      onclosetag(name, implied) {
        // An unclosed test would swallow the ones after it. An unclosed tag in a message does no harm.
        if (implied && !selfClosing && name.startsWith('test')) {
          throw atEnd ? cutOff(file.name) : damaged(file.name, say.reports.unclosedElement(name.slice(0, 20)));
        }
        selfClosing = false;
        open.pop();
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  for (let at = 0; at < xml.length; at += STEP) {
    file.checkRoom?.(STEP);
    parser.write(xml.slice(at, at + STEP));
  }
  atEnd = true;
  parser.end();
  if (document.children.length === 0) throw cutOff(file.name);
  if (document.text.trim()) warn(say.reports.textAfter(file.name));
  return document.children;
}

export const childrenNamed = (parent: Element, ...names: string[]): Element[] =>
  parent.children.filter((child) => names.includes(child.name));
