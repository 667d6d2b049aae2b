import { createHash } from 'node:crypto';

const blobId = (bytes: Buffer) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** The text of the git blob with this id, if these bytes are it. Checkouts and archives may turn LF into CRLF. */
export function textOfBlob(bytes: Buffer | undefined, id: string): string | undefined {
  if (bytes === undefined) return undefined;
  if (blobId(bytes) === id) return bytes.toString();
  const text = bytes.toString().replaceAll('\r\n', '\n');
  return blobId(Buffer.from(text)) === id ? text : undefined;
}
