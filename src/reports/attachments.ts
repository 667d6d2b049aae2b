import type { ReportFile } from '../domain/report-file.ts';
import type { Attachment } from '../domain/run.ts';
import { fieldsOf, pathOf, textOf } from './fields.ts';

const MAX_PATH_PARTS = 12;

/** From a report's `{name, contentType, path?, body?}`. */
export function attachmentOf(file: ReportFile, value: unknown, bodyEncoding: 'base64' | 'utf8'): Attachment {
  const { name, contentType, path, body } = fieldsOf(value);
  return {
    name: textOf(name),
    contentType: textOf(contentType),
    ...(path !== undefined && { path: pathOf(path), report: file.name }),
    read: async () => (typeof body === 'string' ? Buffer.from(body, bodyEncoding) : readUploaded(file, pathOf(path))),
  };
}

/** The path is the runner's, and the upload kept an unknown part of its end. So every ending is tried, longest first. */
async function readUploaded(file: ReportFile, path: string): Promise<Uint8Array | undefined> {
  const all = path.split('/');
  const parts = all
    .slice(all.lastIndexOf('..') + 1)
    .filter((part) => part !== '' && part !== '.')
    .slice(-MAX_PATH_PARTS);
  // The file name alone would not do: every test has a trace.zip.
  const shortest = all.length === 1 ? 1 : 2;
  for (let count = parts.length; count >= shortest; count--) {
    const bytes = await file.beside(parts.slice(-count).join('/'));
    if (bytes) return bytes;
  }
  return undefined;
}
