import type { Cause } from '../domain/case.ts';
import type { Image } from '../domain/image.ts';
import type { Attempt } from '../domain/run.ts';

const LARGEST_BYTES = 4 * 1024 * 1024;
const SIGNATURES = [
  ['image/png', [0x89, 0x50, 0x4e, 0x47]],
  ['image/jpeg', [0xff, 0xd8, 0xff]],
] as const;

/** The page as the attempt left it. The bytes decide the type, since a report may claim any. */
export async function screenshotOf({ attachments }: Attempt): Promise<Image | undefined> {
  const images = attachments.filter(({ contentType }) => contentType.startsWith('image/'));
  const bytes = await (images.find(({ name }) => name === 'screenshot') ?? images.at(-1))?.read();
  if (!bytes || bytes.length > LARGEST_BYTES) return undefined;
  const [contentType] = SIGNATURES.find(([, start]) => start.every((byte, index) => bytes[index] === byte)) ?? [];
  return contentType && { contentType, bytes };
}

/** By cause id: reads the screenshot of the diagnosed test, which the document has no room for. */
export type Screenshots = ReadonlyMap<string, () => Promise<Image | undefined>>;

export const screenshotsOf = (causes: readonly Cause[]): Screenshots =>
  new Map(causes.map(({ id, cases }) => [id, () => screenshotOf(cases[0].finding.attempt)]));
