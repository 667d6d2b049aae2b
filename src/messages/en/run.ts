// The test command that Faultline runs itself, and the commands that it works out for experiments.

export const run = {
  failedUnreported: (code: number) => `The test command exited with code ${code}, and wrote no test report.`,
  exitUnexplained: (code: number) => `The test command exited with code ${code}, which no test's result explains.`,
  restSkipped: 'The test command goes on after Playwright, and the failure may have kept that part from running.',
  passedUnreported: 'The test command passed, but wrote no test report.',
  nameTheReport:
    'If it runs Playwright in a container, or another test runner, name its report: in `report-path`, or before `--`.',
  experimentsFollow: (minutes: number) =>
    `This is from reading alone. Faultline now runs the failed tests again, for up to ${minutes} min, and then updates this comment.`,

  chosenCommand: (command: string) => `Experiments run ${command}. Set \`test-command\` to change that.`,
  chosenBuild: (command: string, output: string) =>
    `Each run first builds with ${command}, which ${output} needs. Set \`setup-command\` to change that.`,
  commandUnknown:
    'No experiments were run: the command that runs Playwright could not be worked out. Set `test-command`.',
  buildUnknown: (output: string) =>
    `No experiments were run: ${output} needs a build from an earlier step, and no \`build\` script makes it. Set \`setup-command\`.`,
};
