import type { Node, Program } from '@babel/types';
import type { Outline } from './outline.ts';
import { nameOf, spanOf, stringOf } from './syntax.ts';

/** The module that `require('x')` or `import('x')` loads. */
export function moduleLoadedBy(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'CallExpression') return undefined;
  return node.callee.type === 'Import' || nameOf(node.callee) === 'require' ? stringOf(node.arguments[0]) : undefined;
}

/** Notes what a top-level node imports or passes on. True when that is all it does. */
export function noteModuleLinks(node: Node, { imports, aliases, forwards }: Outline): boolean {
  const [line] = spanOf(node);
  if (node.type === 'ImportDeclaration') {
    if (node.importKind === 'type') return true;
    for (const specifier of node.specifiers) {
      const whole = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const imported = specifier.type === 'ImportSpecifier' ? (nameOf(specifier.imported) ?? whole) : whole;
      imports.set(specifier.local.name, { source: node.source.value, imported, line });
    }
    return true;
  }
  if (node.type === 'ExportAllDeclaration') return forwards.push(node.source.value) > 0;
  if (node.type === 'ExportNamedDeclaration' && !node.declaration) {
    for (const specifier of node.specifiers) {
      const exported = nameOf(specifier.exported) ?? '';
      const local = specifier.type === 'ExportSpecifier' ? specifier.local.name : '*';
      if (node.source) imports.set(exported, { source: node.source.value, imported: local, line });
      else aliases.set(exported, local);
    }
    return true;
  }
  if (node.type !== 'VariableDeclarator') return false;
  const source = moduleLoadedBy(node.init);
  if (source === undefined) return false;
  if (node.id.type !== 'ObjectPattern') imports.set(nameOf(node.id) ?? '', { source, imported: '*', line });
  else {
    for (const field of node.id.properties) {
      if (field.type === 'ObjectProperty')
        imports.set(nameOf(field.value) ?? '', { source, imported: nameOf(field.key) ?? '', line });
    }
  }
  return true;
}

function namesDeclaredBy(node: Node): (string | undefined)[] {
  if (node.type === 'ExportDefaultDeclaration') return ['default'];
  if (node.type === 'ExportAllDeclaration') return [undefined];
  if (node.type !== 'ExportNamedDeclaration') return [];
  const { declaration, specifiers } = node;
  if (declaration?.type === 'VariableDeclaration') return declaration.declarations.map(({ id }) => nameOf(id));
  return declaration && 'id' in declaration
    ? [nameOf(declaration.id)]
    : specifiers.map(({ exported }) => nameOf(exported));
}

export function exportsOf(program: Program): Set<string> | undefined {
  const names = program.body.flatMap(namesDeclaredBy);
  return names.length > 0 && names.every((name) => name !== undefined) ? new Set(names) : undefined;
}
