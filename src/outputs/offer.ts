import type { CauseJson } from '../document/schema.ts';
import type { Language } from '../messages/language.ts';
import type { LineEdit } from '../stale-tests/line-edits.ts';
import { blocks, fence, prose } from './markup.ts';
import { phrasebookOf } from './phrasebook.ts';
import { sentences } from './wording.ts';

/** Of any version, so that an upgrade does not offer a fix again. */
const MARKER = /^<!-- faultline-fix:v\d+ pull=(\d+) edits=([\w,]+) /;

/** The ids of the edits that a review or pull request offers to this pull request. */
export function offeredIn(body: string, pull: number): string[] {
  const [, number, ids = ''] = MARKER.exec(body) ?? [];
  return Number(number) === pull ? ids.split(',') : [];
}

export const suggestionOf = ({ after }: LineEdit): string => fence('suggestion', [after.replace(/\r$/, '')]);

export function offerText({ title, fix }: CauseJson, edits: readonly LineEdit[], pull: number, language: Language) {
  const { fix: say, offer } = phrasebookOf({ language });
  const marker = `<!-- faultline-fix:v1 pull=${pull} edits=${[...new Set(edits.map(({ id }) => id))].join()} -->`;
  const body = (advice: string) =>
    blocks(marker, prose(title), sentences(`**${say.intro}**`, fix?.verified ? say.verified : say.unverified), advice);
  return { title: offer.title(pull), review: body(offer.review), pullRequest: body(offer.pullRequest(pull)) };
}
