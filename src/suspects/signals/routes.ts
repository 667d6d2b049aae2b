import type { Hunk } from '../../domain/change.ts';
import { factsOf } from '../../domain/failure.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { isPath } from '../../reach/reach.ts';
import { memoizeWeakly } from '../../text/collections.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { pathOf } from '../../text/urls.ts';
import { lineWhere } from '../edits.ts';
import { isApp, type Signal } from '../inquiry.ts';
import { surplus } from '../tokens.ts';

/** A pattern such as `/.*checkout/` asks for the end of an address. */
const AFTER_ANYTHING = /^\/\.\*(?:\\\/)?([\w\\/-]+?)(?:\.\*|\$)?\/\w?$/;

const segmentsOf = (path: string) => pathOf(path.replace(/^\*+/, '')).split('/').filter(Boolean);

function pathsOn(lines: readonly string[]): string[] {
  const strings = lines.flatMap((line) =>
    stringsOf(line).filter((text) => isPath(text) || (/\bpath\b/.test(line) && /^[\w:/-]+$/.test(text))),
  );
  return strings.map(
    (text) =>
      `/${segmentsOf(text)
        .map((segment) => (/^[:<{*]/.test(segment) ? '*' : segment))
        .join('/')}`,
  );
}

const pathsMovedBy = memoizeWeakly(({ removed, added }: Hunk) => {
  const [had, has] = [pathsOn(removed), pathsOn(added)];
  return { lost: surplus(had, has), gained: surplus(has, had) };
});

/** The pattern may lack a prefix, as a mounted route does, or be one. */
function fits(pattern: string, path: string, isPrefix: boolean): boolean {
  const [parts, actual] = [segmentsOf(pattern), segmentsOf(path)];
  const offset = isPrefix ? 0 : actual.length - parts.length;
  return (
    parts.some((part) => part !== '*') &&
    parts.every(
      (part, index) => actual[offset + index] !== undefined && (part === '*' || part === actual[offset + index]),
    )
  );
}

/** An address that the test or the page asks for was taken away, or one that leads nowhere was added. */
export const movedRoutes: Signal = ({ finding, edits, testSteps, graph }) => {
  const { symptom, capture } = finding;
  const notFound = factsOf(finding, 'request')
    .filter(({ status }) => status === 404 || status === 405)
    .map(({ url }) => pathOf(url));
  const visited = testSteps.steps.map(({ text }) => text).filter(isPath);
  const unserved = [...visited, capture.trace?.url ?? '/'].filter((path) =>
    graph
      .serving(undefined, pathOf(path), /\/api\//.test(path) ? undefined : 'page')
      .every(
        (unit) =>
          segmentsOf(unit.route?.path ?? '').length < Math.min(2, segmentsOf(path).length) &&
          !fits(unit.route?.path ?? '', path, false),
      ),
  );
  const expected = symptom.expected
    .map((value) => (/toHaveURL/.test(symptom.headline) ? value.replace(AFTER_ANYTHING, '/$1') : value))
    .map((value) => value.replace(/^\/(\\\/.*?)\$?\/\w?$/, '$1').replaceAll('\\', ''))
    .filter(isPath);
  const asked = [...notFound, ...expected, ...unserved];

  const routesOf = (path: string) =>
    graph.serving(undefined, path, 'page').filter(({ route }) => fits(route?.path ?? '', path, false));
  const leadsNowhere = (from: string, to: string) =>
    notFound.some((path) => fits(to, path, false) && !fits(from, path, false));

  return edits.filter(isApp).flatMap((edit): Link[] => {
    const { lost, gained } = pathsMovedBy(edit.hunk);
    const declares =
      edit.units.some(({ route }) => route) ||
      (edit.hunk.added.length === 0 && /route|\.(get|post|put|patch|delete)\(/.test(edit.before));
    const isPrefix = edit.units.some(({ route }) => route?.method === 'MOUNT');
    const from = lost.find((pattern) => (declares ? asked : expected).some((path) => fits(pattern, path, isPrefix)));
    if (from) {
      const to = gained[lost.indexOf(from)];
      // A page object often builds the address from a part that its caller passes.
      const built = asked.filter((path) => visited.some((pattern) => fits(pattern, path, false)));
      const isOwn = [...visited, ...expected, ...built].some((path) => fits(from, path, isPrefix));
      const asker = isOwn ? 'test' : 'page';
      const reason = to
        ? say.suspects.movesRoute(asker, quote(from), quote(to))
        : say.suspects.removesRoute(asker, quote(from));
      const heirs = to ? routesOf(to) : [];
      // A link that leaves its page behind is misdirected or broken, not moved.
      const kept = !declares && routesOf(from).some((route) => !heirs.includes(route));
      const isBroken = to && (leadsNowhere(from, to) || (kept && heirs.length === 0));
      // When the app itself still asks for the old address, the move is unfinished rather than the test stale.
      return [
        {
          hunk: edit.hunk,
          kind: 'route-removed',
          strength: declares ? 3.6 : 2.6,
          reason,
          replaced: isOwn && !isBroken ? { from, to, kept } : undefined,
        },
      ];
    }
    const dead = declares
      ? undefined
      : gained.find((pattern) =>
          notFound.some((path) => fits(pattern, path, false) && graph.serving(undefined, path).length === 0),
        );
    if (!dead) return [];
    const line = lineWhere(edit, (text) => text.includes(segmentsOf(dead).findLast((part) => part !== '*') ?? ''));
    return [
      {
        hunk: edit.hunk,
        kind: 'text-added',
        strength: 3,
        reason: say.suspects.asksForMissingRoute(quote(dead)),
        line,
      },
    ];
  });
};
