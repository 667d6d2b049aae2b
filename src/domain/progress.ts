export interface Progress {
  /** Runs one named stage of the work. */
  stage<T>(title: string, work: () => Promise<T>): Promise<T>;
}

export const NO_PROGRESS: Progress = { stage: (_, work) => work() };
