import type { Unit } from '../domain/code.ts';
import { memoize, once } from '../text/collections.ts';
import { fileRouter } from './file-router.ts';
import type { Files } from './files.ts';
import { prefixFinder } from './mounts.ts';
import { isScript } from './outline-file.ts';
import { mayDeclareRoutes } from './script-routes.ts';
import { mayHoldRoutes } from './unparsed.ts';

type Address = Readonly<{ segments: readonly string[]; isApi: boolean }>;
type Route = Address & Readonly<{ file: string; method?: string; units(method?: string): readonly Unit[] }>;
/** `units` answer the request, and `all` adds what runs around them. */
type Answer = Readonly<{ units: readonly Unit[]; all(): readonly Unit[]; takesAnyAddress?: boolean }>;

const GENERIC = /^(api|v\d+|rest)$/;
const PARAMETER = /^[:*<{[$]|\*/;
const HOLDS_TESTS = /^\s*(test|it)(\.\w+)*\(/m;
const ON_SERVER = /(^|\/)(api|server|backend|routes|controllers|handlers|views)[/.]/i;
const FILE_ROUTE =
  /(?:^|\/)(?:pages|app|routes|server(?=\/api\/))\/(.*?)\/?(?:\+?(?:page|route|layout|server|index)(?:\.server)?)?(?:\.(get|post|put|patch|delete))?\.(?:[jt]sx?|vue|svelte|astro)$/;

const split = (path: string) => path.split(/[?#]/, 1)[0]?.split('/').filter(Boolean) ?? [];

function addressOf(path: string): Address {
  const segments = split(path);
  return {
    segments: segments.filter((segment) => !GENERIC.test(segment)),
    isApi: segments.some((segment) => GENERIC.test(segment)),
  };
}

/** A guess for a framework that routes by file name and that we do not know. */
function guessedFrom(file: string, { outlineOf }: Files): Route[] {
  const [, path, suffix] = FILE_ROUTE.exec(file) ?? [];
  if (path === undefined) return [];
  const answers = ({ scope, name = '' }: Unit, method?: string) =>
    !scope &&
    (/^(GET|POST|PUT|PATCH|DELETE)$/.test(name)
      ? !method || method === name
      : /^(default|load|loader|actions?|[A-Z][a-z]\w*)$/.test(name));
  const units = (method?: string) => outlineOf(file).units.filter((unit) => answers(unit, method));
  return [{ ...addressOf(path.replace(/\([^)]*\)/g, '')), file, method: suffix?.toUpperCase(), units }];
}

/** How well a route fits a path, or nothing. The route may lack a prefix that we could not find. */
function fit({ segments, file }: Route, wanted: readonly string[]): number | undefined {
  const leftover = wanted.slice(0, Math.max(0, wanted.length - segments.length));
  if (segments.length > wanted.length) return undefined;
  let named = 0;
  for (const [index, segment] of segments.entries()) {
    const actual = wanted[leftover.length + index] ?? '';
    if (segment === actual) named++;
    else if (!PARAMETER.test(segment)) return undefined;
  }
  if (leftover.length === 0) return 2 * named + 1;
  const inFileName = leftover.filter(
    (segment) => segment.length > 2 && file.toLowerCase().includes(segment.replace(/s$/, '')),
  ).length;
  const score = 2 * named + inFileName - 0.7 * (leftover.length - inFileName);
  return named + inFileName > 0 && score > 0 ? score - 0.5 : undefined;
}

const extensionOf = (file: string) => file.replace(/.*\./, '');
const answerOf = (units: readonly Unit[]): Answer => ({ units, all: () => units });

/** `usedBy` gives the units that a unit names, which is how a prefix finds the file that it mounts. */
export function router(
  files: Files,
  exported: (file: string, name: string) => Unit[],
  usedBy: (unit: Unit) => readonly Unit[],
) {
  const { sources, outlineOf, roleOf, apps } = files;
  const byFile = fileRouter(files, exported);
  const mayDeclare = ([file, text]: [string, string]) =>
    isScript(file)
      ? !(roleOf(file) === 'test' && HOLDS_TESTS.test(text)) && mayDeclareRoutes(text)
      : /^(code|test)$/.test(roleOf(file)) && mayHoldRoutes(text);
  const routing = [...sources]
    .filter(mayDeclare)
    .flatMap(([file]) => outlineOf(file).units.filter(({ route }) => route));
  const declared = routing.filter(({ route }) => route?.method !== 'MOUNT');
  const prefixOf = prefixFinder(routing, usedBy);
  const routeOf = new Map(
    declared.map((unit): [Unit, Route] => [
      unit,
      {
        ...addressOf(`${prefixOf(unit)}/${unit.route?.path}`),
        file: unit.file,
        method: unit.route?.method,
        units: () => [unit],
      },
    ]),
  );
  const routeFiles = new Set(declared.map(({ file }) => file));
  const isInKnownApp = (file: string) => apps.some(({ folder }) => folder === '.' || file.startsWith(`${folder}/`));
  const guessed = new Map(
    [...sources.keys()]
      .filter((file) => !routeFiles.has(file) && !isInKnownApp(file))
      .flatMap((file) => guessedFrom(file, files).map((route) => [file, route] as const)),
  );
  const routes = [...routeOf.values(), ...guessed.values()].filter(({ segments }) => segments.join() !== '*');

  // A server whose routes we cannot read at all still names its files after what they serve.
  const readable = new Set(
    declared.filter(({ route }) => route?.method !== 'PAGE').map(({ file }) => extensionOf(file)),
  );
  const onServer = new Set(
    [...sources.keys()].filter(
      (file) => ON_SERVER.test(file) && !readable.has(extensionOf(file)) && !byFile.namesOf(file),
    ),
  );
  const byName = (segments: readonly string[]) =>
    [...onServer]
      .filter((file) =>
        segments.some((segment) => segment.length > 3 && file.toLowerCase().includes(segment.replace(/s$/, ''))),
      )
      .flatMap((file) => outlineOf(file).units.filter(({ kind }) => kind === 'function'));

  function find(method: string | undefined, path: string, as?: 'page' | 'data'): Answer {
    const asked = addressOf(path);
    const fitting = routes.flatMap((route) => {
      const isPage = route.method === 'PAGE';
      if (
        isPage
          ? as === 'data' || asked.isApi || (method ?? 'GET') !== 'GET'
          : method && route.method && route.method !== method
      )
        return [];
      if (as === 'page' && route.isApi && !asked.isApi) return [];
      const score = fit(route, asked.segments);
      if (score === undefined || route.units(method).length === 0) return [];
      return [{ route, score: score + (route.isApi === asked.isApi ? 0.2 : 0) }];
    });
    const best = Math.max(...fitting.map(({ score }) => score));
    const own = fitting.filter(({ score }) => score === best).flatMap(({ route }) => route.units(method));

    // A page of these frameworks also answers the requests for its data, and its forms.
    const served = byFile.find(method, `/${split(path).join('/')}`, as === 'data' || asked.isApi ? 'named' : 'any');
    // Declared routes get nothing for `api`, and a tie goes to both.
    const lead = served ? served.score - 2 * (split(path).length - asked.segments.length) + 0.2 - best : -1;
    if (served && lead > -0.5) {
      const units = [...new Set([...served.units(), ...(lead < 0.5 ? own : [])])];
      return { ...served, units, all: once(() => [...new Set([...units, ...served.around()])]) };
    }
    return answerOf(own.length === 0 && (as === 'data' || asked.isApi) ? byName(asked.segments) : own);
  }

  const known = memoize((as?: 'page' | 'data') =>
    memoize((method?: string) => memoize((path: string) => find(method, path, as))),
  );
  return {
    declared,
    find: (method: string | undefined, path: string, as?: 'page' | 'data') => known(as)(method)(path),
    /** The segments that every address of a unit has. Undefined for one that answers no request. */
    namesOf(unit: Unit): readonly string[] | undefined {
      const route = routeOf.get(unit) ?? (unit.scope ? undefined : guessed.get(unit.file));
      if (route) return route.segments.filter((segment) => !PARAMETER.test(segment));
      return byFile.namesOf(unit.file) ?? (onServer.has(unit.file) && unit.kind === 'function' ? [] : undefined);
    },
    /** A page or a layout, whose requests are the browser's own. */
    isShownInBrowser: ({ file }: Unit) =>
      byFile.isPage(file) ?? (isInKnownApp(file) && /\.([jt]sx|vue|svelte)$/.test(file)),
  };
}

export type Router = ReturnType<typeof router>;
