// The standing results as one Markdown text and back, for the comment and the check run's summary.

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import * as z from 'zod';
import type { Language } from '../messages/language.ts';
import { type Message, say, word } from '../messages/message.ts';
import { blocks, prose } from '../outputs/markup.ts';
import { quote } from '../text/text.ts';
import { CONCLUSIONS, type JobResult, join, type Standing, shownOf } from './standing.ts';

/** At the very end, or before the comment's line of causes, where no text from a test can be. */
const STATE = /\n<!-- faultline-jobs:v1 ([\w-]+) -->(?:\s+<!-- faultline-state:[^\n]*)?$/;
const MOST_STATE_BYTES = 1_000_000;
const MOST_IN_FULL = 3;
const MOST_SHOWN = 20;
/** For the jobs that report later, which cannot render this one's text anew. */
const SPARE_BYTES = 5_000;

const stateSchema = z.object({
  commit: z.string(),
  replaced: z.array(z.string()),
  results: z.array(
    z.object({
      id: z.string(),
      run: z.int(),
      attempt: z.int(),
      push: z.boolean(),
      job: z.string(),
      source: z.string(),
      artifactFiles: z.int(),
      name: z.string(),
      conclusion: z.enum(CONCLUSIONS),
      title: z.string(),
      sample: z.array(z.string()),
      /** Where its text is: from and up to which line of the page, counted from 0. */
      lines: z.tuple([z.int(), z.int()]),
    }),
  ),
});

/** A page of another commit, of an earlier release, or a damaged one holds no result. */
export function readPage(page: string, commit: string): Standing {
  try {
    const packed = Buffer.from(STATE.exec(page.trimEnd())?.[1] ?? '', 'base64url');
    const state = stateSchema.parse(JSON.parse(`${inflateRawSync(packed, { maxOutputLength: MOST_STATE_BYTES })}`));
    if (state.commit !== commit) return join();
    const all = page.split(/\r?\n/);
    const results = state.results.map(({ lines, ...result }) => ({ ...result, text: all.slice(...lines).join('\n') }));
    return join({ results, replaced: state.replaced });
  } catch {
    return join();
  }
}

export type PageOptions = Readonly<{
  commit: string;
  maxBytes: number;
  /** This step's result, whose text can be made to fit. */
  own: Readonly<{ id: string; render(maxBytes: number): string }>;
  /** Follows the results, where a reader sees it. */
  footer?: string;
  language: Language;
}>;

const bytesOf = (text: string) => Buffer.byteLength(text);
const linesIn = (text: string) => text.split('\n').length;

/** The worst result leads, and the others follow, each under its job's name. */
function layOut(standing: Standing, shown: readonly JobResult[], options: PageOptions): string {
  const { commit, footer, language } = options;
  const written = (message: Message) => prose(word(message, language));
  const places = new Map<string, [number, number]>();
  let page = '';
  for (const [index, { id, name, title, text }] of shown.entries()) {
    if (index > 0) page = blocks(page, '---', `**${written(say.github.jobReportsToo(quote(name)))}**`);
    // A result without its text still says what it found.
    page = blocks(page, text || `### ${prose(title)}`);
    if (text) places.set(id, [linesIn(page) - linesIn(text), linesIn(page)]);
    if (index === 0 && standing.results.length > 1)
      page = blocks(page, `<sub>${written(say.github.resultOfJob(quote(name)))}</sub>`);
  }
  const left = shownOf(standing).length - shown.length;
  if (left > 0) page = blocks(page, '---', written(say.github.furtherJobs(left)));

  const results = standing.results.map(({ text: _, ...result }) => ({
    ...result,
    lines: places.get(result.id) ?? [0, 0],
  }));
  const state = deflateRawSync(JSON.stringify({ commit, results, replaced: standing.replaced }));
  return blocks(page, footer, `<!-- faultline-jobs:v1 ${state.toString('base64url')} -->`);
}

/** Those after the first `count` keep two paragraphs: the headline, and the counts with the links to the rest. */
const inFull = (count: number, results: readonly JobResult[]): JobResult[] =>
  results.map((one, index) => (index < count ? one : { ...one, text: one.text.split('\n\n', 2).join('\n\n') }));

/** In at most `maxBytes`. The least urgent results are shortened first, then left out; none is cut in the middle. */
export function writePage(standing: Standing, options: PageOptions): string {
  const { own, maxBytes } = options;
  let shown = shownOf(standing, own.id);
  const room = Math.max(maxBytes - bytesOf(layOut(standing, shown, options)) - SPARE_BYTES, maxBytes / 3);
  shown = shown.map((result) => (result.id === own.id ? { ...result, text: own.render(room).trimEnd() } : result));
  // The comment would otherwise be many screens long.
  shown = inFull(MOST_IN_FULL, shown).slice(0, MOST_SHOWN);

  const fits = () => bytesOf(layOut(standing, shown, options)) <= maxBytes;
  for (let full = MOST_IN_FULL - 1; full > 0 && !fits(); full--) shown = inFull(full, shown);
  while (shown.length > 1 && !fits()) shown.pop();
  return layOut(standing, fits() ? shown : inFull(0, shown), options);
}
