import type { Reference, Unit } from '../domain/code.ts';
import { emptyOutline, type Outline } from './outline.ts';

const LONGEST_LINE = 400;
const DEFINITION =
  /^\s*(?:(?:export|pub|async|public|private|protected|static|final|default) )*(?:(?:def|defp|func|function|fun|fn|class|module|macro) (?:\([^)]*\) )?(?:self\.)?(\w+)|(?<=(?:public|private|protected) (?:static )?)[\w<>[\],?]+ (\w+)\()/;
const TOP_VALUE = /^(?:const |var |let )?(\w+)\s*(?::[^=]+)?=[^=]/;
const ROUTE =
  /(?:^|[@.:\s[])(get|post|put|patch|delete|route|path|handle|handlefunc|request)(?:mapping)?[( ]\s*(?:(?:value|path) ?= ?)?r?["'](?:([A-Z]{3,6}) )?([^"'\s]*)["']/i;
const METHOD_THEN_PATH =
  /^(?!.*\b(?:return|request\(|Request\(|call\())\s*.{0,60}?["'](GET|POST|PUT|PATCH|DELETE)["'].{1,40}?["'](\^?\/[^"'\s]*)["']/;
const IMPORT = /^\s*(?:from|import|package|using|use|require) /;

const indentOf = (line: string) => line.length - line.trimStart().length;

export function referencesOn(source: string, line: number): Reference[] {
  return [...source.slice(0, LONGEST_LINE).matchAll(/(?<=(\w*|\))(\.)|^|[^\w.])([A-Za-z_]\w+)/g)].map(
    ([, object, dot, name = '']) => ({
      name,
      line,
      object: dot && (object || '?'),
    }),
  );
}

function routeOn(line: string): Unit['route'] {
  const [, verb, paired] = METHOD_THEN_PATH.exec(line) ?? [];
  if (paired) return { method: verb, path: paired.replace(/\([^)]*\)/g, '*').replace(/[\^$]/g, '') };
  const [, word = '', method, path] = ROUTE.exec(line) ?? [];
  const declares =
    /^\s*[@[]/.test(line) ||
    (/^\s*[\w.:]+[( ]/.test(line) && /["'],\s*\w/.test(line) && (path?.startsWith('/') || word === 'path'));
  if (path === undefined || !declares || /^\s*(return|requests?\b|self\.|client\b)/.test(line)) return undefined;
  const listed = /methods ?= ?[[(]["'](\w+)["'],?[\])]/.exec(line)?.[1];
  return { method: (method ?? listed ?? /^(get|post|put|patch|delete)$/i.exec(word)?.[0])?.toUpperCase(), path };
}

/** False for most files that declare no route, which spares outlining them. */
export const mayHoldRoutes = (text: string): boolean =>
  ROUTE.test(text) || /["'](GET|POST|PUT|PATCH|DELETE)["']|prefix ?= ?["']\//.test(text);

function blockEnd(lines: readonly string[], start: number): number {
  const indent = indentOf(lines[start] ?? '');
  let end = start;
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (!line.trim()) continue;
    if (indentOf(line) <= indent && !/^\s*([{})\]]|end\b|""")/.test(line)) break;
    end = index;
  }
  return end;
}

/** Outlines a language that we have no parser for, by its keywords and indentation. */
export function outlineUnparsed(file: string, lines: readonly string[]): Outline {
  const outline = emptyOutline(false);
  const open: Unit[] = [];
  let decorators: { line: number; text: string }[] = [];
  for (const [index, whole] of lines.entries()) {
    const [text, line] = [whole.slice(0, LONGEST_LINE), index + 1];
    while ((open.at(-1)?.end ?? line) < line) open.pop();
    if (!text.trim() || /^\s*(#|\/\/)/.test(text) || IMPORT.test(text)) continue;
    if (/^\s*(@\w|\[Http)/.test(text)) {
      decorators.push({ line, text });
      continue;
    }
    const defined = DEFINITION.exec(text);
    const route =
      (defined ? decorators.map((decorator) => routeOn(decorator.text)).find(Boolean) : undefined) ?? routeOn(text);
    const prefix = /prefix ?= ?["'](\/[^"']*)/.exec(text)?.[1];
    const parent = open.at(-1);
    if (defined || route || prefix || !parent) {
      const name = defined?.[1] ?? defined?.[2] ?? TOP_VALUE.exec(text)?.[1];
      const kind = route ? 'route' : defined ? 'function' : name ? 'value' : 'statement';
      const start = decorators[0]?.line ?? line;
      const unit: Unit = {
        file,
        kind,
        name,
        member: parent !== undefined,
        start,
        end: blockEnd(lines, index) + 1,
        references: [],
        route: route ?? (prefix ? { method: 'MOUNT', path: prefix } : undefined),
      };
      outline.units.push(unit);
      open.push(unit);
    }
    const unit = open.at(-1);
    for (const part of [...decorators, { line, text }]) {
      unit?.references.push(
        ...referencesOn(part.text.replace(/"[^"{]*"|'[^'{]*'/g, ''), part.line).filter(
          ({ name, object }) => object || name !== unit.name,
        ),
      );
    }
    decorators = [];
  }
  return outline;
}
