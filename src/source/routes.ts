import type { Unit } from '../domain/code.ts';
import { prefixFinder } from './mounts.ts';

type Route = Readonly<{ unit: Unit; method?: string; segments: readonly string[]; isApi: boolean }>;

const GENERIC = /^(api|v\d+|rest)$/;
const PARAMETER = /^[:*<{[$]|\*/;
const FILE_ROUTE =
  /(?:^|\/)(?:pages|app|routes|server(?=\/api\/))\/(.*?)\/?(?:\+?(?:page|route|layout|server|index)(?:\.server)?)?(?:\.(get|post|put|patch|delete))?\.(?:[jt]sx?|vue|svelte|astro)$/;

const split = (path: string) => path.split(/[?#]/, 1)[0]?.split('/').filter(Boolean) ?? [];

function toRoute(unit: Unit, method: string | undefined, path: string): Route {
  const segments = split(path);
  return {
    unit,
    method,
    segments: segments.filter((segment) => !GENERIC.test(segment)),
    isApi: segments.some((segment) => GENERIC.test(segment)),
  };
}

/** Frameworks that route by file name: `pages/items/[id].vue`, `app/items/route.ts`, `routes/items/+page.svelte`. */
function routedByFile(unit: Unit): Route[] {
  const [, path, suffix] = FILE_ROUTE.exec(unit.file) ?? [];
  const isHandler = /^(GET|POST|PUT|PATCH|DELETE)$/.test(unit.name ?? '');
  if (
    path === undefined ||
    unit.scope ||
    !(isHandler || /^(default|load|loader|actions?|getServerSideProps|[A-Z][a-z]\w*)$/.test(unit.name ?? ''))
  )
    return [];
  return [toRoute(unit, isHandler ? unit.name : suffix?.toUpperCase(), path.replace(/\([^)]*\)/g, ''))];
}

/** How well a route fits a path, or nothing. The route may lack a prefix that we could not find. */
function fit({ segments, unit }: Route, wanted: readonly string[]): number | undefined {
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
    (segment) => segment.length > 2 && unit.file.toLowerCase().includes(segment.replace(/s$/, '')),
  ).length;
  const score = 2 * named + inFileName - 0.7 * (leftover.length - inFileName);
  return named + inFileName > 0 && score > 0 ? score - 0.5 : undefined;
}

/** `usedBy` gives the units that a unit names, which is how a prefix finds the file that it mounts. */
export function router(units: readonly Unit[], usedBy: (unit: Unit) => readonly Unit[]) {
  const declared = units.filter(({ route }) => route && route.method !== 'MOUNT');
  const routeFiles = new Set(declared.map(({ file }) => file));
  const prefixOf = prefixFinder(units, usedBy);
  const routes = [
    ...declared.map((unit) => toRoute(unit, unit.route?.method, `${prefixOf(unit)}/${unit.route?.path}`)),
    ...units.filter(({ file }) => !routeFiles.has(file)).flatMap(routedByFile),
  ].filter(({ segments }) => segments.join() !== '*');

  // A server whose routes we cannot read at all still names its files after what they serve.
  const onServer = units.filter(
    ({ file, kind }) =>
      kind === 'function' && /(^|\/)(api|server|backend|routes|controllers|handlers|views)[/.]/i.test(file),
  );
  const readable = new Set(
    declared.filter(({ route }) => route?.method !== 'PAGE').map(({ file }) => file.replace(/.*\./, '')),
  );
  const byName = (segments: readonly string[]) =>
    onServer.filter(
      ({ file }) =>
        !readable.has(file.replace(/.*\./, '')) &&
        segments.some((segment) => segment.length > 3 && file.toLowerCase().includes(segment.replace(/s$/, ''))),
    );

  function find(method: string | undefined, path: string, as?: 'page' | 'data'): Unit[] {
    const asked = toRoute(units[0] as Unit, method, path);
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
      return score === undefined ? [] : [{ unit: route.unit, score: score + (route.isApi === asked.isApi ? 0.2 : 0) }];
    });
    if (fitting.length === 0 && (as === 'data' || asked.isApi)) return byName(asked.segments);
    const best = Math.max(...fitting.map(({ score }) => score));
    return fitting.filter(({ score }) => score === best).map(({ unit }) => unit);
  }

  const known = new Map<string, readonly Unit[]>();
  return (method: string | undefined, path: string, as?: 'page' | 'data'): readonly Unit[] => {
    const key = `${as} ${method} ${path}`;
    if (!known.has(key)) known.set(key, find(method, path, as));
    return known.get(key) ?? [];
  };
}
