// Finds the JSON in a model's text.

const MOST_OBJECTS_TRIED = 40;
const END_OF_THINKING = /<\/(?:think|thinking|thought|reasoning)>/gi;
const START_OF_THINKING = /^\s*<(?:think|thinking|thought|reasoning)>/i;
const STRING_OR_LAST_COMMA = /"(?:[^"\\]|\\.)*"|,(?=\s*[}\]])/gs;
const ESCAPE_OR_CONTROL = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})?|[\n\r\t]/g;

/** Just past the brace that closes the one at `start`. */
function endOfObject(text: string, start: number): number | undefined {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === '\\') at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === '{') depth++;
    else if (!inString && char === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Mends the slips of a model that is not held to a format: a raw line break or backslash in a string, a last comma. */
const mended = (json: string): string =>
  json.replace(STRING_OR_LAST_COMMA, (found) =>
    found === ','
      ? ''
      : found.replace(ESCAPE_OR_CONTROL, (part) => (part.length > 1 ? part : JSON.stringify(part).slice(1, -1))),
  );

type Found = Readonly<{ object: unknown; start: number; end: number }>;

export function objectsIn(text: string): Found[] {
  const objects: Found[] = [];
  const opening = /\{\s*"/g;
  for (let tried = 0, found = opening.exec(text); found && tried < MOST_OBJECTS_TRIED; found = opening.exec(text)) {
    tried++;
    const end = endOfObject(text, found.index);
    const object = end && parseJson(mended(text.slice(found.index, end)));
    if (!end || !object) continue;
    objects.push({ object, start: found.index, end });
    opening.lastIndex = end;
  }
  return objects;
}

/** A chat template may have opened the tag itself, so that only its end is in the reply. Inside JSON a tag is prose. */
export function withoutThinking(reply: string): string {
  const objects = objectsIn(reply);
  const tag = [...reply.matchAll(END_OF_THINKING)].findLast(
    ({ index }) => !objects.some(({ start, end }) => start < index && index < end),
  );
  const answer = tag ? reply.slice(tag.index + tag[0].length) : reply;
  return START_OF_THINKING.test(answer) ? '' : answer;
}
