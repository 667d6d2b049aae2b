/** What is stored of a failure to know it again. Documents and records of earlier releases lack the two hashes. */
export type Signed = Readonly<{ signature: string; amountsHash?: string; titleHash?: string }>;

/** A failure of this run. `hasNamesake`: another of the run's tests has the same name once both are redacted. */
export type Sighted = Signed & Readonly<{ hasNamesake?: boolean }>;

/** For two tests whose redacted names are equal. With no hashes to compare, the name must be the only one of its kind. */
export const isSameTest = (past: Pick<Signed, 'titleHash'>, now: Sighted): boolean =>
  past.titleHash && now.titleHash ? past.titleHash === now.titleHash : !now.hasNamesake;

export const isSameFailure = (past: Signed, now: Sighted): boolean =>
  past.signature === now.signature &&
  (past.amountsHash === undefined || past.amountsHash === now.amountsHash) &&
  isSameTest(past, now);
