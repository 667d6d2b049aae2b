// Why a stale test has no patch, or what its patch leaves undone.
export const staleTests = {
  notTried: (obstacle: string) => `The patch could not be tried: ${obstacle}.`,
  /** `stop` is a whole sentence. */
  notTriedAfterStop: (stop: string) => `The patch could not be tried: ${stop}`,
  withdrawn: (title: string, error: string) =>
    `A patch for the rename was tried and withdrawn: ${title} still fails there, at ${error}.`,
  getsFurther: (title: string, error: string) => `With the patch ${title} gets further, and then fails at ${error}.`,
  wouldShowSecret: (file: string) => `No patch is given, since it would show a password or key that stands in ${file}.`,
  failed: (reason: string) => `No patches for stale tests could be drafted: ${reason}.`,
};
