import type { Unit } from '../domain/code.ts';
import { sharedFolders, stemOf } from '../text/paths.ts';

const DEEPEST_MOUNT = 6;

const moduleNameOf = (file: string) => stemOf(file.replace(/\/(__init__|index)\.\w+$/, ''));

/** `api` in `api.get(...)`: the router that a route or a mount is added to. */
const routerOf = ({ file, references }: Unit) => `${file}#${references.find(({ object }) => object)?.object}`;

/** The prefix that mounts put before a route, through any number of nested routers. */
export function prefixFinder(units: readonly Unit[], usedBy: (unit: Unit) => readonly Unit[]): (route: Unit) => string {
  const routing = units.filter(({ route }) => route && route.method !== 'PAGE');
  const files = [...new Set(routing.map(({ file }) => file))];
  const routers = new Set(routing.map(routerOf));
  /** By the file, or the router within a file, that it mounts. */
  const mounts = new Map<string, Unit>();
  for (const mount of routing.filter(({ route }) => route?.method === 'MOUNT')) {
    const others = files.filter((file) => file !== mount.file);
    const local = mount.references.map(({ name }) => `${mount.file}#${name}`).find((router) => routers.has(router));
    const used = usedBy(mount).findLast(({ file }) => others.includes(file))?.file;
    const named = others
      .filter((file) => mount.references.some(({ name, object }) => [name, object].includes(moduleNameOf(file))))
      .sort((a, b) => sharedFolders(b, mount.file) - sharedFolders(a, mount.file))[0];
    // `blueprint = Blueprint(..., url_prefix=...)` is a prefix for its own file.
    const target =
      mount.kind === 'value' ? mount.file : /\.[cm]?[jt]s$/.test(mount.file) ? (local ?? used ?? named) : named;
    if (target) mounts.set(target, mount);
  }

  function prefixOf(unit: Unit, depth = 0): string {
    const mount = unit.route?.method === 'PAGE' ? undefined : (mounts.get(routerOf(unit)) ?? mounts.get(unit.file));
    return !mount || mount === unit || depth > DEEPEST_MOUNT
      ? ''
      : `${prefixOf(mount, depth + 1)}/${mount.route?.path}`;
  }
  return (route) => prefixOf(route);
}
