// What GitHub withheld or refused, and what the action says of its own work. Names arrive quoted.
import { plural } from '../../text/text.ts';

export const MOST_NAMES = 10;

const listed = (names: readonly string[]): string =>
  `${names.slice(0, MOST_NAMES).join(', ')}${names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : ''}`;

export const github = {
  issueNotWritten: "The issue on the suite's health could not be written",
  mergedPullNotTold: 'The pull request that this push merged could not be told',
  refused: (setback: string, cause: string) => `${setback}: ${cause}.`,

  // What could not be done, for `refused`.
  checkNotWritten: 'The check run could not be written',
  commentNotWritten: 'The comment could not be written',
  artifactsNotListed: "The run's artifacts could not be listed",
  artifactNotDownloaded: (name: string) => `The artifact ${name} could not be downloaded`,
  rerunJobsUnknown: 'The jobs that this attempt ran again are unknown',
  pullRequestNotFound: 'The pull request could not be found',
  filesNotListed: "The pull request's files could not be listed",
  pushStartUnknown: 'The start of the push is unknown',
  changeNotRead: 'The change could not be read, so no suspects are named',
  commitsNotRead: "Commits could not be read, so a suspect's commit may be wrong",
  sourcesNotRead: 'Source files could not be read from GitHub, so a suspect may be missed',
  sourcesFromCheckout: "Source files could not be read from GitHub, so the checkout's were used and lines may be off",
  historyNotRead: 'History could not be read',
  baseCommitsNotRead: "The base's commits could not be read, so history clears no failure",
  correctionsNotRead: 'Corrections could not be read',

  // Why, for `refused`. Each cause is followed by its remedy.
  rateLimited: "GitHub's rate limit is used up",
  runAfterReset: 'Run this job again when it has reset.',
  tokenRejected: 'GitHub did not accept the token',
  checkToken: 'Check the `github-token` input.',
  tokenLacks: (permission: string) => `the token lacks \`${permission}\``,
  addPermission: "Add it to the job's `permissions`.",
  forkTokenLacks: (permission: string) => `a fork's token lacks \`${permission}\``,
  useWorkflowRun: 'Run Faultline from a `workflow_run` workflow instead.',
  requestFailed: (error: string) => `the request to GitHub failed with ${error}`,
  answered: (status: number, answer: string) => `GitHub answered ${status}, ${answer}`,
  runAgain: 'Run this job again.',
  checkAccess: 'Check that it exists and that the token may reach it.',
  ownBug: 'Faultline has a bug',
  reportWithStack: 'Please report it with the stack trace in the log.',

  // Why there is no triage, or no report from an artifact.
  stoppedOnBug: 'Faultline stopped on a bug of its own.',
  reportWithLog: "Please report it with the step's log.",
  configUnreadable: (path: string, code: string) => `The input \`config\` is ${path}, which cannot be read (${code}).`,
  checkOutConfig: 'Give the path of a file in the workspace, and check it out before this step.',
  noArtifacts: 'The run has no artifacts, so no test report.',
  noReportInArtifacts: (names: readonly string[]) =>
    `No test report was found in the run's artifacts: ${listed(names)}.`,
  uploadFirst:
    'Upload `playwright-report/` as an artifact before this step, also when tests fail, or set ' +
    '`report-path` to where the report is.',
  nameTheArtifact: 'If one of these holds it, name that one in `artifact`.',
  noArtifactMatches: (pattern: string, names: readonly string[]) =>
    `The input \`artifact\` is ${pattern}, which matches none of the run's artifacts: ${listed(names)}.`,
  correctArtifactName: 'Correct the name, and check that the upload comes before this step.',
  artifactExpired: (name: string) => `The artifact ${name} has expired.`,
  runTestsAgain: 'Run the tests again.',
  artifactOutdated: (name: string) =>
    `The artifact ${name} is from an earlier attempt, and no newer report replaces it.`,
  seeJobLog: "The job's log has the cause.",
  runAgainOrGrant:
    'Run the tests again or, if their job was not re-run, grant `actions: read` so that this can be seen.',
  noArtifactsOnEnterprise: "On GitHub Enterprise Server, a run's artifacts cannot be read while it runs.",
  setReportPath: 'Set `report-path` to where the report is.',

  // What the triage had to do without.
  artifactsNotSearched: (names: readonly string[]) =>
    `Not searched for reports: ${listed(names)}. Set \`artifact\` to choose what is read.`,
  noPullRequest: 'No pull request belongs to the triggering run, so there is no change to compare and no comment.',
  someCommitsListed: (count: number, total: number) =>
    `GitHub lists ${count} of the change's ${total} commits, so a suspect's commit may be wrong.`,
  tooManyCommits: "The change has too many commits to read them all, so a lesser suspect's commit may be wrong.",
  someFilesListed: (count: number) =>
    `GitHub lists only the first ${count} changed files, so a cause in any later one is missed. ` +
    '`faultline analyze` on a clone sees them all.',
  missingFromArchive: (count: number) =>
    `${plural(count, 'source file')} could not be read from GitHub's archive of the repository, so a ` +
    'suspect may be missed. Check out the tested commit before this step.',

  // In the comment, the check run and the job summary.
  movedOn: 'The pull request has moved on since this run, so its comment was left alone.',
  otherJobHasFindings: 'Another job has findings for this commit, which this result does not clear.',
  resultOfJob: (job: string) => `This is the result of the job ${job}.`,
  jobReportsToo: (job: string) => `The job ${job} reports too.`,
  furtherJobs: (count: number) => `Further jobs with findings, in their own summaries: ${count}.`,
};
