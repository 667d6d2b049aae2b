import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Uploads HTML to this run without a zip, so that its link opens in the browser, and returns the artifact's id.
 * Rejects with the errors of `@actions/artifact`.
 */
export async function uploadPage(name: string, html: string, tempFolder: string): Promise<number | undefined> {
  const service = (await import('@actions/artifact')).default;
  const upload = async (fileName: string) => {
    const file = join(tempFolder, fileName);
    writeFileSync(file, html);
    return (await service.uploadArtifact(fileName, [file], tempFolder, { skipArchive: true })).id;
  };
  return upload(`${name}.html`).catch((error: Error) => {
    // Another job of a matrix has the name, and its summary links to its own page.
    if (!error.message.includes('(409)')) throw error;
    return upload(`${name}-${randomUUID().slice(0, 8)}.html`);
  });
}
