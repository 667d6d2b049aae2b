// How each framework turns the paths of an app's files into addresses.
import { posix } from 'node:path';
import type { App, Framework } from './frameworks.ts';

/** `path` has `:` for any one segment, `:?` for one or none, and `**` for any number. */
export type FileRoute = Readonly<{
  file: string;
  path: readonly string[];
  isPage: boolean;
  method?: string;
  /** The layouts and middleware that run with it. */
  around(): string[];
}>;

/** A route with its paths from the app's folder, and a test for the files around it. */
type Found = Omit<FileRoute, 'file' | 'around'> & Readonly<{ wraps(other: string): boolean }>;
type Convention = (file: string, textOf: (file: string) => string) => Found | undefined;

/** Apps leave the default language out of the address. */
const LANGUAGE = /^[[$](locale|lang|lng|language)\]?$/;

function bracketed(path: string): string[] {
  return path.split('/').flatMap((segment) => {
    if (/^(\(.*\)|@.*|index|)$/.test(segment)) return [];
    if (segment.includes('[[...')) return '**';
    if (segment.includes('[...')) return [':', '**'];
    if (/^\[\[.*\]\]$/.test(segment) || LANGUAGE.test(segment)) return ':?';
    return segment.includes('[') ? ':' : segment;
  });
}

/** In these frameworks `[...rest]` also matches nothing. */
const withOptionalRest = (path: string) => bracketed(path.replace(/(?<!\[)\[\.\.\.\w*(=\w+)?\]/g, '[$&]'));

const isAbove = (other: string, file: string) => file.startsWith(`${posix.dirname(other)}/`);
const NEXT_MIDDLEWARE = /^(src\/)?(middleware|proxy)\.[jt]s$/;

const nextApp: Convention = (file) => {
  const [, path = '', kind] = /^(?:src\/)?app\/(.*\/)?(page|route)\.[jt]sx?$/.exec(file) ?? [];
  if (!kind || /(^|\/)_/.test(path)) return undefined;
  const isPage = kind === 'page';
  // `(..)photo` shows the address `photo` of the segment above. Groups and slots are no segments.
  const intercepted = path
    .replace(/(?<=^|\/)(\(\w[^/]*\)|@[^/]*)\//g, '')
    .replace(/.*\(\.\.\.\)/, '')
    .replace(/\((\.\.?)\)/g, '$1/');
  return {
    path: bracketed(posix.normalize(`/${intercepted}`)),
    isPage,
    wraps: (other) =>
      NEXT_MIDDLEWARE.test(other) ||
      (isPage && /\/(layout|template|loading|error|not-found)\.[jt]sx?$/.test(other) && isAbove(other, file)),
  };
};

const nextPages: Convention = (file) => {
  const path = /^(?:src\/)?pages\/((?!_).*)\.[jt]sx?$/.exec(file)?.[1];
  if (!path) return undefined;
  const isPage = !path.startsWith('api/');
  return {
    path: bracketed(path),
    isPage,
    wraps: (other) => NEXT_MIDDLEWARE.test(other) || (isPage && /^(src\/)?pages\/_(app|document)\./.test(other)),
  };
};

const svelteKit: Convention = (file) => {
  const [, path = '', kind] = /^src\/routes\/(.*\/)?\+(page|server)\b[^/]*$/.exec(file) ?? [];
  if (!kind) return undefined;
  const isPage = kind === 'page';
  return {
    path: withOptionalRest(path),
    isPage,
    wraps: (other) =>
      /^src\/hooks(\.server)?\.[jt]s$/.test(other) ||
      (isPage && /\/\+(layout|error)\b[^/]*$/.test(other) && isAbove(other, file)),
  };
};

const nuxtPages: Convention = (file, textOf) => {
  const [, home = '', path] = /^((?:app|src)\/)?pages\/(.*?)(?:\.(?:client|server))?\.(?:vue|[jt]sx)$/.exec(file) ?? [];
  if (!path) return undefined;
  const setting = (name: string) =>
    new RegExp(`\\b${name}: *(\\[[^\\]]*\\]|['"][\\w-]+|false)`).exec(textOf(file))?.[1];
  return {
    path: withOptionalRest(path),
    isPage: true,
    wraps(other) {
      const [, kind, name = ''] = /^(?:app\/|src\/)?(layout|middleware)s?\/(.*)\.\w+$/.exec(other) ?? [];
      if (!kind) return other === `${home}app.vue` || (file.startsWith(other.replace(/\.vue$/, '/')) && other !== file);
      const chosen: string[] = setting(kind)?.match(/[\w-]+/g) ?? (kind === 'layout' ? ['default'] : []);
      return chosen.includes(name) || name.endsWith('.global');
    },
  };
};

const nuxtServer: Convention = (file) => {
  const [, path, method] =
    /^(?:src\/)?server\/(?:routes\/|(?=api\/))(.*?)(?:\.(get|post|put|patch|delete))?\.[jt]s$/.exec(file) ?? [];
  if (!path) return undefined;
  return {
    path: withOptionalRest(path),
    isPage: false,
    method: method?.toUpperCase(),
    wraps: (other) => /^(src\/)?server\/middleware\//.test(other),
  };
};

/** `notes.$id` for `notes.$id.tsx`, `notes.$id/route.tsx`, `notes/$id.tsx` and `notes+/$id.tsx`. */
const remixIdOf = (file: string) =>
  /^app\/routes\/(?!.*\.(?:server|client)\.)(.*?)(?:\/(?:route|_layout))?\.[jt]sx?$/
    .exec(file)?.[1]
    ?.replace(/\+?\//g, '.');

const remix: Convention = (file, textOf) => {
  const id = remixIdOf(file);
  if (!id) return undefined;
  const path = id.split(/\.(?![^[]*\])/).flatMap((segment) => {
    if (/^(_.*|index)$/.test(segment)) return [];
    if (segment === '$') return '**';
    if (segment.startsWith('(') || LANGUAGE.test(segment)) return ':?';
    return segment.startsWith('$') ? ':' : segment.replace(/_$|[[\]]/g, '');
  });
  // A layout with no path of its own shows only around another route.
  if (/(^|\.)_(?!index$)[^.]*$/.test(id)) return undefined;
  const isPage = /\bexport default\b|\bdefault\b.*\}/.test(textOf(file));
  return {
    path,
    isPage,
    wraps: (other) => isPage && (/^app\/root\.[jt]sx$/.test(other) || id.startsWith(`${remixIdOf(other)}.`)),
  };
};

// An Astro page imports its layout.
const astro: Convention = (file) => {
  const [, path, extension] = /^src\/pages\/(.*)\.(astro|html|[jt]s)$/.exec(file) ?? [];
  if (!path || /(^|\/)_/.test(path)) return undefined;
  return {
    path: withOptionalRest(path),
    isPage: !/^[jt]s$/.test(extension ?? ''),
    wraps: (other) => /^src\/middleware(\/index)?\.[jt]s$/.test(other),
  };
};

const CONVENTIONS: Readonly<Record<Framework, readonly Convention[]>> = {
  next: [nextApp, nextPages],
  sveltekit: [svelteKit],
  nuxt: [nuxtPages, nuxtServer],
  remix: [remix],
  astro: [astro],
};

export function fileRoutesOf({ framework, folder, files }: App, sources: ReadonlyMap<string, string>): FileRoute[] {
  const inRepository = (file: string) => posix.join(folder, file);
  const textOf = (file: string) => sources.get(inRepository(file)) ?? '';
  return files.flatMap((file) =>
    CONVENTIONS[framework].flatMap((convention) => {
      const found = convention(file, textOf);
      return found
        ? { ...found, file: inRepository(file), around: () => files.filter(found.wraps).map(inRepository) }
        : [];
    }),
  );
}

/** Whether a route's path matches the segments of an address. */
export function matches(path: readonly string[], segments: readonly string[]): boolean {
  let ends = [0];
  for (const part of path) {
    const [first] = ends;
    if (first === undefined) return false;
    const taken = ends.filter((end) => end < segments.length && (part.startsWith(':') || part === segments[end]));
    if (part === '**') ends = Array.from({ length: segments.length - first + 1 }, (_, more) => first + more);
    else ends = [...new Set([...(part === ':?' ? ends : []), ...taken.map((end) => end + 1)])];
  }
  return ends.includes(segments.length);
}
