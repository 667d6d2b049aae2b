// The model's replies as they are written. All of it goes to standard error, so that the result stays whole.

import stringWidth from 'string-width';
import type { ModelEvent } from '../../llm/consultant.ts';
import { oneLine } from '../../text/printable.ts';

const CLEAR_BELOW = '\r\u001b[J';
const [NO_WRAP, WRAP] = ['\u001b[?7l', '\u001b[?7h'];
const ROWS_OF_TEXT = 3;
const KEPT_OF_A_REPLY = 4_000;
const PROSE_FIELD = /"(?:summary|rootCause)"\s*:\s*"((?:[^"\\]|\\.)*)/g;

export const jsonLines = (event: ModelEvent): void => void process.stderr.write(`${JSON.stringify(event)}\n`);

/** The prose in JSON that is still being written. Before that begins, whatever the model thinks aloud. */
function proseIn(reply: string): string {
  const fields = [...reply.matchAll(PROSE_FIELD)].map(([, text = '']) =>
    text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code, char) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : /[nrt]/.test(char) ? ' ' : char,
    ),
  );
  return oneLine(fields.length > 0 ? fields.join(' ') : reply.replace(/<\/?think>|```\w*|\{.*/gs, ''), KEPT_OF_A_REPLY);
}

function wrapped(text: string, width: number): string[] {
  const rows = [''];
  let used = 0;
  for (const word of text.match(/[!-~]{1,30} ?|./gu) ?? []) {
    const size = stringWidth(word);
    used += size;
    if (used > width) {
      rows.push('');
      used = size;
    }
    rows[rows.length - 1] += word;
  }
  return rows;
}

/** A few rows for each cause that the model is on. They are wiped when it is done: the checked text is in the result. */
export function liveText(): (event: ModelEvent) => void {
  const active = new Map<string, { title: string; call: number; reply: string }>();
  return (event) => {
    const entry = active.get(event.cluster);
    if (event.type === 'start')
      active.set(event.cluster, { title: `${event.model}: ${event.title}`, call: 0, reply: '' });
    else if (event.type !== 'chunk') active.delete(event.cluster);
    else if (entry) {
      const reply = ((entry.call === event.call ? entry.reply : '') + event.text).slice(-KEPT_OF_A_REPLY);
      active.set(event.cluster, { ...entry, call: event.call, reply });
    }
    const width = Math.max(20, (process.stderr.columns || 80) - 3);
    const rows = [...active.values()]
      .flatMap(({ title, reply }) => [
        oneLine(title, width),
        ...wrapped(proseIn(reply), width)
          .slice(-ROWS_OF_TEXT)
          .map((row) => `  ${row}`),
      ])
      .slice(0, (process.stderr.rows || 24) - 1);
    // The cursor goes back to the first row, which only works while no row wraps.
    const back = rows.length > 1 ? `\u001b[${rows.length - 1}A` : '';
    process.stderr.write(`${CLEAR_BELOW}${NO_WRAP}${rows.join('\n')}${WRAP}${back}\r`);
  };
}
