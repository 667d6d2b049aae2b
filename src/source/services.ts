import type { CodeGraph, Unit } from '../domain/code.ts';
import { memoize } from '../text/collections.ts';
import type { Router } from './routes.ts';

const OUTBOUND =
  /\b(fetch|urlopen|axios(\.\w+)?|got|requests\.\w+|httpx\.\w+|https?\.(request|get|Get|Post))\(|Net::HTTP|HttpClient|RestTemplate/;

type Graph = Pick<CodeGraph, 'edgesFrom' | 'usersOf' | 'linesOf' | 'requestersOf' | 'serving'>;

/** Tells the app from the services behind it, some of which may live in the same repository. */
export function services(graph: Graph, routes: () => Router): Pick<CodeGraph, 'outboundCallOf' | 'ownerOf'> {
  const runBy = memoize((route: Unit) => {
    const units = new Set([route]);
    for (const unit of units) for (const { to, kind } of graph.edgesFrom(unit)) if (kind === 'uses') units.add(to);
    return [...units];
  });
  const isHandler = ({ kind, route }: Unit) => kind === 'route' && route?.method !== 'PAGE';
  const outboundCallOf = memoize((route: Unit) =>
    route.route?.method === 'PAGE' || routes().isShownInBrowser(route)
      ? undefined
      : runBy(route).find(
          ({ file, start, end, kind }) =>
            kind !== 'statement' &&
            graph
              .linesOf(file)
              .slice(start - 1, end)
              .some((line) => OUTBOUND.test(line)),
        ),
  );
  const isCalledFromServer = memoize((sender: Unit) => {
    const callers = new Set([sender]);
    for (const unit of callers) {
      if (isHandler(unit) && unit.route?.method && outboundCallOf(unit) && runBy(unit).includes(sender)) return true;
      for (const user of graph.usersOf(unit)) callers.add(user);
    }
    return false;
  });

  return {
    outboundCallOf,
    ownerOf(path) {
      // A page that takes any address would claim those of other sites too.
      if (routes().find(undefined, path).takesAnyAddress) return 'unknown';
      const handlers = graph.serving(undefined, path);
      if (handlers.length === 0) return routes().declared.some(isHandler) ? 'elsewhere' : 'unknown';
      const senders = handlers.flatMap((handler) => graph.requestersOf(handler));
      return senders.length > 0 && senders.every(isCalledFromServer) ? 'backing' : 'app';
    },
  };
}
