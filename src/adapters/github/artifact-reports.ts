import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findReports } from '../files/find-reports.ts';
import { failedFile } from '../files/report-files.ts';
import type { Artifact, ArtifactStore } from './artifacts.ts';
import { type GitHubError, onGitHubError } from './github-error.ts';
import { megabytes, noReportIn, type ReportFile } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { readRun } from '../../reports/read-run.ts';
import { quote } from '../../text/text.ts';
import { type Attempts, FIRST_ATTEMPT, outdatedAmong, type Upload, uploadsOf } from './artifact-attempts.ts';
import {
  guessReportArtifacts,
  isNamedBy,
  isOurs,
  likeliestFirst,
  looksLikeReport,
  newestPerName,
  oldestFirst,
} from './choose-artifacts.ts';
import { log } from '../../action/log.ts';

const PARALLEL_DOWNLOADS = 4;
const MAX_NAMES_SHOWN = 10;
const UPLOAD_FIRST =
  'Upload `playwright-report/` as an artifact before this step, also when tests fail, or set ' +
  '`report-path` to where the report is.';

export type ReportArtifact = Readonly<{ id: number; files: readonly ReportFile[] }>;
type Download = Upload & ReportArtifact;
type Options = Readonly<{ attempts?: Attempts; note?(sentence: string): void }>;

/** The reports in a run's artifacts, oldest first: in those that `patterns` name or, with none, wherever they are. */
export async function reportsInArtifacts(
  store: ArtifactStore,
  patterns: readonly string[],
  tempFolder: string,
  { attempts = FIRST_ATTEMPT, note = log.info }: Options = {},
): Promise<ReportArtifact[]> {
  const listed = await store.list().catch(onGitHubError(cannotList));
  const theirs = listed.filter((artifact) => !isOurs(artifact));
  const artifacts = newestPerName(uploadsOf(theirs, attempts));
  if (artifacts.length === 0) throw new UserError('The run has no artifacts, so no test report.', UPLOAD_FIRST);
  const download = (chosen: readonly Upload[]) => downloadAll(store, chosen, tempFolder);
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
    `The artifact ${quote(name)} is from an earlier attempt, and no newer report replaces it.`,
    jobs.length > 0
      ? "The job's log has the cause."
      : 'Run the tests again or, if their job was not re-run, grant `actions: read` so that this can be seen.',
  );

function named(artifacts: readonly Upload[], patterns: readonly string[]): Upload[] {
  const unmatched = patterns.find((pattern) => !artifacts.some((artifact) => isNamedBy(pattern, artifact)));
  if (unmatched !== undefined) {
    throw new UserError(
      `The input \`artifact\` is ${quote(unmatched)}, which matches none of the run's artifacts: ${namesOf(artifacts)}.`,
      'Correct the name, and check that the upload comes before this step.',
    );
  }
  return artifacts.filter((artifact) => patterns.some((pattern) => isNamedBy(pattern, artifact)));
}

async function search(
  artifacts: readonly Upload[],
  download: (chosen: readonly Upload[]) => Promise<Download[]>,
  note: (sentence: string) => void,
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
    if (skipped.length > 0)
      note(`Not searched for reports: ${namesOf(likeliestFirst(skipped))}. Set \`artifact\` to choose what is read.`);
    return kept;
  }
  throw new UserError(
    `No test report was found in the run's artifacts: ${namesOf(artifacts)}.`,
    `${UPLOAD_FIRST}${skipped.length > 0 ? ' If one of these holds it, name that one in `artifact`.' : ''}`,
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
      return error.problem !== noReportIn(files[0]?.source ?? '').problem;
    },
  );

async function anyHoldsReport(artifacts: readonly Download[]): Promise<boolean> {
  for (const artifact of artifacts.toSorted((a, b) => a.size - b.size)) if (await holdsReport(artifact)) return true;
  return false;
}

async function downloadAll(store: ArtifactStore, artifacts: readonly Upload[], tempFolder: string) {
  const queue = artifacts.values();
  const downloads: Download[] = [];
  const work = async () => {
    for (const artifact of queue) downloads.push({ ...artifact, files: await filesOf(store, artifact, tempFolder) });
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
async function filesOf(store: ArtifactStore, artifact: Artifact, tempFolder: string): Promise<ReportFile[]> {
  const name = fileNameOf(artifact);
  if (artifact.expired)
    return lost(name, new UserError(`The artifact ${quote(name)} has expired.`, 'Run the tests again.'));

  const folder = join(tempFolder, 'artifacts', String(artifact.id));
  mkdirSync(folder, { recursive: true });
  log.info(`Downloading ${quote(name)} (${megabytes(artifact.size)}).`);
  return store.download(artifact, join(folder, name)).then(
    () => findReports([name], { cwd: folder }),
    onGitHubError((error) =>
      lost(name, error.toUserError(`The artifact ${quote(name)} could not be downloaded`, 'actions: read')),
    ),
  );
}

function cannotList(error: GitHubError): never {
  throw error.toUserError("The run's artifacts could not be listed", 'actions: read');
}

function namesOf(artifacts: readonly Artifact[]): string {
  const names = artifacts.slice(0, MAX_NAMES_SHOWN).map(({ name }) => quote(name));
  const more = artifacts.length - names.length;
  return `${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
