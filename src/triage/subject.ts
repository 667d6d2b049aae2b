import type { Cluster } from '../core/document/schema.ts';
import type { Cause } from '../core/model/case.ts';
import type { Change } from '../core/model/change.ts';
import type { Source } from './source.ts';
import type { TriageInputs } from './triage.ts';

/** A finished cluster, with the cause behind it for the stages that add to it. */
export type Subject = Readonly<{ cause: Cause; cluster: Cluster }>;

/** What those stages work with. */
export type Workbench = Omit<TriageInputs, 'reports'> & Readonly<{ change?: Change; source?: Source }>;
