// A stale test's patch and a model's proposals.
import type { CauseJson } from '../document/schema.ts';
import { blocks, code, fence, fitsInFence, folded, link } from './markup.ts';
import { intactLines, MOST_PROPOSALS } from './patch.ts';
import type { Phrasebook } from './phrasebook.ts';
import { sentences } from './wording.ts';

const MOST_UNFOLDED_LINES = 30;

function patchBlock(diff: string, say: Phrasebook, maxBytes: number): string | undefined {
  const lines = fitsInFence(diff) ? intactLines(diff, maxBytes) : undefined;
  if (!lines) return undefined;
  const block = fence('diff', lines);
  return lines.length > MOST_UNFOLDED_LINES ? folded(say.fix.lines(lines.length), block) : block;
}

export function fixSection({ fix }: CauseJson, url: string | undefined, say: Phrasebook, maxBytes: number): string {
  if (!fix) return '';
  const block = patchBlock(fix.diff, say, maxBytes);
  return blocks(
    sentences(
      `**${say.fix.intro}**`,
      fix.verified ? say.fix.verified : say.fix.unverified,
      block ? say.fix.howToApply : say.fix.notShown(code('fix.diff')),
      url && `${link(say.fix.offered, url)}${say.stop}`,
    ),
    block,
  );
}

export function proposals({ diagnosis: { codeDiffs = [] } }: CauseJson, say: Phrasebook, maxBytes: number): string {
  return blocks(
    ...codeDiffs.slice(0, MOST_PROPOSALS).map(({ file, diff, verified }) => {
      const block = patchBlock(diff, say, maxBytes);
      const pointer = !block && say.fix.notShown(code('diagnosis.codeDiffs'));
      return blocks(sentences(`**${say.model.proposal(code(file), verified)}**`, pointer), block);
    }),
    codeDiffs.length > MOST_PROPOSALS && say.andMoreSentence(codeDiffs.length - MOST_PROPOSALS),
  );
}
