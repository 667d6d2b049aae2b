// What the MCP tools take and return: the contract between the server and its App. docs/mcp.md describes it.
import type { CauseJson, Suspect, TriageDocument } from '../document/schema.ts';
import type { Item, Snapshot } from '../document/snapshot.ts';
import type { Tone } from './wording.ts';

export const COLLECTIONS = ['failures', 'assertions', 'file-errors', 'clusters'] as const;
export const STATUSES = ['failed', 'flaky', 'passed', 'skipped'] as const;
export const FIELDS = ['diagnostics', 'path', 'title'] as const;
export const COLUMNS = ['title', 'status', 'verdict', 'file', 'project', 'message'] as const;
export const GROUPINGS = ['none', 'file', 'project', 'cause'] as const;

export const TOOL_LIMITS = {
  result: 24_000,
  detail: 8_000,
  usualPage: 25,
  page: 50,
  searchText: 200,
  references: 128,
  view: 8_000,
  groups: 8,
} as const;

export type Collection = (typeof COLLECTIONS)[number];
export type Status = (typeof STATUSES)[number];
export type Field = (typeof FIELDS)[number];
export type Column = (typeof COLUMNS)[number];
export type Grouping = (typeof GROUPINGS)[number];

export type ListQuery = Readonly<{
  collection: Collection;
  text?: string;
  status?: Status;
  failureIds?: readonly string[];
  clusterId?: string;
  groupBy?: Grouping;
  offset: number;
  limit: number;
}>;

export type DetailQuery = Readonly<{ itemId: string; field: Field; offset: number }>;

/** `shortened` names the fields that `detail` has more of. */
type Shortened = Readonly<{ shortened?: readonly ('title' | 'path')[] }>;

export type ItemRow = Pick<Item, 'id' | 'kind' | 'status' | 'title' | 'file' | 'line' | 'clusterId' | 'message'> &
  Readonly<{ suite?: string; project?: string }> &
  Shortened;

export type Ruling = Pick<CauseJson, 'verdict' | 'fromChange' | 'decidedBy' | 'confidence' | 'onBase'>;

export type ClusterRow = Pick<CauseJson, 'id' | 'title' | 'category'> &
  Ruling &
  Readonly<{
    kind: 'cluster';
    tests: number;
    summary: string;
    suspect?: Pick<Suspect, 'commit' | 'file' | 'lines' | 'grade'>;
    /** Of an undecided cause: where to look first. Not an accusation. */
    lead?: Pick<Suspect, 'commit' | 'file' | 'lines' | 'grade'>;
  }> &
  Shortened;

export type Row = ItemRow | ClusterRow;

/** The verdicts of the clusters that some rows belong to, by cluster id. */
export type Causes = Readonly<Record<string, Readonly<{ title: string; verdict: string; tone: Tone }>>>;

export type Page = Readonly<{
  collection: Collection;
  /** How many match. */
  total: number;
  offset: number;
  nextOffset: number | null;
  /** The size limit left room for fewer rows than were asked for. */
  truncated: boolean;
  items: readonly Row[];
  causes: Causes;
}>;

export type Detail = DetailQuery &
  Readonly<{ text: string; totalCharacters: number; nextOffset: number | null; truncated: boolean }>;

export type Summary = Readonly<{
  source: Snapshot['source'];
  runner: string;
  status: TriageDocument['run']['status'];
  headline: Readonly<{ tone: Tone; text: string }>;
  computed: TriageDocument['totals'] & Readonly<{ clusters: number }>;
  reported: Snapshot['reported'];
  unknown: Readonly<Record<'exitCode' | 'completeness' | 'commit', string>>;
  change?: TriageDocument['change'];
  gaps: readonly string[];
  notes: readonly string[];
  truncated: boolean;
}>;

export type FailureList = Readonly<{
  type: 'failure-list';
  columns: readonly Column[];
  groupBy: Grouping;
  filter: Pick<ListQuery, 'text' | 'status'>;
}>;

export type Hypothesis = Readonly<{ title: string; rationale?: string; failureIds: readonly string[] }>;

export type Section =
  | Readonly<{ type: 'summary' | 'status-counts' }>
  | FailureList
  | Readonly<{ type: 'evidence'; failureIds: readonly string[] }>
  | Readonly<{ type: 'hypotheses'; author: 'model'; groups: readonly Hypothesis[] }>;

export type View = Readonly<{ sections: readonly Section[] }>;

export type Shown = Readonly<{
  reportId: string;
  summary: Summary;
  view: View;
  viewDigest: string;
  viewSource: 'model' | 'fixed';
  viewFallbackReason?: string;
  /** The first page of the view's failure list. */
  failures: Page;
  /** The first page of the failures that the view refers to. */
  cited?: Page;
  truncated: boolean;
}>;
