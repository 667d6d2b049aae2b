import type { Finding, Sought } from '../domain/failure.ts';
import { normalise } from '../text/words.ts';
import { asNodeLocator } from './wordings.ts';

const VALUE = String.raw`(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|/((?:[^/\\]|\\.)+)/)`;
const PART = new RegExp(String.raw`(getBy\w+|[lL]ocator)\(${VALUE}|(name|hasText): ${VALUE}|^selector "(.*)"`, 'g');
const ROLE_OF_METHOD: Readonly<Record<string, string>> = { getByLabel: 'label', getByPlaceholder: 'placeholder' };

/** The fixed stretches of a regular expression's source. */
function fixedPartsOf(source: string): string[] {
  return source
    .replace(/\\[dswbDSW]|\[[^\]]*\]|\{[\d,]+\}|\(\?:/g, '\0')
    .replace(/\\(.)|[.*+?^$|()]/g, (_, escaped: string | undefined) => escaped ?? '\0')
    .split('\0')
    .map((part) => part.trim())
    .filter((part) => part.length > 1);
}

function inSelector(selector: string): Sought[] {
  const text = /text(?:=|\(|-is\()["']?([^"')]+)/.exec(selector)?.[1];
  const names = [...selector.matchAll(/[#.]([a-z_][\w-]+)|\[[\w-]+[*^$~]?=["']?([^"'\]]+)|\[([\w-]+)[\]=]/gi)];
  return [
    ...names.map((match): Sought => ({ text: match[1] ?? match[2] ?? match[3] ?? '', by: 'attribute' })),
    ...(text ? [{ text, by: 'text' } as const] : []),
  ];
}

/** The texts, test ids and class names that a locator depends on, outermost first. */
export function soughtBy(locator: string): Sought[] {
  const sought: Sought[] = [];
  let role: string | undefined;
  for (const match of asNodeLocator(locator).matchAll(PART)) {
    const [, method, single, double, pattern, option, optionSingle, optionDouble, optionPattern, selector] = match;
    const value = (single ?? double ?? optionSingle ?? optionDouble ?? selector ?? '').replace(/\\(.)/g, '$1');
    const source = pattern ?? optionPattern;
    const texts = source === undefined ? [value] : fixedPartsOf(source);
    if (method === 'getByRole') role = value;
    else if (selector !== undefined || /ocator$/.test(method ?? '')) sought.push(...inSelector(value));
    else {
      const by = method === 'getByTestId' ? 'attribute' : 'text';
      const as = option === 'name' ? role : ROLE_OF_METHOD[method ?? ''];
      sought.push(...texts.map((text): Sought => ({ text, by, role: as })));
    }
  }
  return sought.filter(({ text }) => text.length > 1);
}

/** The roles of the page's elements that have the name which a locator asks for last. */
export function rolesOfSought({ sought, capture }: Pick<Finding, 'sought' | 'capture'>): string[] {
  const wanted = normalise(sought.at(-1)?.text ?? '');
  return [...(capture.snapshot ?? '').matchAll(/- '?(\w+) "([^"\n]+)"/g)].flatMap(([, role = '', name = '']) =>
    normalise(name) === wanted ? [role] : [],
  );
}
