// Credentials in an address.
import { MASK, mask, rule } from './rule.ts';

export const urlCredentials = rule(/:\/\/([^\s/?#'"`]{1,512})@/g, (whole, userInfo) => {
  const colon = userInfo.indexOf(':');
  if (colon >= 0) return `://${userInfo.slice(0, colon + 1)}${mask(userInfo.slice(colon + 1))}@`;
  return userInfo.length >= 20 ? `://${mask(userInfo)}@` : whole;
});

const WEB_SCHEME = /(?:https?|wss?)$/i;

// A password that nobody escaped may hold `/`, `?` or `#`. In `localhost:3000/users/ada@example.test` there is none.
export const unescapedPasswords = rule(
  /(:\/\/[\w.%+-]{0,100}:)(?![${])([^\s'"`]{1,200})(?<!\/)@(?=[\w[])/g,
  (whole, user, password, offset, text) => {
    const isWeb = WEB_SCHEME.test(text.slice(Math.max(0, Number(offset) - 5), Number(offset)));
    // The password or the port has ended, and this `@` is in the path or the query.
    const isPastTheHost =
      /^(?:\d{1,5}(?=[/?#,;)])|[^/?#]*@)/.test(password) && (isWeb || /\?\w+=|:\/\//.test(password));
    return isPastTheHost ? whole : `${user}${MASK}@`;
  },
);

// These names are also coupon codes and sort keys, so only a long value counts. `x-…` is a header, sent in the query.
export const urlSignatures = rule(
  /([?&#;](?:[\w-]{0,20}signature|[\w-]{0,40}bypass|x-[\w-]{1,40}|sig|key|code|auth|pwd|sid|session|ticket|hmac)=)[\w%+/=.~-]{16,}/gi,
  (_, name) => name + MASK,
);
