export type Request = {
  method: string;
  url: URL;
  /** The named parts of the route's path. */
  params: Record<string, string>;
  // biome-ignore lint/suspicious/noExplicitAny: whatever JSON the client sent
  body: any;
};

export type Reply = { status?: number; headers?: Record<string, string>; json?: unknown; bytes?: Uint8Array };

export type Route = {
  /** A method and a path. `:name` is one segment and `*name` the rest. */
  route: string;
  /** Such as `contents: read`. */
  needs?: string;
  handle(request: Request): Reply;
};

export class HttpError extends Error {
  status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new HttpError(404, 'Not Found');
  return value;
}

export function validate(condition: unknown, problem: string) {
  if (!condition) throw new HttpError(422, `Validation Failed: ${problem}`);
}

/** One page of a list, with GitHub's `Link` header. */
export function paged<T>(
  { url }: Request,
  all: T[],
  { size = 30, max = 100, wrap = (items: T[]): unknown => items } = {},
) {
  const perPage = Math.min(Number(url.searchParams.get('per_page') ?? size), max);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    json: wrap(all.slice((page - 1) * perPage, page * perPage)),
    headers: page * perPage < all.length ? { link: `<${next}>; rel="next"` } : {},
  };
}

export function matchRoute(route: string, method: string, pathname: string) {
  const pattern = route.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\*(\w+)/, '(?<$1>.+)');
  const match = new RegExp(`^${pattern}$`).exec(`${method} ${pathname}`);
  if (!match) return undefined;
  return Object.fromEntries(Object.entries(match.groups ?? {}).map(([key, part]) => [key, decodeURIComponent(part)]));
}
