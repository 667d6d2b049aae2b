// Hunks are lines of the source at head. A stack's frames must be too, before the two are compared.
import type { Case } from '../domain/case.ts';
import type { Finding } from '../domain/failure.ts';
import type { Repository } from '../domain/repository.ts';
import { BUILD_OUTPUT } from '../domain/roles.ts';
import type { Place } from '../domain/run.ts';
import type { SourceMaps } from '../domain/source-map.ts';
import type { Source } from '../source/load.ts';

const thrownAt = ({ facts }: Finding) => facts.flatMap((fact) => ('frames' in fact ? fact.frames : []));

/** `move` gives a frame's new place, or none to drop it. */
const withFrames = (cases: readonly Case[], move: (frame: Place) => Place | undefined): Case[] =>
  cases.map(({ finding, ...rest }) => {
    const moved = (frames: readonly Place[]) => frames.flatMap((frame) => move(frame) ?? []);
    const facts = finding.facts.map((fact) => ('frames' in fact ? { ...fact, frames: moved(fact.frames) } : fact));
    return {
      ...rest,
      finding: { ...finding, facts, symptom: { ...finding.symptom, frames: moved(finding.symptom.frames) } },
    };
  });

/** Playwright maps the test's own stack. Those of the page and the server may lie in what a build wrote. */
export async function inSource(cases: readonly Case[], maps: SourceMaps | undefined, { fileFor }: Source) {
  const thrown = new Set(cases.flatMap(({ finding }) => thrownAt(finding)));
  const places = await maps?.([...thrown]);
  return withFrames(cases, (frame) => {
    if (places?.has(frame)) return places.get(frame);
    // `dist/app.js` has the name of `src/app.js`, but not its lines.
    const folder = thrown.has(frame) ? BUILD_OUTPUT.exec(frame.file)?.[0] : undefined;
    const namesake = folder && fileFor(frame.file);
    return namesake && !`/${namesake}`.includes(folder) && !`/${frame.file}`.endsWith(`/${namesake}`)
      ? { file: frame.file, line: 0 }
      : frame;
  });
}

/** A pull request's run tests a merge with the base, whose lines may differ from head's. */
export async function atHeadLines(cases: readonly Case[], repository: Repository, { fileFor }: Source) {
  const frames = cases.flatMap(({ finding }) => [...finding.symptom.frames, ...thrownAt(finding)]);
  const maps = await repository.headLines?.([...new Set(frames.flatMap(({ file }) => fileFor(file) ?? []))]);
  if (!maps?.size) return cases;
  return withFrames(cases, ({ file, line }) => ({ file, line: maps.get(fileFor(file) ?? '')?.(line) ?? line }));
}
