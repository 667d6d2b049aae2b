import type { CauseJson } from '../document/schema.ts';
import type { Language } from '../messages/language.ts';
import { blocks, fence, prose } from './markup.ts';
import { phrasebookOf } from './phrasebook.ts';
import { sentences } from './wording.ts';
import type { LineEdit } from '../stale-tests/line-edits.ts';

/** Of any version, so that an upgrade does not offer a fix again. */
const MARKER = /^<!-- faultline-fix:v\d+ pull=(\d+) edits=([\w,]+) /;

const WORDS = {
  en: {
    title: (pull: number) => `Update the stale tests of #${pull}`,
    review: 'Commit the suggestions to take it. If the change was a mistake, fix the app instead.',
    pullRequest: (pull: number) =>
      `Merge this to add it to #${pull}. If the change was a mistake, close this and fix the app. It is not offered again.`,
  },
  zh: {
    title: (pull: number) => `更新 #${pull} 中过时的测试`,
    review: '提交这些建议即可采用。如果改动有误，请修复应用。',
    pullRequest: (pull: number) =>
      `合并后即可将它加入 #${pull}。如果改动有误，请关闭此拉取请求并修复应用。它不会再次提出。`,
  },
} satisfies Record<Language, unknown>;

/** The ids of the edits that a review or pull request offers to this pull request. */
export function offeredIn(body: string, pull: number): string[] {
  const [, number, ids = ''] = MARKER.exec(body) ?? [];
  return Number(number) === pull ? ids.split(',') : [];
}

export const suggestionOf = ({ after }: LineEdit): string => fence('suggestion', [after.replace(/\r$/, '')]);

export function offerText({ title, fix }: CauseJson, edits: readonly LineEdit[], pull: number, language: Language) {
  const [{ fix: say }, words] = [phrasebookOf({ language }), WORDS[language]];
  const marker = `<!-- faultline-fix:v1 pull=${pull} edits=${[...new Set(edits.map(({ id }) => id))].join()} -->`;
  const body = (advice: string) =>
    blocks(marker, prose(title), sentences(`**${say.intro}**`, fix?.verified ? say.verified : say.unverified), advice);
  return { title: words.title(pull), review: body(words.review), pullRequest: body(words.pullRequest(pull)) };
}
