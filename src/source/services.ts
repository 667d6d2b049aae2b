import type { CodeGraph, Unit } from '../domain/code.ts';
import { memoize } from '../text/collections.ts';

const OUTBOUND =
  /\b(fetch|urlopen|axios(\.\w+)?|got|requests\.\w+|httpx\.\w+|https?\.(request|get|Get|Post))\(|Net::HTTP|HttpClient|RestTemplate/;

type Graph = Pick<CodeGraph, 'units' | 'edgesFrom' | 'linesOf' | 'requestersOf' | 'serving'>;

/** Tells the app from the services behind it, some of which may live in the same repository. */
export function services(graph: Graph): Pick<CodeGraph, 'outboundCallOf' | 'ownerOf'> {
  const runBy = memoize((route: Unit) => {
    const units = new Set([route]);
    for (const unit of units) for (const { to, kind } of graph.edgesFrom(unit)) if (kind === 'uses') units.add(to);
    return [...units];
  });
  const isHandler = ({ kind, route }: Unit) => kind === 'route' && route?.method !== 'PAGE';
  const outboundCallOf = memoize((route: Unit) =>
    route.route?.method === 'PAGE'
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
  const calledFromServer = memoize(
    () =>
      new Set(
        graph.units.filter((unit) => isHandler(unit) && unit.route?.method && outboundCallOf(unit)).flatMap(runBy),
      ),
  );

  return {
    outboundCallOf,
    ownerOf(path) {
      const handlers = graph.serving(undefined, path);
      if (handlers.length === 0) return graph.units.some(isHandler) ? 'elsewhere' : 'unknown';
      const senders = handlers.flatMap((handler) => graph.requestersOf(handler));
      return senders.length > 0 && senders.every((unit) => calledFromServer(undefined).has(unit)) ? 'backing' : 'app';
    },
  };
}
