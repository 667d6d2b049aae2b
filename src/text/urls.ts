const ORIGIN = /^[a-z][a-z\d+.-]{0,20}:\/\/([^/?#]*)/i;

export const hostOf = (url: string): string => ORIGIN.exec(url)?.[1]?.replace(/^.*@/, '') ?? '';

export const pathOf = (url: string): string => url.replace(ORIGIN, '').split(/[?#]/, 1)[0] || '/';

export const isLoopback = (host: string): boolean => /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?)(:|$)/.test(host);

const PRIVATE_ADDRESS =
  /^(?:(?:10|127)\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$|^\[?(?:::|f[cde][\da-f]{2}:)/;
const PRIVATE_NAME = /^[\w-]+$|\.(?:localhost|local|localdomain|internal|test|svc)$/;

/** On the runner or its own network, as a compose service or a container is. */
export const isLocalHost = (host: string): boolean =>
  isLoopback(host) || [PRIVATE_ADDRESS, PRIVATE_NAME].some((pattern) => pattern.test(host.replace(/:\d+$/, '')));

const isId = (segment: string) => /^\d+$|\d{3}|^[\da-f-]{16,}$/i.test(segment);

/** A path with its ids replaced, so that two requests to one route compare equal. */
export const routeOf = (url: string): string =>
  pathOf(url)
    .split('/')
    .map((segment) => (isId(segment) ? ':id' : segment))
    .join('/');
