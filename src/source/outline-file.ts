import type { Unit } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { isFeature, outlineFeature } from './gherkin.ts';
import { emptyOutline, type Outline } from './outline.ts';
import { outlineScript } from './script.ts';
import { outlineUnparsed, referencesOn } from './unparsed.ts';

const SCRIPT_BLOCK = /(?<=<script\b[^>]{0,200}>)[\s\S]*?(?=<\/script>)|(?<=^---\r?\n)[\s\S]*?(?=\n---)/g;

export const isScript = (file: string): boolean => /\.([cm]?[jt]sx?|vue|svelte|astro)$/.test(file);

const wholeFile = (file: string, lines: readonly string[]): Unit => ({
  file,
  kind: 'value',
  name: 'default',
  start: 1,
  end: lines.length,
  references: [],
});

const pascalCase = (tag: string) => tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** A single-file component: its scripts go to the parser, in place, and its template uses what it names. */
function outlineComponent(file: string, text: string, lines: readonly string[]): Outline {
  let script = '';
  let copied = 0;
  for (const block of text.matchAll(SCRIPT_BLOCK)) {
    script += text.slice(copied, block.index).replace(/[^\n]/g, '') + block[0];
    copied = block.index + block[0].length;
  }
  const outline = outlineScript(`${file}.ts`, script);
  const scriptLines = script.split('\n');
  const template = wholeFile(file, lines);
  for (const [index, line] of lines.entries()) {
    if (scriptLines[index]?.trim()) continue;
    template.references.push(...referencesOn(line.replace(/(?<=<)\w+(-\w+)+/g, pascalCase), index + 1));
  }
  return { ...outline, exports: undefined, units: [template, ...outline.units.map((unit) => ({ ...unit, file }))] };
}

export function outlineFile(file: string, role: FileRole, text: string, lines: readonly string[]): Outline {
  if (isFeature(file)) return outlineFeature(file, lines);
  if (/\.(vue|svelte|astro)$/.test(file)) return outlineComponent(file, text, lines);
  if (/\.[cm]?[jt]sx?$/.test(file)) return outlineScript(file, text);
  if ((role === 'code' || role === 'test') && !file.endsWith('.sql')) return outlineUnparsed(file, lines);
  const unit = wholeFile(file, lines);
  if (role === 'template') {
    for (const [index, line] of lines.entries()) {
      for (const [code] of line.matchAll(/\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|<%.{0,200}?%>/g)) {
        if (!/url_for|\burl /.test(code)) unit.references.push(...referencesOn(code, index + 1));
      }
    }
  }
  return { ...emptyOutline(false), units: [unit] };
}
