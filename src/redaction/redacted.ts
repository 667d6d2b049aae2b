declare const SAFE: unique symbol;

/**
 * Text, or data with text in it, that has been through the redactor. What stores, posts or sends asks for this type,
 * so the type check finds a path that skips it.
 */
export type Redacted<T = string> = T & { readonly [SAFE]: true };
