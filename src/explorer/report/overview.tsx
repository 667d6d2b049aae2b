import { firstHunk } from '../../outputs/hunks.ts';
import { reachOf, toneOf, verdictName } from '../../outputs/wording.ts';
import { Where } from '../cause/head.tsx';
import { Prose } from '../parts/text.tsx';
import { say } from '../wording.ts';
import type { Match } from './filter.ts';
import { hashOf, type View } from './view.ts';

const MOST_LINES = 200;

/** Every cause in a line that leads to its card. */
export const Overview = ({ matches, view }: { matches: readonly Match[]; view: View }) => (
  <nav class="overview" aria-label="Causes">
    {matches.slice(0, MOST_LINES).map(({ cluster }) => (
      <a href={hashOf({ ...view, page: '', cause: cluster.id })} data-tone={toneOf(cluster)}>
        <span class="badge">{verdictName(cluster, say)}</span>
        <span class="what">
          <Prose text={cluster.title} /> <span class="muted">· {reachOf(cluster, say)}</span>
        </span>
        <Where suspect={cluster.suspects[0]} lead={firstHunk(cluster, say)?.hunk} />
      </a>
    ))}
    {matches.length > MOST_LINES && <p class="muted">{say.andMoreSentence(matches.length - MOST_LINES)}</p>}
  </nav>
);
