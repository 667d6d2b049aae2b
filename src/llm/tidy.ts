// A model that is not held to the format says the right things in a shape of its own. This changes only the shape.

type Fields = Readonly<Record<string, unknown>>;

const PLACE = /^(.+?):(\d+)/;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Takes `root_cause` for `rootcause`, and failing that a longer name, as `rankedSuspects` for `suspects`. */
function fieldOf(value: unknown, ...names: string[]): unknown {
  const fields = Object.entries(isFields(value) ? value : {}).map(([key, field]) => ({
    key: key.toLowerCase().replace(/[^a-z]/g, ''),
    field,
  }));
  const named = fields.find(({ key }) => names.includes(key));
  return (named ?? fields.find(({ key }) => names.some((name) => key.endsWith(name))))?.field;
}

/** The entry itself if it is a text, or else its field of such a name. */
const textOf = (entry: unknown, ...names: string[]): string | undefined =>
  [entry, fieldOf(entry, ...names)].find((value) => typeof value === 'string');

const entriesOf = (value: unknown): unknown[] => [value ?? []].flat();

/** Less the meaning that the prompt gives it in brackets. */
const wordOf = (value: unknown) => textOf(value)?.split('(')[0]?.trim().toLowerCase().replace(/[ _]/g, '-');

function numberOf(value: unknown): unknown {
  const [, digits, percent] = /^\s*(\d*\.?\d+)\s*(%)?\s*$/.exec(textOf(value) ?? '') ?? [];
  return digits ? Number(digits) / (percent ? 100 : 1) : value;
}

function suspectOf(entry: unknown) {
  const place = textOf(entry, 'file', 'path', 'hunk');
  const [, file = place, lineInPlace] = PLACE.exec(place ?? '') ?? [];
  const lines = JSON.stringify(fieldOf(entry, 'line', 'lines', 'linenumber') ?? '');
  return { file, line: Number(/\d+/.exec(lines)?.[0] ?? lineInPlace ?? 0), reason: fieldOf(entry, 'reason') };
}

function diffOf(entry: unknown) {
  const diff = textOf(entry, 'diff', 'patch');
  return { file: fieldOf(entry, 'file', 'path') ?? /^\+\+\+ (\S+)/m.exec(diff ?? '')?.[1], diff };
}

export function tidied(object: unknown): Fields {
  const wrapped = Object.values(isFields(object) ? object : {});
  const reply = [object, ...wrapped].find((one) => fieldOf(one, 'summary') !== undefined) ?? object;
  return {
    summary: fieldOf(reply, 'summary'),
    rootCause: fieldOf(reply, 'rootcause'),
    suggestions: entriesOf(fieldOf(reply, 'suggestions')).map((entry) =>
      textOf(entry, 'description', 'text', 'suggestion', 'action'),
    ),
    category: wordOf(fieldOf(reply, 'category')),
    verdict: wordOf(fieldOf(reply, 'verdict')),
    confidence: numberOf(fieldOf(reply, 'confidence')),
    suspects: entriesOf(fieldOf(reply, 'suspects')).map(suspectOf),
    codeDiffs: entriesOf(fieldOf(reply, 'diffs')).map(diffOf),
    docLinks: entriesOf(fieldOf(reply, 'links')).map((entry) => textOf(entry, 'url', 'link')),
  };
}
