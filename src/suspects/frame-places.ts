import type { Case } from '../domain/case.ts';
import type { Finding } from '../domain/failure.ts';
import type { Repository } from '../domain/repository.ts';
import type { Place } from '../domain/run.ts';
import type { Source } from '../source/load.ts';

const framesOf = ({ symptom, facts }: Finding) => [
  ...symptom.frames,
  ...facts.flatMap((fact) => ('frames' in fact ? fact.frames : [])),
];

/** A pull request's run tests a merge with the base. Hunks and annotations are at head, so stack frames must be too. */
export async function atHeadLines(
  cases: readonly Case[],
  repository: Repository,
  { fileFor }: Source,
): Promise<readonly Case[]> {
  const files = new Set(cases.flatMap(({ finding }) => framesOf(finding).flatMap(({ file }) => fileFor(file) ?? [])));
  const maps = await repository.headLines?.([...files]);
  if (!maps?.size) return cases;
  const moved = (frames: readonly Place[]) =>
    frames.map(({ file, line }) => ({ file, line: maps.get(fileFor(file) ?? '')?.(line) ?? line }));
  return cases.map(({ finding, ...rest }) => ({
    ...rest,
    finding: {
      ...finding,
      symptom: { ...finding.symptom, frames: moved(finding.symptom.frames) },
      facts: finding.facts.map((fact) => ('frames' in fact ? { ...fact, frames: moved(fact.frames) } : fact)),
    },
  }));
}
