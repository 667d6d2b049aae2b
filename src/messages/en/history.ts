// What history lacks, and what it decides. Branches, paths and people arrive quoted.

const noHistory = (branch: string, hasExpired: boolean): string =>
  `${branch} has no history${hasExpired ? ': its records have expired' : ' yet'}`;

export const history = {
  noRunNearBase:
    "No recorded run is of the change's base or of a commit shortly before it, so history clears no failure. " +
    'Bring the branch up to date, and let the base branch run.',
  judgedByEarlierRun: (base: string, earlier: string) =>
    `The base, \`${base}\`, has no recorded result yet, so what already fails is judged by the earlier \`${earlier}\`.`,
  reportStandsIn: (branch: string, hasExpired: boolean) =>
    `${noHistory(branch, hasExpired)}, so the report of its latest run stands in.`,
  baseUnknown: (branch: string, hasExpired: boolean) =>
    `${noHistory(branch, hasExpired)}, so what already fails there is unknown. Run this workflow on \`push\` to it too.`,
  noBaseRun: 'The history has no run of the base branch yet. Record one with `--history` and no `--base`.',
  recordedAsBase: (branch: string, usual: string) =>
    `With no \`--base\`, this run of ${branch} was recorded as the base branch's. If that is ${usual}, pass \`--base\` on other branches.`,
  uncommittedEdits:
    'The checkout has uncommitted edits, so history records this run under no commit, and it will clear no failure.',
  folderUnreadable: (folder: string, code: string) =>
    `--history ${folder} cannot be read (${code}). Name a folder that you can read.`,

  // `record` is one of these two.
  recordOfRun: (run: number) => `The history record of run ${run}`,
  recordInFile: (path: string) => `The history record ${path}`,
  recordDamaged: (record: string) => `${record} is damaged, so it was not used.`,
  recordNewer: (record: string, version: number, known: number) =>
    `${record} has version ${version}, and this release reads version ${known}, so it was not used.`,
  upgrade: 'Upgrade Faultline.',
  deleteRecord: 'Delete it.',
  recordWillBeSkipped: 'Later runs will do without it.',

  corrected: (author: string, verdict: string) => `${author} set the verdict to \`${verdict}\`.`,
  correctionNamesNoVerdict: (command: string, verdicts: readonly string[]) =>
    `The correction ${command} names no verdict. Use one of: ${verdicts.join(', ')}.`,
  neighboursAgree: (verdict: string) =>
    `The five most similar past failures all turned out to be \`${verdict}\`, and nothing ties this one to the change.`,
};
