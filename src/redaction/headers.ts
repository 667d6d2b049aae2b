// HTTP headers. Anyone can invent one that carries a credential, so the list here is of those that carry none.
import { LITERAL, MASK, mask, maskLiteral, rule } from './rule.ts';
import { looksGenerated, looksRandom } from './values.ts';

const HARMLESS_HEADER = new RegExp(
  `^(?:${[
    'accept(?:-(?:charset|encoding|language))?|content-(?:type|length|encoding|language|disposition|range)',
    'host|origin|referer|user-agent|connection|keep-alive|upgrade|upgrade-insecure-requests|te|transfer-encoding|expect',
    'cache-control|pragma|date|range|etag|if-(?:match|none-match|modified-since|unmodified-since|range)|priority|dnt',
    'sec-fetch-(?:dest|mode|site|user)|sec-ch-[a-z-]+|access-control-request-(?:method|headers)',
    'x-requested-with|x-forwarded-(?:host|port|proto)|x-http-method-override|(?:x-)?api-version',
    'x-(?:request|correlation|trace)-id|traceparent',
  ].join('|')})$`,
  'i',
);

/** The scheme and the cookies' names stay, and so does `Bearer undefined`: they are often the diagnosis. */
function maskHeader(name: string, value: string): string {
  if (HARMLESS_HEADER.test(name)) return value;
  if (/^cookie$/i.test(name))
    return value.replace(/( ?[\w.%-]{1,100}=)?([^;]*)/g, (_, cookie = '', content) => cookie + maskWhole(content));
  const scheme = (/authorization$/i.test(name) && /^[A-Za-z][A-Za-z-]{1,19} (?=\S)/.exec(value)?.[0]) || '';
  return scheme + maskWhole(value.slice(scheme.length));
}

/** Another rule may have masked only the value's end. */
const maskWhole = (value: string): string => (value.endsWith(MASK) ? MASK : mask(value));

// Playwright's call log has a line for the request, and under it one for each header.
export const loggedRequestHeaders = rule(
  /(→ [A-Z]{3,7} [^\n]*)((?:\n[ \t]+(?:- +)?[\w.-]{1,100}:(?: [^\n]*|(?=\r?\n|$)))*)/g,
  (_, request, lines) =>
    request +
    lines.replace(
      /(\n[ \t]+(?:- +)?([\w.-]+): )([^\r\n]*)/g,
      (_, start, name, value) => start + maskHeader(name, value),
    ),
);

export const commandLineHeaders = rule(
  /((?<= )(?:-H ?|--header[ =])(\\?["'])([\w.-]{1,100}): ?)([^\n"'`\\]+)/g,
  (_, start, _quote, name, value) => start + (/^\$\w+$|^\w+ \$\w+$/.test(value) ? value : maskHeader(name, value)),
);

// In code and in printed objects a header may be a response's, or the very change under review. So the value decides.
const isSecretHeader = (name: string, value: string) =>
  !HARMLESS_HEADER.test(name) && looksGenerated(value.replace(/^[\w-]{1,20} /, ''));

const PROPERTY = new RegExp(String.raw`((?<![\w-])([\w-]{1,100})\\?["']?: ?)(${LITERAL})`, 'g');

export const headerObjects = rule(/headers\\?["']?(?:: ?| = |\()[\w ]{0,30}\{[^{}]*/gi, (object) =>
  object.replace(
    PROPERTY,
    (_, start, name, literal) => start + maskLiteral(literal, (value) => !isSecretHeader(name, value)),
  ),
);

export const customHeaders = rule(
  /((?<![\w-])(x-[\w-]{1,60})\\?["']?(?:: ?|, )\\?["']?)([\w+/=.~-]{10,})/gi,
  (whole, start, name, value) => (isSecretHeader(name, value) ? start + MASK : whole),
);

export const authorizationHeaders = rule(
  /(authorization\\?["']?: ?\\?["']?(?:Bearer|Basic|Token|Negotiate|NTLM|ApiKey) )([^\s"'`\\]+)|(authorization: (?:Digest|OAuth|AWS4-HMAC-SHA256) )[^\n`]+/gi,
  (_, scheme, value, listScheme) => (scheme ? scheme + mask(value) : listScheme + MASK),
);

// Any word can be a scheme, but "Authorization: failed for ada" is prose.
export const otherSchemes = rule(
  /(authorization\\?["']?: ?\\?["']?[a-z][a-z-]{1,19} )([^\s"'`\\]+)/gi,
  (whole, scheme, value) => (looksRandom(value) || looksGenerated(value) ? scheme + mask(value) : whole),
);

const isUserAndPassword = (value: string) => /^[ -~]*:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1'));

// "Basic 2-bedroom flat" and "Bearer token is missing" are prose.
export const bareSchemes = rule(/\b([Bb]earer |Basic )([\w+/.~-]{8,}={0,2})/g, (whole, scheme, value) => {
  const start = value.slice(0, 200);
  if (value.endsWith('=') || looksGenerated(start)) return scheme + MASK;
  if (scheme === 'Basic ') return isUserAndPassword(start) ? scheme + MASK : whole;
  const isCompoundWord = /^\d{1,4}(?:-[a-z]+)+\.?$/i.test(start);
  return !isCompoundWord && (looksRandom(value) || /[a-z][A-Z].*[a-z][A-Z]/.test(start)) ? scheme + MASK : whole;
});

const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;
export const cookieHeaders = rule(
  /(cookies?\\?["']?(?:: ?| = )\[? ?\\?["']?)([\w.%-]{1,100}=(?:[^\n"'`\\]*(?<==)"[^\n"'`\\,}]{1,4096}"){0,20}[^\n"'`\\]*)/gi,
  (_, header, pairs) =>
    header +
    pairs.replace(/(?<![\w.%-])([\w.%-]+)=([^;\s]*)/g, (pair, name, value) =>
      COOKIE_ATTRIBUTE.test(name) ? pair : `${name}=${mask(value)}`,
    ),
);
