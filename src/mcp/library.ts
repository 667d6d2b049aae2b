import { version } from '../../package.json';
import { gunzip, gzip } from '../adapters/files/gzip.ts';
import { type Source, withSource } from '../adapters/files/rooted-source.ts';
import { damagedSnapshot, readSnapshot, snapshotPath, writeSnapshot } from '../adapters/files/snapshot-folder.ts';
import { openSnapshot, type Snapshot, sha256, snapshotText } from '../document/snapshot.ts';
import { LIMITS, megabytes } from '../domain/report-file.ts';
import type { Repository } from '../domain/repository.ts';
import { ToolError } from '../domain/tool-error.ts';
import { redact } from '../redaction/redact.ts';
import { printable } from '../text/printable.ts';
import { REPORT_ID_LENGTH } from './arguments.ts';
import { checkoutAt } from './checkout.ts';
import { takeInventory } from './inventory.ts';
import { Report } from './report.ts';

/** An item's id starts with some of its report's, so that one from another report is not taken for it. */
const ITEM_PREFIX_LENGTH = 4;

type Request = Readonly<{ relativePath: string; base?: string; baseline?: string }>;
type Inputs = Readonly<{ source: Source; baseline?: Source; repository?: Repository }>;

/** The source alone decides the id, unless it is to be compared with something. */
async function idOf({ source, baseline, repository }: Inputs): Promise<string> {
  const change = await repository?.change();
  const hash =
    change || baseline ? sha256([source.sha256, change?.base, change?.head, baseline?.sha256].join()) : source.sha256;
  return hash.slice(0, REPORT_ID_LENGTH);
}

function reportIn(bytes: Uint8Array, reportId: string): Report {
  const snapshot = openSnapshot(gunzip(bytes, LIMITS.reportBytes) ?? '', reportId);
  if (snapshot === 'damaged') throw damagedSnapshot(reportId, 'is damaged, or was edited');
  if (snapshot !== 'newer') return new Report(snapshot);
  throw new ToolError(
    'REPORT_UNAVAILABLE',
    `The snapshot "${snapshotPath(reportId)}" has a newer format than this release reads.`,
    'Upgrade Faultline.',
  );
}

/** A snapshot is never replaced, so one that would not open must not be stored. */
function packed(snapshot: Snapshot): Promise<Uint8Array> {
  const text = snapshotText(snapshot);
  if (Buffer.byteLength(text) <= LIMITS.reportBytes) return gzip(text);
  throw new ToolError(
    'SOURCE_TOO_LARGE',
    `The snapshot of "${snapshot.source.path}" would be over the limit of ${megabytes(LIMITS.reportBytes)}.`,
    'Import its shards one by one.',
  );
}

/** The snapshots under one root. */
export class Library {
  readonly #root: string;
  readonly #secrets: readonly string[];
  #last?: Readonly<{ bytes: Buffer; report: Report }>;

  constructor(root: string, secrets: readonly string[]) {
    this.#root = root;
    this.#secrets = secrets;
  }

  async open(reportId: string): Promise<Report> {
    const report = await this.#find(reportId);
    if (report) return report;
    throw new ToolError(
      'REPORT_UNAVAILABLE',
      `There is no snapshot "${reportId}" under the server's root.`,
      'Import the report with test_report_import, and use the reportId that it returns.',
    );
  }

  /** The file is read every time, but the same bytes are not checked and parsed twice in a row. */
  async #find(reportId: string): Promise<Report | undefined> {
    const bytes = /^[\da-f]+$/.test(reportId) && (await readSnapshot(this.#root, reportId));
    if (!bytes) return undefined;
    if (this.#last?.report.id !== reportId || !this.#last.bytes.equals(bytes))
      this.#last = { bytes, report: reportIn(bytes, reportId) };
    return this.#last.report;
  }

  async import({ relativePath, base, baseline }: Request): Promise<Readonly<{ report: Report; created: boolean }>> {
    const repository = await checkoutAt(this.#root, base);
    const { reportId, fresh } = await withSource(this.#root, relativePath, (source) =>
      baseline === undefined
        ? this.#prepare({ source, repository })
        : withSource(this.#root, baseline, (baseline) => this.#prepare({ source, baseline, repository })),
    );
    if (fresh) await writeSnapshot(this.#root, reportId, await packed(fresh));
    return { report: await this.open(reportId), created: fresh !== undefined };
  }

  async #prepare(inputs: Inputs): Promise<Readonly<{ reportId: string; fresh?: Snapshot }>> {
    const reportId = await idOf(inputs);
    if (await this.#find(reportId)) return { reportId };
    const { source, baseline, repository } = inputs;
    const { items, ...inventory } = await takeInventory(await source.files(), {
      baseline: await baseline?.files(),
      repository,
      secrets: this.#secrets,
    });
    const path = redact(printable(source.path), this.#secrets);
    const fresh = {
      reportId,
      faultlineVersion: version,
      source: { path, sha256: source.sha256, bytes: source.bytes },
      ...inventory,
      items: items.map((item, index) => ({ id: `${reportId.slice(0, ITEM_PREFIX_LENGTH)}-${index + 1}`, ...item })),
    };
    return { reportId, fresh };
  }
}
