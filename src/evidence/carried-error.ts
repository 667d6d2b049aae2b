// An error that arrives as a success: in a 200, as GraphQL and JSON-RPC send it, or in a WebSocket's frame.
const LONGEST = 3_000;
const DEEPEST = 4;
const MOST_ENTRIES = 20;
/** Socket.IO puts its packet type and namespace before the JSON. */
const FRAMING = /^\d{1,12}(?:\/[\w/-]{0,100},\d{0,12})?(?=[[{])/;
const FAILED = /^(?:\w+[_:.-])?(?:errors?|fail|failed|failure|exception)$/i;

type Fields = Readonly<Record<string, unknown>>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

/** An error's message, then its place and stack where it has them. Nothing else, since that may be users' data. */
function textOf(error: unknown, depth = 0): string | undefined {
  if (isText(error)) return error;
  if (!isFields(error) || depth > DEEPEST) return undefined;
  if (Array.isArray(error)) return textOf(error[0], depth + 1);
  const { message, stack, extensions } = error;
  if (!isText(message)) {
    const inner = ['error', 'errors', 'err', 'payload', 'data', 'json', 'reason', 'detail'];
    return inner.map((name) => textOf(error[name], depth + 1)).find(Boolean);
  }
  const frames = [stack ?? fieldsOf(extensions).stacktrace].flat().filter(isText);
  return [message, ...frames].join('\n');
}

function errorIn(value: unknown, depth = 0): string | undefined {
  if (!isFields(value) || depth > 1) return undefined;
  if (Array.isArray(value)) {
    // An event by name, or a batch of answers.
    if (isText(value[0])) return FAILED.test(value[0]) ? textOf(value[1]) : undefined;
    return value
      .slice(0, MOST_ENTRIES)
      .map((entry) => ('id' in fieldsOf(entry) && !fieldsOf(entry).jsonrpc ? undefined : errorIn(entry, depth + 1)))
      .find(Boolean);
  }
  const saysSo =
    value.ok === false ||
    value.success === false ||
    [value.type, value.event, value.status].some((word) => isText(word) && FAILED.test(word));
  return saysSo ? textOf(value) : (textOf(value.errors) ?? textOf(value.error) ?? errorIn(value.payload, depth + 1));
}

export function carriedError(json: string): string | undefined {
  if (!/error|fail|exception|false/i.test(json)) return undefined;
  try {
    return errorIn(JSON.parse(json.replace(FRAMING, '')))?.slice(0, LONGEST);
  } catch {
    // No JSON, so it has no field that says so.
    return undefined;
  }
}
