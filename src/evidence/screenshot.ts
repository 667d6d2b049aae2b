import type { Image } from '../domain/image.ts';
import type { Attachment, Attempt } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';

const LARGEST_BYTES = 4 * 1024 * 1024;
const SIGNATURES = [
  ['image/png', [0x89, 0x50, 0x4e, 0x47]],
  ['image/jpeg', [0xff, 0xd8, 0xff]],
] as const;
/** How Playwright names the pictures of a failed `toHaveScreenshot`. */
const COMPARED = /^(.*)-(expected|actual|diff|previous)\.\w+$/;

/** The bytes decide the type, since a report may claim any. */
export async function imageOf(attachment: Attachment | undefined): Promise<Image | undefined> {
  const bytes = await attachment?.read();
  if (!bytes || bytes.length > LARGEST_BYTES) return undefined;
  const [contentType] = SIGNATURES.find(([, start]) => start.every((byte, index) => bytes[index] === byte)) ?? [];
  return contentType && { contentType, bytes };
}

const imagesOf = ({ attachments }: Attempt) =>
  attachments.filter(({ contentType }) => contentType.startsWith('image/'));

const pageAmong = (images: readonly Attachment[]) => images.find(({ name }) => name === 'screenshot') ?? images.at(-1);

/** The page as the attempt left it. */
export const screenshotOf = (attempt: Attempt): Promise<Image | undefined> => imageOf(pageAmong(imagesOf(attempt)));

/** An attempt's pictures, not yet read. */
export function picturesOf(attempt: Attempt) {
  const byName = groupBy(imagesOf(attempt), ({ name }) => COMPARED.exec(name)?.[1]);
  const comparisons = [...byName].flatMap(([name, images]) => {
    const side = (wanted: string) => images.find((image) => COMPARED.exec(image.name)?.[2] === wanted);
    return name === undefined ? [] : { name, expected: side('expected'), actual: side('actual'), diff: side('diff') };
  });
  return { screenshot: pageAmong(byName.get(undefined) ?? []), comparisons };
}
