import type { CauseJson } from '../document/schema.ts';
import { withoutBlankLines } from '../text/printable.ts';
import { command } from './markdown-cause.ts';
import { testLine } from './markdown-details.ts';
import { blocks, bullets, excerpt, prose } from './markup.ts';
import type { Phrasebook } from './phrasebook.ts';
import { sentences } from './wording.ts';

const MOST_ERROR_LINES = 12;

const nameOf = ({ tests: [test], title }: CauseJson, say: Phrasebook): string =>
  test ? testLine(test, say) : prose(title, 240);

/** With triage turned off: each failure as the report has it. */
export function untriagedResults(
  failures: readonly CauseJson[],
  { sections, lines }: Readonly<{ sections: number; lines: number }>,
  say: Phrasebook,
): string {
  const unlisted = failures.length - sections - lines;
  return blocks(
    ...failures.slice(0, sections).map((failure) => {
      const message = withoutBlankLines(failure.error.message);
      return blocks(
        `#### ${nameOf(failure, say)}`,
        message && excerpt('text', message, MOST_ERROR_LINES),
        command(failure.rerun),
      );
    }),
    bullets(failures.slice(sections, sections + lines).map((failure) => nameOf(failure, say))),
    unlisted > 0 && sentences(say.andMoreSentence(unlisted), say.run.documentHasAll),
  );
}
