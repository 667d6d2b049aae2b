// Addresses in the repository on GitHub. There is none where the repository or the commit is not known.
import { endsOf, type Span } from './wording.ts';

export const percentEncode = (character: string): string =>
  Array.from(
    new TextEncoder().encode(character),
    (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
  ).join('');

const urlPath = (path: string): string => path.replace(/[^\w./-]/gu, percentEncode);

export const commitUrl = (repositoryUrl: string | undefined, sha: string): string | undefined =>
  repositoryUrl && `${repositoryUrl}/commit/${urlPath(sha)}`;

export function fileUrl(repositoryUrl: string | undefined, sha: string | undefined, span: Span): string | undefined {
  const [{ file }, ends] = [span, endsOf(span)];
  // Without `plain`, GitHub renders a Markdown file and ignores the line.
  const query = /\.mdx?$/i.test(file) ? '?plain=1' : '';
  const anchor = ends.length > 0 ? `#L${ends.join('-L')}` : '';
  return repositoryUrl && sha && `${repositoryUrl}/blob/${urlPath(`${sha}/${file}`)}${query}${anchor}`;
}
