import type { CodeGraph, Edge, Unit } from '../domain/code.ts';
import { type Message, say } from '../messages/message.ts';

/** How surely a test ran a unit on its way to the failure, from 0 to 1, and what led there. */
export type Reached = Readonly<{
  weight: number;
  via?: Message;
  /** Reached only as code that every test runs. */
  ambient?: boolean;
}>;
export type Reach = Map<Unit, Reached>;
export type Entry = Reached & Readonly<{ unit: Unit }>;

export const AMBIENT: Reached = { weight: 0.4, via: say.suspects.viaSharedCode, ambient: true };

const DECAY: Readonly<Record<Edge['kind'], number>> = { uses: 0.96, 'names-file': 0.85, url: 0.85 };
/** A component is often rendered only under some condition. One that was on screen is an entry of its own. */
const COMPONENT_DECAY = 0.85;
const FAINTEST = 0.1;

const isComponent = ({ file, name = '' }: Unit) =>
  /\.(vue|svelte)$/.test(file) ? name === 'default' : /x$/.test(file) && /^[A-Z][a-z]/.test(name);

/** Follows what the entries use, keeping each unit's best weight. */
export function walk(
  entries: readonly Entry[],
  graph: CodeGraph,
  followUrls: boolean,
  reach: Reach = new Map(),
): Reach {
  const queue = entries.toSorted((a, b) => b.weight - a.weight);
  for (const { unit, weight, via } of queue) {
    if (weight < FAINTEST || weight <= (reach.get(unit)?.weight ?? 0)) continue;
    reach.set(unit, { weight, via });
    for (const { to, kind } of graph.edgesFrom(unit)) {
      if (kind !== 'url' || followUrls)
        queue.push({
          unit: to,
          weight: weight * (kind === 'uses' && isComponent(to) ? COMPONENT_DECAY : DECAY[kind]),
          via,
        });
    }
  }
  return reach;
}

/** The units, and what they use in turn. */
export function closureOf(units: readonly Unit[], graph: CodeGraph): Set<Unit> {
  const entries = units.map((unit) => ({ unit, weight: 1 }));
  return new Set(walk(entries, graph, false).keys());
}

/** Code that runs whatever the page: start-up, middleware, the app's shell, and whatever we found no caller for. */
export function ambientUnits(graph: CodeGraph): Set<Unit> {
  // A test of the address may be a route, or just a branch of code that runs everywhere.
  const isCondition = ({ file, start }: Unit) => /\b(if|case)\b/.test(graph.linesOf(file)[start - 1] ?? '');
  const roots = graph.units.filter(
    (unit) =>
      (unit.kind !== 'route' || isCondition(unit)) &&
      graph.roleOf(unit.file) !== 'test' &&
      graph.usersOf(unit).length === 0,
  );
  return closureOf(roots, graph);
}

/** Code that the server runs before every handler. */
export function middlewareUnits(graph: CodeGraph): Set<Unit> {
  const lineOf = (unit: Unit, line: number) => graph.linesOf(unit.file)[line - 1] ?? '';
  const registered = graph.units.flatMap((unit) => [
    ...(/@\w+\.(before_|after_|middleware)/.test(lineOf(unit, unit.start)) ? [unit] : []),
    ...graph
      .edgesFrom(unit)
      .filter(({ line, to }) => /\b(app|server|api)\.use\([^'"]/.test(lineOf(unit, line)) && to.kind === 'function')
      .map(({ to }) => to),
  ]);
  const units = new Set(registered);
  for (const unit of units) for (const { to, kind } of graph.edgesFrom(unit)) if (kind === 'uses') units.add(to);
  return units;
}

const TOOLING = /(^|\/)(\.\w[\w-]*|scripts?|tools?|bin|examples?|docs?|bench\w*|stories)\/|\.stories\./;
const WORKSPACES = /^(apps|packages|services|libs|modules)\/[^/]+/;

const homeOf = (file: string) =>
  WORKSPACES.exec(file)?.[0] ?? (file.includes('/') ? file.slice(0, file.indexOf('/')) : '');

/** Whether a file is part of what the test ran at all. Another app of a monorepo, or a script, is not. */
export function sharesHomeWith(reach: Reach, graph: CodeGraph): (file: string) => boolean {
  const homes = new Set([...reach.keys()].map(({ file }) => homeOf(file)));
  const isUnknownStack = ![...reach.keys()].some(({ file }) => graph.roleOf(file) === 'code');
  return (file) => !TOOLING.test(file) && (isUnknownStack || homeOf(file) === '' || homes.has(homeOf(file)));
}
