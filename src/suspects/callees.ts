import type { CodeGraph } from '../domain/code.ts';
import { type Candidate, isDirect, riskOf } from '../domain/suspect.ts';
import type { Edit } from './edits.ts';
import { holdsLine } from './inquiry.ts';

const SHARE_OF_OTHER_HALF = 0.3;
/** Enough to come first when the logic moved into the new function and the caller only calls it. */
const LEAD = 1.02;
const LONGEST_BARE_CALL = 2;

function newCalleesOf(edit: Edit, others: readonly Edit[], graph: CodeGraph): Edit[] {
  const { file } = edit.hunk;
  const called = edit.units.flatMap((unit) =>
    graph.edgesFrom(unit).filter(({ line, kind }) => kind === 'uses' && holdsLine(edit, { file, line })),
  );
  const functions = called.map(({ to }) => to).filter(({ kind }) => kind === 'function');
  return others.filter(
    (other) =>
      other !== edit &&
      other.hunk.removed.length === 0 &&
      functions.some((unit) => holdsLine(other, { file: unit.file, line: unit.start })),
  );
}

/** A new function and the hunk that starts to call it are two halves of one edit, and each counts for the other. */
export function withNewCallees(candidates: ReadonlyMap<Edit, Candidate>, graph: CodeGraph): Candidate[] {
  const joined = new Map(candidates);
  const additions = [...candidates.keys()].filter(({ hunk }) => hunk.removed.length === 0);
  for (const [edit, caller] of candidates) {
    if (isDirect(caller)) continue;
    for (const other of newCalleesOf(edit, additions, graph)) {
      const callee = candidates.get(other) as Candidate;
      if (isDirect(callee)) continue;
      const score = Math.max(caller.score, callee.score) + SHARE_OF_OTHER_HALF * Math.min(caller.score, callee.score);
      const moved =
        caller.links[0].line === undefined &&
        edit.hunk.added.length <= LONGEST_BARE_CALL &&
        !edit.hunk.added.some((line) => /\bif\b| [-+*] /.test(line));
      const risk = Math.max(riskOf(caller), riskOf(callee));
      const withRisk = ([link, ...rest]: Candidate['links']): Candidate['links'] => [{ ...link, risk }, ...rest];
      joined.set(edit, {
        ...caller,
        links: withRisk(caller.links),
        score,
        anchor: callee.anchor,
        pair: callee.hunk.id,
      });
      joined.set(other, {
        ...callee,
        pair: callee.hunk.id,
        links:
          caller.links[0].kind === 'reach'
            ? withRisk(callee.links)
            : [{ ...caller.links[0], hunk: callee.hunk, line: undefined }],
        score: moved ? score * LEAD : score / LEAD,
      });
    }
  }
  return [...joined.values()];
}
