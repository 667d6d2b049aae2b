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
const MIDDLEWARE: Reached = { weight: 0.7, via: say.suspects.viaMiddleware };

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

const MOST_CALLERS = 200;
const REGISTERS_MIDDLEWARE = /\.use\([^'"]/;
const MIDDLEWARE_DECORATOR = /@\w+\.(before_|after_|middleware)/;

/** For a unit that no known step of a test leads to: whether it runs on every request, or whatever the page. */
export function sharedReachOf(start: Unit, graph: CodeGraph): Reached | undefined {
  const lineOf = (unit: Unit, line = unit.start) => graph.linesOf(unit.file)[line - 1] ?? '';
  const callers = new Set([start]);
  let found: Reached | undefined;
  for (const unit of callers) {
    if (graph.roleOf(unit.file) === 'test') continue;
    const users = graph.usersOf(unit);
    const registers = (user: Unit) =>
      graph.edgesFrom(user).some(({ to, line }) => to === unit && REGISTERS_MIDDLEWARE.test(lineOf(user, line)));
    if (MIDDLEWARE_DECORATOR.test(lineOf(unit)) || (unit.kind === 'function' && users.some(registers)))
      return MIDDLEWARE;
    // Start-up, the app's shell, and whatever we found no caller for. A test of the address may be a mere branch.
    if (users.length === 0 && (unit.kind !== 'route' || /\b(if|case)\b/.test(lineOf(unit)))) found = AMBIENT;
    for (const user of users) if (callers.size < MOST_CALLERS) callers.add(user);
  }
  return found;
}

const TOOLING = /(^|\/)(\.\w[\w-]*|scripts?|tools?|bin|examples?|docs?|bench\w*|stories)\/|\.stories\./;
export const isTooling = (file: string): boolean => TOOLING.test(file);

const WORKSPACES = /^(apps|packages|services|libs|modules)\/[^/]+/;

const homeOf = (file: string) =>
  WORKSPACES.exec(file)?.[0] ?? (file.includes('/') ? file.slice(0, file.indexOf('/')) : '');

/** Whether a file is part of what the test ran at all. Another app of a monorepo, or a script, is not. */
export function sharesHomeWith(reach: Reach, graph: CodeGraph): (file: string) => boolean {
  const homes = new Set([...reach.keys()].map(({ file }) => homeOf(file)));
  const isUnknownStack = ![...reach.keys()].some(({ file }) => graph.roleOf(file) === 'code');
  return (file) => !isTooling(file) && (isUnknownStack || homeOf(file) === '' || homes.has(homeOf(file)));
}
