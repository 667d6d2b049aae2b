const ORIGIN = /^[a-z][a-z\d+.-]{0,20}:\/\/([^/?#]*)/i;

export const hostOf = (url: string): string => ORIGIN.exec(url)?.[1]?.replace(/^.*@/, '') ?? '';

export const pathOf = (url: string): string => url.replace(ORIGIN, '').split(/[?#]/, 1)[0] || '/';

export const isLoopback = (host: string): boolean => /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?)(:|$)/.test(host);

const isId = (segment: string) => /^\d+$|\d{3}|^[\da-f-]{16,}$/i.test(segment);

/** A path with its ids replaced, so that two requests to one route compare equal. */
export const routeOf = (url: string): string =>
  pathOf(url)
    .split('/')
    .map((segment) => (isId(segment) ? ':id' : segment))
    .join('/');
