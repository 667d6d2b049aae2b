import type { Check } from '../outputs/check-run.ts';
import { type PageOptions, readPage, writePage } from './page.ts';
import type { SharedOutput } from './share.ts';
import { join, type Standing, saySame, shownOf } from './standing.ts';

/** GitHub documents 65,535 characters and enforces bytes. */
const MAX_SUMMARY_BYTES = 65_000;

export type StoredCheck = Readonly<{ id: number; title: string; summary: string }>;

/** The check runs of one name on one commit. */
export type Checks = Readonly<{
  /** Newest first. */
  list(): Promise<StoredCheck[]>;
  create(check: Check): Promise<void>;
  rewrite(check: StoredCheck, summary: string): Promise<void>;
}>;

/** GitHub goes by the newest check run of a name, so that one has the worst conclusion of all jobs. */
export class CheckOutput implements SharedOutput {
  readonly #checks: Checks;
  readonly #page: Omit<PageOptions, 'maxBytes'>;
  readonly #annotations: Check['annotations'];
  #newest?: StoredCheck;
  #written?: Standing;

  constructor(checks: Checks, page: Omit<PageOptions, 'maxBytes'>, annotations: Check['annotations']) {
    this.#checks = checks;
    this.#page = page;
    this.#annotations = annotations;
  }

  async read(): Promise<Standing> {
    const all = await this.#checks.list();
    [this.#newest] = all;
    return join(...all.map(({ summary }) => readPage(summary, this.#page.commit)));
  }

  async update(standing: Standing): Promise<boolean> {
    const [worst] = shownOf(standing, this.#page.own.id);
    if (!worst || (this.#written && saySame(this.#written, standing))) return false;
    const newest = this.#newest;
    const addsNothing = newest && saySame(readPage(newest.summary, this.#page.commit), standing);
    const summary = writePage(standing, { ...this.#page, maxBytes: MAX_SUMMARY_BYTES });
    // A new check run would hide the annotations of the one that has the findings.
    if (addsNothing && worst.conclusion !== 'success') await this.#checks.rewrite(newest, summary);
    else {
      const { title, conclusion } = worst;
      await this.#checks.create({ title, conclusion, summary, annotations: this.#annotations });
    }
    this.#written = standing;
    return true;
  }
}
