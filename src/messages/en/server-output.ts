// The output of the app's servers and of its build.

export const serverOutput = {
  logged: (error: string) => `The server logged ${error}.`,
  crashed: (error: string) => `The server crashed with ${error}.`,
  buildFailed: (error: string) => `The build failed with ${error}.`,
  perhapsUnrelated: (error: string) => `The server logged ${error}, but nothing shows that this test caused it.`,
  crashTitle: (error: string) => `the server crashes with ${error}`,
  buildTitle: (error: string) => `the build fails with ${error}`,

  noReport: (log: string, isBuild: boolean) =>
    `There is no test report, and ${log} ${isBuild ? 'shows that the build failed' : 'ends in an error'}.`,
  stepFailed: (step: string) => `The step ${step} failed earlier.`,
  passItsOutput: 'If that step is a build, save its output to a file and set `server-log` to have it triaged.',
  unreadable: (log: string, code: string) => `The server log ${log} cannot be read (${code}). Check its path.`,
  jobLogUnread: "The failed job's log, with the output of its servers, was not read",
};
