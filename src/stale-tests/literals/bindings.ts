import type { Node } from '@babel/types';
import { isFunction, nameOf } from '../../source/syntax.ts';
import { baseName, stemOf } from '../../text/paths.ts';
import { enclosing, type Script } from './test-script.ts';

export type Spot = Readonly<{ script: Script; node: Node }>;

/** The scripts whose text has the word. `defined` spares parsing most of those that only import or call it. */
export type ScriptFinder = (word: string, form?: 'defined') => readonly Script[];

const SCOPE = /^(Program|BlockStatement|For\w*Statement|\w*Function\w*|\w+Method)$/;

const isInside = (node: Node, scope: Node) =>
  (node.start ?? 0) >= (scope.start ?? 0) && (node.end ?? 0) <= (scope.end ?? 0);

function memberAt(script: Script, identifier: Node): Node | undefined {
  const parent = script.parentOf(identifier);
  const name = parent?.type === 'PrivateName' ? parent : identifier;
  const member = script.parentOf(name);
  return member && 'property' in member && member.property === name ? member : undefined;
}

/** Finds where a name is read. Across files it goes by the name alone, so it can find too much, but rarely too little. */
export function bindings(scriptsWith: ScriptFinder) {
  const everywhere = (name: string, scripts = scriptsWith(name)) =>
    scripts.flatMap((script) => script.named(name).map((node): Spot => ({ script, node })));

  /** `anything.name`. A class that has the member and reads it from `this` means its own. */
  const members = (name: string, owner: Script): Spot[] =>
    everywhere(name).flatMap(({ script, node }) => {
      const member = memberAt(script, node);
      const isOwn = member?.type === 'MemberExpression' && member.object.type === 'ThisExpression';
      const isForeign = isOwn && script !== owner && !/\bextends\b/.test(script.source);
      return member && !isForeign ? [{ script, node: member }] : [];
    });

  /** What other files take from `owner` under that name. */
  const imports = (name: string, owner: Script): Spot[] => {
    if (name === 'default') return defaultImports(owner);
    return everywhere(name).flatMap(({ script, node }) => {
      const parent = script.parentOf(node);
      if (script === owner) return [];
      if (parent?.type === 'ImportSpecifier')
        return parent.imported === node ? variable({ script, node: parent.local }) : [];
      const isRequired = parent?.type === 'ObjectProperty' && script.parentOf(parent)?.type === 'ObjectPattern';
      if (isRequired) return parent.key === node ? variable({ script, node: parent.value }) : [];
      const member = memberAt(script, node);
      return member && script.source.includes(stemOf(owner.file)) ? [{ script, node: member }] : [];
    });
  };

  const defaultImports = ({ file }: Script): Spot[] =>
    scriptsWith(stemOf(file)).flatMap((script) =>
      script.nodes.flatMap((node): Spot[] => {
        const isOwner = (source: Node | undefined) =>
          source?.type === 'StringLiteral' && stemOf(baseName(source.value)) === stemOf(file);
        if (node.type === 'CallExpression' && nameOf(node.callee) === 'require' && isOwner(node.arguments[0]))
          return [{ script, node }];
        if (node.type !== 'ImportDeclaration' || !isOwner(node.source)) return [];
        return node.specifiers.flatMap(({ type, local }) =>
          type === 'ImportSpecifier' ? [] : variable({ script, node: local }),
        );
      }),
    );

  /** The readers of the variable, parameter or function that this identifier declares. */
  function variable({ script, node }: Spot): Spot[] {
    const name = nameOf(node) ?? '';
    const parent = script.parentOf(node);
    const declared = parent?.type === 'FunctionDeclaration' && parent.id === node ? parent : node;
    const scope = enclosing(script, declared, SCOPE);
    const local = script
      .named(name)
      .filter((other) => other !== node && scope && isInside(other, scope) && !memberAt(script, other))
      .map((other): Spot => ({ script, node: other }));
    const isExported = scope?.type === 'Program' && enclosing(script, node, /^ExportNamedDeclaration$/);
    return isExported ? [...local, ...imports(name, script)] : local;
  }

  /** The functions and methods of that name. */
  const definitions = (name: string): Spot[] =>
    everywhere(name, scriptsWith(name, 'defined')).flatMap(({ script, node }): Spot[] => {
      const parent = script.parentOf(node);
      if (parent && 'params' in parent) {
        const own = 'key' in parent ? parent.key : 'id' in parent ? parent.id : undefined;
        return own === node ? [{ script, node: parent }] : [];
      }
      const value = parent && ('init' in parent ? parent.init : 'value' in parent ? parent.value : undefined);
      return isFunction(value as Node | undefined) ? [{ script, node: value as Node }] : [];
    });

  return { members, imports, variable, definitions };
}
