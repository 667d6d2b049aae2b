import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { megabytes, NoReportError, type ReportFile } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import { readRun } from '../../reports/read-run.ts';
import { quote } from '../../text/text.ts';
import { findReports } from '../files/find-reports.ts';
import { failedFile } from '../files/report-files.ts';
import { type Attempts, FIRST_ATTEMPT, outdatedAmong, type Upload, uploadsOf } from './artifact-attempts.ts';
import type { Artifact, ArtifactStore } from './artifacts.ts';
import {
  guessReportArtifacts,
  isNamedBy,
  isOurs,
  likeliestFirst,
  looksLikeReport,
  newestPerName,
  oldestFirst,
} from './choose-artifacts.ts';
import { type GitHubError, onGitHubError } from './github-error.ts';

const PARALLEL_DOWNLOADS = 4;

export type ReportArtifact = Readonly<{ id: number; files: readonly ReportFile[] }>;
type Download = Upload & ReportArtifact;
type Options = Readonly<{
  /** Names or globs. With none, reports are sought in every artifact. */
  patterns?: readonly string[];
  attempts?: Attempts;
  tempFolder: string;
  note(note: Message): void;
  log(line: string): void;
}>;

/** The reports in a run's artifacts, oldest first. */
export async function reportsInArtifacts(store: ArtifactStore, options: Options): Promise<ReportArtifact[]> {
  const { patterns = [], attempts = FIRST_ATTEMPT, note } = options;
  const listed = await store.list().catch(onGitHubError(cannotList));
  const theirs = listed.filter((artifact) => !isOurs(artifact));
  const artifacts = newestPerName(uploadsOf(theirs, attempts));
  if (artifacts.length === 0) throw new UserError(say.github.noArtifacts, say.github.uploadFirst);
  const download = (chosen: readonly Upload[]) => downloadAll(store, chosen, options);
  const found = await (patterns.length > 0 ? download(named(artifacts, patterns)) : search(artifacts, download, note));
  return reportsOfJobs(found, attempts);
}

/** Marks each file with its job. An outdated artifact becomes a gap in the run. */
export async function reportsOfJobs(found: readonly Download[], attempts: Attempts): Promise<ReportArtifact[]> {
  // Traces and logs are often uploaded only on failure, so a re-run that passes owes none.
  const withReports: Download[] = [];
  if (attempts.latest > 1) for (const artifact of found) if (await holdsReport(artifact)) withReports.push(artifact);
  const outdated = new Set(outdatedAmong(withReports, attempts));
  return oldestFirst(found).map((artifact) => {
    const { id, jobName, attempt } = artifact;
    const name = fileNameOf(artifact);
    const files = outdated.has(artifact) ? lost(name, fromEarlierAttempt(name, attempts)) : artifact.files;
    const withJob = (file: ReportFile) => ({ ...file, job: { path: jobName + file.name.slice(name.length), attempt } });
    return { id, files: files.map(withJob) };
  });
}

const fromEarlierAttempt = (name: string, { jobs }: Attempts): UserError =>
  new UserError(
    say.github.artifactOutdated(quote(name)),
    jobs.length > 0 ? say.github.seeJobLog : say.github.runAgainOrGrant,
  );

function named(artifacts: readonly Upload[], patterns: readonly string[]): Upload[] {
  const unmatched = patterns.find((pattern) => !artifacts.some((artifact) => isNamedBy(pattern, artifact)));
  if (unmatched !== undefined) {
    throw new UserError(
      say.github.noArtifactMatches(quote(unmatched), namesOf(artifacts)),
      say.github.correctArtifactName,
    );
  }
  return artifacts.filter((artifact) => patterns.some((pattern) => isNamedBy(pattern, artifact)));
}

async function search(
  artifacts: readonly Upload[],
  download: (chosen: readonly Upload[]) => Promise<Download[]>,
  note: (note: Message) => void,
): Promise<Download[]> {
  // An expired report is a gap in the run. Any other expired artifact is nothing to us.
  const { first, second } = guessReportArtifacts(artifacts.filter((one) => !one.expired || looksLikeReport(one)));
  const tried = (await download(first)).map(asGuess);
  const kept: Download[] = [];
  for (const artifact of tried) if (looksLikeReport(artifact) || (await holdsReport(artifact))) kept.push(artifact);

  if (second.length > 0 && !(await anyHoldsReport(kept))) {
    for (const artifact of (await download(second)).map(asGuess)) {
      tried.push(artifact);
      if (await holdsReport(artifact)) kept.push(artifact);
    }
  }
  const skipped = artifacts.filter(({ id }) => !tried.some((artifact) => artifact.id === id));
  if (kept.length > 0) {
    if (skipped.length > 0) note(say.github.artifactsNotSearched(namesOf(likeliestFirst(skipped))));
    return kept;
  }
  throw new UserError(
    say.github.noReportInArtifacts(namesOf(artifacts)),
    sentences(say.github.uploadFirst, skipped.length > 0 && say.github.nameTheArtifact),
  );
}

/** An artifact that was uploaded as one bare file counts as named by the user, but nobody named a guess. */
const asGuess = (artifact: Download): Download => ({
  ...artifact,
  files: artifact.files.map((file) => (file.origin === 'named' ? { ...file, origin: 'found' } : file)),
});

/** A broken report counts, or a run could turn green by losing one. */
const holdsReport = ({ files }: Download): Promise<boolean> =>
  readRun(files).then(
    () => true,
    (error) => {
      if (!(error instanceof UserError)) throw error;
      return !(error instanceof NoReportError);
    },
  );

async function anyHoldsReport(artifacts: readonly Download[]): Promise<boolean> {
  for (const artifact of artifacts.toSorted((a, b) => a.size - b.size)) if (await holdsReport(artifact)) return true;
  return false;
}

async function downloadAll(store: ArtifactStore, artifacts: readonly Upload[], options: Options) {
  const queue = artifacts.values();
  const downloads: Download[] = [];
  const work = async () => {
    for (const artifact of queue) downloads.push({ ...artifact, files: await filesOf(store, artifact, options) });
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
  return downloads;
}

/** The file takes the artifact's name, so that messages about it make sense. */
const fileNameOf = ({ name }: Artifact): string => name.replace(/[^\p{L}\p{N} ().,+=_-]|^\./gu, '_').slice(0, 80);

const lost = (name: string, error: UserError): ReportFile[] => [
  failedFile({ name, source: name, origin: 'named' }, error),
];

/** One that cannot be fetched becomes a gap in the run, and the other shards are still triaged. */
async function filesOf(store: ArtifactStore, artifact: Artifact, { tempFolder, log }: Options): Promise<ReportFile[]> {
  const name = fileNameOf(artifact);
  if (artifact.expired)
    return lost(name, new UserError(say.github.artifactExpired(quote(name)), say.github.runTestsAgain));

  const folder = join(tempFolder, 'artifacts', String(artifact.id));
  mkdirSync(folder, { recursive: true });
  log(`Downloading ${quote(name)} (${megabytes(artifact.size)}).`);
  return store.download(artifact, join(folder, name)).then(
    () => findReports([name], { cwd: folder }),
    onGitHubError((error) =>
      lost(name, error.toUserError(say.github.artifactNotDownloaded(quote(name)), 'actions: read')),
    ),
  );
}

function cannotList(error: GitHubError): never {
  throw error.toUserError(say.github.artifactsNotListed, 'actions: read');
}

const namesOf = (artifacts: readonly Artifact[]): string[] => artifacts.map(({ name }) => quote(name));
