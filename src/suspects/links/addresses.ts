// The join of the addresses that a failure asked for with those that a hunk removes and adds.
import { factsOf } from '../../domain/failure.ts';
import { say } from '../../messages/message.ts';
import { isPath } from '../../reach/reach.ts';
import { memoizeWeakly, surplus } from '../../text/collections.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { pathOf } from '../../text/urls.ts';
import type { Line } from '../edit-kind.ts';
import { type Edit, isApp, lineWith } from '../edits.ts';
import type { Matcher } from '../inquiry.ts';

/** A pattern such as `/.*checkout/` asks for the end of an address. */
const AFTER_ANYTHING = /^\/\.\*(?:\\\/)?([\w\\/-]+?)(?:\.\*|\$)?\/\w?$/;
const ROUTE_FILE = /(?:^|\/)(?:pages|app|routes)(\/.+?)(?:\/(?:index|\+?page|route|\+server))?\.\w+$/;

const segmentsOf = (path: string) => pathOf(path.replace(/^\*+/, '')).split('/').filter(Boolean);

const patternOf = (path: string) =>
  `/${segmentsOf(path)
    .filter((segment) => !segment.startsWith('('))
    .map((segment) => (/^[:<{*[$]/.test(segment) ? '*' : segment))
    .join('/')}`;

const pathsOn = (lines: readonly Line[]) =>
  lines.flatMap(({ text }) =>
    stringsOf(text).filter((path) => isPath(path) || (/\bpath\b/.test(text) && /^[\w:/-]+$/.test(path))),
  );

/** Where routes are files, a file that moves or goes takes its address with it. */
const pathsMovedBy = memoizeWeakly(({ removed, added, hunk: { file, previousPath, status } }: Edit) => {
  const [old, now] = [status === 'removed' ? file : previousPath, previousPath && file].map(
    (path) => ROUTE_FILE.exec(path ?? '')?.slice(1) ?? [],
  );
  const [had, has] = [
    [...(old ?? []), ...pathsOn(removed)].map(patternOf),
    [...(now ?? []), ...pathsOn(added)].map(patternOf),
  ];
  return { lost: surplus(had, has), gained: surplus(has, had), isFile: Boolean(old?.length) };
});

/** The pattern may lack a prefix, as a mounted route does, or be one. */
function fits(pattern: string, path: string, isPrefix = false): boolean {
  const [parts, actual] = [segmentsOf(pattern), segmentsOf(path)];
  const offset = isPrefix ? 0 : actual.length - parts.length;
  return (
    parts.some((part) => part !== '*') &&
    parts.every(
      (part, index) => actual[offset + index] !== undefined && (part === '*' || part === actual[offset + index]),
    )
  );
}

/** An address that the test or the page asks for was taken away, or one that is refused was added. */
export const movedAddress: Matcher = ({ finding, edits, testSteps, graph, mayShow }) => {
  const { symptom, capture } = finding;
  const refused = factsOf(finding, 'request').filter(({ status }) => status >= 400 && status < 500);
  const notFound = refused.filter(({ status }) => status === 404 || status === 405).map(({ url }) => pathOf(url));
  const routesOf = (path: string) =>
    graph.serving(undefined, pathOf(path)).filter(({ route }) => fits(route?.path ?? '', path));
  const visited = testSteps.steps.map(({ text }) => text).filter(isPath);
  const expected = symptom.expected
    .map((value) => (symptom.matcher === 'toHaveURL' ? value.replace(AFTER_ANYTHING, '/$1') : value))
    .map((value) => value.replace(/^\/(\\\/.*?)\$?\/\w?$/, '$1').replaceAll('\\', ''))
    .filter(isPath);
  // An app that routes in the browser answers an unknown address like any other.
  const unserved = [...visited, capture.trace?.url ?? '/'].filter((path) => routesOf(path).length === 0);
  const asked = [...notFound, ...expected, ...unserved];

  return (edit) => {
    if (!isApp(edit)) return undefined;
    const { lost, gained, isFile } = pathsMovedBy(edit);
    const declares =
      isFile ||
      edit.units.some(
        ({ route, start }) =>
          route &&
          edit.hunk.start <= start + 1 &&
          gained.some((path) => fits(route.path, path) || fits(path, route.path)),
      ) ||
      (edit.added.length === 0 && /route|\.(get|post|put|patch|delete)\(/.test(edit.before));
    const isPrefix = edit.units.some(({ route }) => route?.method === 'MOUNT');
    const isAmong = (paths: readonly string[], pattern: string) => paths.some((path) => fits(pattern, path, isPrefix));
    const from = lost.find((pattern) => isAmong(declares ? asked : expected, pattern));
    if (!from) {
      const sent = gained.find((pattern) => !declares && refused.some(({ url }) => fits(pattern, url)));
      if (!sent) return undefined;
      const isDead = notFound.some((path) => fits(sent, path) && graph.serving(undefined, path).length === 0);
      const line = lineWith(edit, segmentsOf(sent).findLast((part) => part !== '*') ?? '');
      const direct = isDead && !edits.some((other) => pathsMovedBy(other).lost.includes(sent));
      return { kind: 'text-added', direct, reason: say.suspects.asksForRefused(quote(sent)), line };
    }

    const to = gained[lost.indexOf(from)];
    // A page object often builds the address from a part that its caller passes.
    const built = asked.filter((path) => visited.some((pattern) => fits(pattern, path)));
    const isOwn = isAmong([...visited, ...expected, ...built], from);
    const asker = isOwn ? 'test' : 'page';
    const heirs = to ? routesOf(to) : [];
    // A link that leaves its page behind is misdirected or broken, not moved.
    const kept = !declares && routesOf(from).some((route) => !heirs.includes(route));
    const isBroken =
      to && (notFound.some((path) => fits(to, path) && !fits(from, path)) || (kept && heirs.length === 0));
    const onlyMoved = edits.some((other) => isApp(other) && pathsMovedBy(other).gained.includes(from));
    const isSeen = isAmong(notFound, from) || (to !== undefined && isAmong(symptom.received, to));
    return {
      kind: 'route-removed',
      direct: isSeen || (!onlyMoved && !finding.outage && (declares ? !isFile : mayShow(edit))),
      reason: to
        ? say.suspects.movesRoute(asker, quote(from), quote(to))
        : say.suspects.removesRoute(asker, quote(from)),
      // When the app itself still asks for the old address, the move is unfinished rather than the test stale.
      replaced: isOwn && !isBroken ? { from, to, kept } : undefined,
    };
  };
};
