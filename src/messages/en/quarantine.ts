export const quarantine = {
  matchesNothing: (test: string, file: string) =>
    `The quarantine entry for ${test} matches no test of this run. Check its title, file and project in ${file}, or remove it.`,
  forkUnchecked: 'No quarantine entry counts, since it could not be checked that this fork leaves them alone.',
};
