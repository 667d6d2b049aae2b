import type { Unit } from '../domain/code.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { type FileRoute, fileRoutesOf, matches } from './file-routes.ts';
import type { Files } from './files.ts';

/** `score` is on the scale of declared routes: 2 for each segment that the route names, and 1 for the whole address. */
export type Served = Readonly<{ score: number; takesAnyAddress: boolean; units(): Unit[]; around(): Unit[] }>;

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;
const ON_SUBMIT = /^(actions?|clientAction)$/;
/** The addresses at which a page's data is fetched when the browser navigates by itself. */
const DATA_OF_PAGE =
  /^\/_next\/data\/[^/]+(.*?)(?:\/index)?\.json$|^(.*?)(?:\/__data\.json|\/_payload\.json|(?:\/_root)?\.data)$/;
const LOOSENESS: Readonly<Record<string, number>> = { ':': 0.01, ':?': 0.02, '**': 0.1 };

const namedIn = (path: readonly string[]) => path.filter((part) => !Object.hasOwn(LOOSENESS, part));
const scoreOf = (path: readonly string[]) =>
  path.reduce((score, part) => score + (Object.hasOwn(LOOSENESS, part) ? -(LOOSENESS[part] ?? 0) : 2), 1);

/** From an address to the files that a framework serves it with. */
export function fileRouter(files: Files, exported: (file: string, name: string) => Unit[]) {
  const routes = files.apps.flatMap((app) =>
    fileRoutesOf(app, files.sources).map((route) => ({ ...route, isTested: files.isTested(app.folder) })),
  );
  const byFile = new Map(routes.map((route) => [route.file, route]));
  const byLastName = groupBy(routes, ({ path }) => namedIn(path).at(-1));
  const aroundOf = memoize((route: FileRoute) => route.around());

  /** What a request runs of a file: all that it exports, but for what answers other methods. */
  function runIn(file: string, method: string | undefined): Unit[] {
    const { exports, units } = files.outlineOf(file);
    const names = [...(exports ?? [])].filter((name) =>
      METHOD.test(name) ? !method || name === method : !(method === 'GET' && ON_SUBMIT.test(name)),
    );
    const topLevel = units.filter(({ scope }) => !scope);
    if (!exports) return topLevel;
    return [...names.flatMap((name) => exported(file, name)), ...topLevel.filter(({ kind }) => kind === 'statement')];
  }

  function find(method: string | undefined, address: string, pages: 'any' | 'named'): Served | undefined {
    const data = DATA_OF_PAGE.exec(address);
    const segments = (data ? (data[1] ?? data[2] ?? '') : address).split('/').filter(Boolean);
    const isAllowed = ({ isPage, path, method: own }: FileRoute) =>
      isPage
        ? data || pages === 'any' || segments.length === 0 || namedIn(path).length > 0
        : !method || !own || own === method;
    const candidates = [undefined, ...new Set(segments)]
      .flatMap((name) => byLastName.get(name) ?? [])
      .filter(isAllowed);
    // The first segment may be a language or a base path, which no file shows.
    const fitting = candidates.flatMap((route) => {
      const score = scoreOf(route.path) + (route.isTested ? 0.005 : 0);
      if (matches(route.path, segments)) return { route, score };
      return namedIn(route.path).length > 0 && matches(route.path, segments.slice(1))
        ? { route, score: score - 2.2 }
        : [];
    });
    if (fitting.length === 0) return undefined;
    const score = Math.max(...fitting.map((fit) => fit.score));
    const best = fitting.filter((fit) => score - fit.score < 0.001).map(({ route }) => route);
    return {
      score,
      takesAnyAddress: segments.length > 0 && best.every(({ path }) => namedIn(path).length === 0),
      units: () => best.flatMap(({ file }) => runIn(file, method)),
      around: () => best.flatMap(aroundOf).flatMap((file) => runIn(file, 'GET')),
    };
  }

  return {
    find,
    isPage: (file: string) => byFile.get(file)?.isPage,
    /** The fixed segments of the address that a file serves. */
    namesOf: (file: string) => (byFile.has(file) ? namedIn(byFile.get(file)?.path ?? []) : undefined),
  };
}
