import type { Reference, Unit } from '../domain/code.ts';
import { memoize } from '../text/collections.ts';
import { stemOf } from '../text/paths.ts';
import type { Files } from './files.ts';
import { isScript } from './outline-file.ts';

// A name with more definitions than this, or in more files, says nothing about which one is meant.
const MOST_NAMESAKES = 3;
const MOST_FILES = 100;
const BUILT_IN_MEMBER =
  /^(get|set|has|add|delete|map|filter|find|push|then|catch|json|send|status|length|name|id|value|type|data|click|fill|page|locator|first|join|keys|sort|slice|append|items)$/;

// What stands before and after a name on a line that may define it. They only spare parsing the other files.
const FUNCTION = String.raw`\s*(async\b|function\b|[(<]|\w+ *=>|$)`;
const DEFINITIONS: readonly (readonly [before: RegExp, after: RegExp])[] = [
  [/\b(function\*?|class|enum|defp?|func|fun|fn|module|macro) (\(.*\) |self\.)?$/, /^/],
  [/\b(public|private|protected|readonly|static|async) (\S+ )?#?$/, /^/],
  [/(^|[^.])$/, /^(<.*>)?\((.*\)[^;()]*\{|[{\s]*$)/],
  [/(^|[^.])$/, new RegExp(`^(['"]?:|(:.*)? ?=)${FUNCTION}`)],
  [/^\s*(@.* |#|this\.)?$|^(const|var|let) $/, /^[?!]?(:.*)? =[^=>]/],
  [/^$|\bthis\.$/, /^ *[:=]/],
];

function mayDefine(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (/\w/.test(`${text[at - 1] ?? ''}${text[end] ?? ''}`)) continue;
    const ahead = text.slice(Math.max(0, at - 100), at);
    const before = ahead.slice(ahead.lastIndexOf('\n') + 1);
    const [after = ''] = text.slice(end, end + 200).split(/\r?\n/, 1);
    if (DEFINITIONS.some(([left, right]) => right.test(after) && left.test(before))) return true;
  }
  return false;
}

const plainStemOf = (file: string) => stemOf(file).toLowerCase().replace(/[-_]/g, '');
const receiverOf = (object = '') =>
  object
    .toLowerCase()
    .replace(/(page|service|repo|store|api)$/, '')
    .replace(/_/g, '');

/** With no import to follow: units of a name on the same side of the test/app line, and in the same language. */
export function namesakeFinder({ sources, holding, outlineOf, roleOf }: Files) {
  const stems = memoize(plainStemOf);
  const sideOf = memoize((file: string) => `${roleOf(file) === 'test'} ${isScript(file)}`);
  const holders = memoize((side: string) =>
    memoize((name: string) => holding(name).filter((file) => sideOf(file) === side)),
  );

  const canBeMeant = ({ file, kind, member, scope }: Unit) =>
    kind !== 'route' && kind !== 'test' && Boolean(!isScript(file) || member || (scope && roleOf(file) !== 'test'));

  function definedIn(files: readonly string[], name: string): Unit[] {
    const units: Unit[] = [];
    for (const file of files.length > MOST_FILES ? [] : files) {
      if (!mayDefine(sources.get(file) ?? '', name)) continue;
      units.push(...outlineOf(file).units.filter((unit) => unit.name === name && canBeMeant(unit)));
      if (units.length > MOST_NAMESAKES) return [];
    }
    return units;
  }

  const lookUp = memoize((key: string) => {
    const [side = '', name = '', receiver = ''] = key.split('\n');
    return definedIn(
      holders(side)(name).filter((file) => stems(file).includes(receiver)),
      name,
    );
  });

  return {
    of({ file }: Unit, { name, object }: Reference): Unit[] {
      const receiver = receiverOf(object);
      const ofReceiver = receiver ? lookUp(`${sideOf(file)}\n${name}\n${receiver}`) : [];
      if (ofReceiver.length > 0) return ofReceiver;
      return object && BUILT_IN_MEMBER.test(name) ? [] : lookUp(`${sideOf(file)}\n${name}`);
    },

    /** The files in which a name may mean this unit. */
    filesMeaning(unit: Unit): readonly string[] {
      const { file, name } = unit;
      if (!name || !/^\w+$/.test(name) || !canBeMeant(unit)) return [];
      const files = holders(sideOf(file))(name);
      if (lookUp(`${sideOf(file)}\n${name}`).includes(unit)) return files;
      const access = new RegExp(`\\b(\\w+)\\??\\s*\\.${name}\\b`, 'g');
      return files.filter((other) =>
        [...(sources.get(other) ?? '').matchAll(access)].some(
          ([, object]) => receiverOf(object) && stems(file).includes(receiverOf(object)),
        ),
      );
    },
  };
}
