import type { CallExpression, Node } from '@babel/types';
import { isSecretField } from '../../redaction/redact.ts';
import { chainOf, nameOf, stringOf } from '../../source/syntax.ts';
import type { Purpose } from './literal.ts';

const ROLE_OF_METHOD: Readonly<Record<string, string>> = { getByLabel: 'label', getByPlaceholder: 'placeholder' };
const BY_TEXT = /^getBy(Text|Label|Placeholder|AltText|Title)$/;
const BY_SELECTOR = /^(locator|frameLocator|waitForSelector|\$\$?(eval)?)$/;
// A page's forms of these take a selector first, and a locator's do not.
const ACTS = /^(click|dblclick|tap|hover|focus|check|uncheck|textContent|innerText|inputValue|is[A-Z]\w+)$/;
const TYPES = /^(fill|type|pressSequentially|insertText)$/;
const ADDRESSES = /^(goto|toHaveURL|waitForURL|waitForResponse|waitForRequest|route|unroute)$/;
const REQUESTS = /^(get|post|put|patch|delete|head|fetch)$/;
const EQUALS =
  /^to(Have(Text|Title|Values?|Accessible\w+|Count|Length|Class|Id)|Be|Equal|StrictEqual|MatchObject|ContainEqual)$/;
const CONTAINS = /^to(ContainText|ContainClass|Contain|Match)$/;

const isExact = (options: Node | undefined) =>
  options?.type === 'ObjectExpression' &&
  options.properties.some(
    (entry) =>
      entry.type === 'ObjectProperty' &&
      nameOf(entry.key) === 'exact' &&
      !(entry.value.type === 'BooleanLiteral' && !entry.value.value),
  );

/** What a call of Playwright's does with its argument at `index`, or with the option `key` in that argument. */
export function purposeOf(
  call: CallExpression,
  index: number,
  key: string | undefined,
  source: string,
): Purpose | undefined {
  const [method = '', receiver = ''] = chainOf(call.callee).reverse();
  const [first, second] = call.arguments;
  const onPage = /^(page|frame|popup)$/.test(receiver);
  const loose = !isExact(second);
  if (key === 'hasText' || key === 'hasNotText') return { as: 'text', loose: true };
  if (method === 'getByRole') {
    if (index === 0) return { as: 'role' };
    if (key === 'level') return { as: 'level' };
    return key === 'name' ? { as: 'text', role: stringOf(first), loose } : undefined;
  }
  if (TYPES.test(method) && key === undefined && index === Number(onPage)) {
    const field = source.slice(call.start ?? 0, call.arguments[index]?.start ?? 0);
    return { as: isSecretField(field) ? 'secret' : 'typed' };
  }
  if (method === 'selectOption' && index === Number(onPage))
    return key === 'value' ? undefined : { as: 'text', role: 'option' };
  if (/^toHave(Attribute|CSS|JSProperty|Property)$/.test(method) && index === 1)
    return { as: stringOf(first) === 'href' ? 'url' : 'expected' };
  if (index > 0) return undefined;
  if (EQUALS.test(method) || CONTAINS.test(method)) return { as: 'expected', loose: CONTAINS.test(method) };
  if (key !== undefined) return undefined;
  if (BY_TEXT.test(method)) return { as: 'text', role: ROLE_OF_METHOD[method], loose };
  if (method === 'getByTestId') return { as: 'test-id' };
  if (method === 'toMatchAriaSnapshot') return { as: 'aria' };
  if (BY_SELECTOR.test(method) || (onPage && (ACTS.test(method) || TYPES.test(method) || method === 'selectOption')))
    return { as: 'selector' };
  return ADDRESSES.test(method) || (REQUESTS.test(method) && /request|api/i.test(receiver)) ? { as: 'url' } : undefined;
}
