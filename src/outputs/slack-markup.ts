// The only ways in which text enters a Slack message. Each returns something that stays text, whatever it is given.

import { oneLine } from '../text/printable.ts';
import { piecesOf } from './markup.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const ZERO_WIDTH_SPACE = '\u200b';

const entities = (text: string): string => text.replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign);

/** Some servers link an address or ping a name even inside code. */
const inert = (text: string): string =>
  entities(text).replace(/(?<=@)|(?<=:)(?=\/\/)|(?<=www)(?=\.)/gi, ZERO_WIDTH_SPACE);

export const code = (text: string, limit = 200): string => `\`${inert(oneLine(text, limit).replaceAll('`', "'"))}\``;

/** Slack has no escape for its emphasis marks, so they are swapped for signs that look like them. */
const LOOKALIKES: Record<string, string> = { '*': '∗', _: 'ˍ', '~': '∼', '`': "'" };

export const prose = (text: string, limit: number): string =>
  piecesOf(text, limit)
    .map(({ text, isCode }) =>
      isCode ? code(text, limit) : inert(text).replace(/[*_~`]/g, (mark) => LOOKALIKES[mark] ?? mark),
    )
    .join('');

/** `label` is marked up already. */
export const link = (label: string, url: string | undefined): string =>
  url && url.length <= 500 && /^https?:\/\/[^\s<>|]+$/.test(url) ? `<${entities(url)}|${label}>` : label;

/** A member's or a group's id, or the user name that other servers take. Undefined for anything else. */
export function mentionOf(person: string): string | undefined {
  const name = /^<?@?([\w.-]{1,80})>?$/.exec(person)?.[1];
  if (!name || /^(channel|here|everyone|all)$/i.test(name)) return undefined;
  return /^S[A-Z\d]{8,}$/.test(name) ? `<!subteam^${name}>` : `<@${name}>`;
}
