import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { NO_DETAILS } from '../../domain/run-details.ts';
import { commitUrl, fileUrl } from '../../outputs/github-urls.ts';
import type { ReportData } from '../../outputs/html.ts';
import { placeOf, type Span } from '../../outputs/wording.ts';
import { Link } from '../parts/text.tsx';
import { shortSha } from '../wording.ts';

/** What a cause's card knows of the run around it. */
export const Setting = createContext<Pick<ReportData, 'context' | 'fixUrls' | 'details'>>({
  context: {},
  fixUrls: {},
  details: NO_DETAILS,
});

export function CommitLink({ sha }: { sha: string }) {
  const { repositoryUrl } = useContext(Setting).context;
  return (
    <Link url={commitUrl(repositoryUrl, sha)}>
      <span class="mono">{shortSha(sha)}</span>
    </Link>
  );
}

export function FileLink(span: Span) {
  const { repositoryUrl, headSha } = useContext(Setting).context;
  return (
    <Link url={fileUrl(repositoryUrl, headSha, span)}>
      <span class="mono">{placeOf(span)}</span>
    </Link>
  );
}
