import type { ReportFile } from '../domain/report-file.ts';
import { UserError } from '../domain/user-error.ts';
import { type Fields, fieldsOf } from './fields.ts';
import { parsePart } from './json.ts';

const PLACEHOLDER = '\0list';
const END_OF_ITEM = '\n    }';
const COMMA = 0x2c;

/** The file is not laid out as expected, or is no valid JSON in UTF-8. */
export class NotSplittable extends Error {}

// A byte-order mark is kept, since one between two items is damage.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function parsed(file: ReportFile, bytes: Uint8Array): unknown {
  try {
    return parsePart(file, bytes, decoder);
  } catch (error) {
    throw error instanceof UserError ? error : new NotSplittable();
  }
}

function* itemsIn(file: ReportFile, list: Buffer): Generator<unknown> {
  for (let start = 0; ; ) {
    const end = list.indexOf(END_OF_ITEM, start);
    const comma = end + END_OF_ITEM.length;
    if (end < 0 || list[comma] !== COMMA) return yield parsed(file, list.subarray(start));
    yield parsed(file, list.subarray(start, comma));
    start = comma + 1;
  }
}

/**
 * A JSON object that is indented by two spaces, with one of its lists parsed an item at a time. Neither the whole text
 * nor the whole tree is ever in memory, which also spares the garbage collector. The indentation only suggests where to
 * cut: a wrong cut leaves a part that does not parse. Throws NotSplittable, also while the items are read.
 */
export function splitAtList(
  file: ReportFile,
  content: Uint8Array,
  key: string,
  nextKey: string,
): { fields: Fields; items: Iterable<unknown> } {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const opening = `\n  "${key}": [`;
  const start = bytes.indexOf(opening) + opening.length;
  const end = bytes.lastIndexOf(`\n  ],\n  "${nextKey}":`);
  if (start < opening.length || end < start) throw new NotSplittable();
  const standIn = Buffer.from(JSON.stringify(PLACEHOLDER));
  const fields = fieldsOf(parsed(file, Buffer.concat([bytes.subarray(0, start), standIn, bytes.subarray(end)])));
  const list = fields[key];
  if (!Array.isArray(list) || list.length !== 1 || list[0] !== PLACEHOLDER) throw new NotSplittable();
  return { fields, items: itemsIn(file, bytes.subarray(start, end)) };
}
