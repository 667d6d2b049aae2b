import type { CauseJson, Suspect } from './schema.ts';

/** Where to look, best first: a cause's suspects or, while it is undecided, its leads. */
export const suspectsOrLeads = ({ suspects, leads }: CauseJson): Suspect[] => [...suspects, ...leads];
