import { shouldFail } from '../document/fail-on.ts';
import type { Cluster, TriageDocument } from '../document/schema.ts';
import type { Check, CheckAnnotation } from '../model/check.ts';
import type { RunContext } from './context.ts';
import { headlineOf, isIncomplete } from './headline.ts';
import { renderMarkdown } from './markdown.ts';
import { firstLines, oneLine, withoutCommands } from './printable.ts';
import { GRADE_NAMES, ownership, passedOnRetry, placeOf, reachOf, sentences, verdictName } from './wording.ts';

/** GitHub documents 65,535 characters and enforces bytes. */
const MOST_SUMMARY_BYTES = 65_000;
/** Four requests' worth. Causes come most urgent first, and nobody reads further. */
const MOST_ANNOTATIONS = 200;
const LONGEST_TITLE = 250;

export function renderCheck(document: TriageDocument, context: RunContext): Check {
  const subject = document.change && (context.subject ?? 'change');
  const annotations: CheckAnnotation[] = [];
  for (const cluster of document.clusters) {
    if (annotations.length >= MOST_ANNOTATIONS) break;
    annotations.push(...annotationsOf(cluster, subject));
  }
  return {
    title: headlineOf(document, context).text,
    summary: renderMarkdown(document, context, { maxBytes: MOST_SUMMARY_BYTES }),
    conclusion: conclusionOf(document),
    annotations: annotations.slice(0, MOST_ANNOTATIONS),
  };
}

/** A required check lets `neutral` through, so it is only for a whole run whose failures are shown to lie elsewhere. */
function conclusionOf(document: TriageDocument): Check['conclusion'] {
  if (isIncomplete(document) || document.totals.runErrors > 0 || shouldFail(document, 'change')) return 'failure';
  return document.run.status === 'passed' && document.clusters.length === 0 ? 'success' : 'neutral';
}

// Without write access, annotations are printed to the job's log.
const titleOf = (text: string): string => oneLine(withoutCommands(oneLine(text, LONGEST_TITLE)), LONGEST_TITLE);
const messageOf = (...paragraphs: (string | undefined)[]): string =>
  paragraphs.filter(Boolean).join('\n\n').split('\n').map(withoutCommands).join('\n');

function annotationsOf(cluster: Cluster, subject: string | undefined): CheckAnnotation[] {
  const { error, diagnosis } = cluster;
  const [suspect] = cluster.suspects;
  const [nextStep] = diagnosis.suggestions;
  const next = nextStep && `Next: ${oneLine(nextStep, 400)}`;
  const account = sentences(ownership(cluster, subject), oneLine(diagnosis.rootCause, 800));
  const found: CheckAnnotation[] = [];

  if (suspect) {
    found.push({
      path: suspect.file,
      startLine: suspect.lines[0],
      endLine: suspect.lines[1],
      level: suspect.grade === 'possible' ? 'warning' : 'failure',
      title: titleOf(`${GRADE_NAMES[suspect.grade]} · ${reachOf(cluster)} · ${cluster.title}`),
      message: messageOf(oneLine(suspect.reason, 400), account, next),
    });
  }
  const { file, line } = error;
  if (!file || !line) return found;
  if (found.some((hunk) => hunk.path === file && hunk.startLine <= line && line <= hunk.endLine)) return found;
  found.push({
    path: file,
    startLine: line,
    endLine: line,
    level: cluster.fromChange === false ? 'notice' : passedOnRetry(cluster) ? 'warning' : 'failure',
    title: titleOf(`${verdictName(cluster)} · ${reachOf(cluster)} · ${cluster.title}`),
    message: messageOf(
      account,
      suspect && `${GRADE_NAMES[suspect.grade]}: ${oneLine(placeOf(suspect), 200)}`,
      next,
      firstLines(error.message, 8).join('\n') || 'The report has no error message.',
    ),
  });
  return found;
}
