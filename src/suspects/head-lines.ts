import type { Finding } from '../domain/failure.ts';
import type { Repository } from '../domain/ports.ts';
import type { Place } from '../domain/run.ts';
import type { Found } from '../evidence/gather.ts';
import type { Source } from '../source/load.ts';

const framesOf = ({ symptom, facts }: Finding) => [
  ...symptom.frames,
  ...facts.flatMap((fact) => ('frames' in fact ? fact.frames : [])),
];

/** A pull request's run tests a merge with the base. Hunks and annotations are at head, so stack frames must be too. */
export async function atHeadLines(
  found: readonly Found[],
  repository: Repository,
  { fileFor }: Source,
): Promise<readonly Found[]> {
  const files = new Set(found.flatMap(({ finding }) => framesOf(finding).flatMap(({ file }) => fileFor(file) ?? [])));
  const maps = await repository.headLines?.([...files]);
  if (!maps?.size) return found;
  const moved = (frames: readonly Place[]) =>
    frames.map(({ file, line }) => ({ file, line: maps.get(fileFor(file) ?? '')?.(line) ?? line }));
  return found.map(({ finding, ...rest }) => ({
    ...rest,
    finding: {
      ...finding,
      symptom: { ...finding.symptom, frames: moved(finding.symptom.frames) },
      facts: finding.facts.map((fact) => ('frames' in fact ? { ...fact, frames: moved(fact.frames) } : fact)),
    },
  }));
}
