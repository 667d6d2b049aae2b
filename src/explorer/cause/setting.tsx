import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ReportData } from '../../core/outputs/html.ts';
import { Link } from '../parts/text.tsx';
import { shortSha } from '../wording.ts';

/** What a cause's card knows of the run around it. */
export const Setting = createContext<Pick<ReportData, 'context' | 'fixUrls' | 'screenshots'>>({
  context: {},
  fixUrls: {},
  screenshots: {},
});

// `encodeURIComponent` would throw on half a surrogate pair, but the page's data has none.
const urlPath = (path: string) => path.split('/').map(encodeURIComponent).join('/');

export function CommitLink({ sha }: { sha: string }) {
  const { repositoryUrl } = useContext(Setting).context;
  return (
    <Link url={repositoryUrl && `${repositoryUrl}/commit/${urlPath(sha)}`}>
      <span class="mono">{shortSha(sha)}</span>
    </Link>
  );
}

export function FileLink({ file, lines = [] }: { file: string; lines?: readonly (number | undefined)[] }) {
  const { repositoryUrl, headSha } = useContext(Setting).context;
  const ends = [...new Set(lines)].filter(Boolean);
  // Without `plain`, GitHub renders a Markdown file and ignores the line.
  const query = /\.mdx?$/i.test(file) ? '?plain=1' : '';
  const anchor = ends.length > 0 ? `#L${ends.join('-L')}` : '';
  return (
    <Link url={repositoryUrl && headSha && `${repositoryUrl}/blob/${urlPath(`${headSha}/${file}`)}${query}${anchor}`}>
      <span class="mono">{ends.length > 0 ? `${file}:${ends.join('-')}` : file}</span>
    </Link>
  );
}
