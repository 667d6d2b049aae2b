import type { Cluster } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Source } from '../source/load.ts';
import type { TriageInputs } from './triage.ts';

/** A finished cluster, with the cause behind it for the stages that add to it. */
export type Subject = Readonly<{ cause: Cause; cluster: Cluster }>;

/** What those stages work with. */
export type Workbench = Omit<TriageInputs, 'reports'> & Readonly<{ change?: Change; source?: Source }>;
