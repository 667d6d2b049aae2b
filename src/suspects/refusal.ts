import type { CodeGraph, Unit } from '../domain/code.ts';
import { type Finding, factsOf, type RequestFact } from '../domain/failure.ts';
import { isPath } from '../reach/reach.ts';
import { closureOf } from '../reach/walk.ts';
import { stringsOf } from '../text/phrases.ts';
import { pathOf } from '../text/urls.ts';
import type { Edit } from './edits.ts';

/** How much more, or less, a hunk counts for where it lies relative to a failed request. */
const NEARNESS = {
  buildsRequest: 1.7,
  decidesRefusal: 1.5,
  behind: 1.35,
  beside: 0.8,
  afterSignIn: 0.6,
  tooLate: 0.4,
  outside: 0.4,
};

/** A changed line spells out the address, or would if the value that it fills in were not missing. */
function buildsPath({ hunk, units }: Edit, path: string): boolean {
  const patterns = units.some(({ route }) => route)
    ? []
    : hunk.added.flatMap(stringsOf).filter((text) => isPath(text) && /\w/.test(text));
  const bare = (text: string) => text.replace(/\/(\*|undefined|null|NaN|\d+|:\w+)(?=\/|$)|^\*|\/$/g, '');
  return patterns.some((pattern) => bare(path).endsWith(bare(pathOf(pattern))));
}

/** The line that wrote a refusal's message. What ran before it decided the refusal, and what follows it never ran. */
function refusingLine({ body, status }: RequestFact, behind: ReadonlySet<Unit>, graph: CodeGraph) {
  const texts = body?.startsWith('{')
    ? [...body.matchAll(/: ?"([^"]+)"/g)].map((match) => match[1] ?? '')
    : [body ?? ''];
  const places =
    status >= 400 && status < 500
      ? texts.flatMap((text) => graph.placesOf(text).filter(({ share }) => share === 1))
      : [];
  const [place, ...others] = places.filter((candidate) => behind.has(graph.unitAt(candidate) as Unit));
  const unit = place && others.length === 0 ? graph.unitAt(place) : undefined;
  if (!place || !unit) return undefined;
  const earlier = graph.edgesFrom(unit).filter(({ line, kind }) => line <= place.line && kind === 'uses');
  return {
    unit,
    line: place.line,
    deciding: closureOf(
      earlier.map(({ to }) => to),
      graph,
    ),
  };
}

/** A factor for hunks on the way of the failure's own request, and nothing for hunks that it says nothing about. */
export function nearnessToRefusal(finding: Finding, graph: CodeGraph): (edit: Edit) => number | undefined {
  const refused = factsOf(finding, 'request').filter(({ age, failure }) => age <= 1 && !failure);
  const handlers = refused.flatMap(({ method, url }) => graph.serving(method, pathOf(url)));
  const behind = closureOf(handlers, graph);
  const refusal = refused.map((request) => refusingLine(request, behind, graph)).find(Boolean);
  const isServersAlone =
    finding.outage !== undefined ||
    (handlers.length > 0 && refused.some(({ status, direct }) => status >= 500 || status === 0 || direct));
  // An address with a hole in it was wrong before the server saw it.
  const isMalformed = refused.some(({ url }) => /[/=](undefined|null|NaN|%5Bobject)/.test(url));
  const isLostSession = refused.some(({ status }) => status > 0 && status < 400);

  return (edit) => {
    const units = edit.users();
    if (refused.some(({ url, status }) => status >= 400 && status < 500 && buildsPath(edit, pathOf(url))))
      return NEARNESS.buildsRequest;
    if (
      refused.some(({ status, direct }) => !direct && status >= 400 && new RegExp(`== ?${status}\\b`).test(edit.after))
    )
      return NEARNESS.buildsRequest;
    if (!finding.outage && edit.brokenName() && refused.some(({ url }) => buildsPath(edit, pathOf(url))))
      return NEARNESS.behind;
    if (isMalformed) return units.some((unit) => behind.has(unit)) ? NEARNESS.tooLate : undefined;
    if (!units.some((unit) => behind.has(unit)))
      return isServersAlone ? NEARNESS.outside : isLostSession ? NEARNESS.afterSignIn : undefined;
    if (!refusal) return NEARNESS.behind;
    if (units.includes(refusal.unit))
      return edit.hunk.start <= refusal.line || !edit.units.includes(refusal.unit)
        ? NEARNESS.decidesRefusal
        : NEARNESS.tooLate;
    if (units.some((unit) => refusal.deciding.has(unit))) return NEARNESS.decidesRefusal;
    const calls = edit.units.flatMap((unit) =>
      graph.edgesFrom(unit).filter(({ to }) => closureOf([to], graph).has(refusal.unit)),
    );
    if (calls.length === 0) return NEARNESS.beside;
    return calls.some(({ line }) => line >= edit.hunk.start) ? NEARNESS.behind : NEARNESS.tooLate;
  };
}
