import { shouldFail } from '../document/fail-on.ts';
import type { CauseJson, Suspect, TriageDocument } from '../document/schema.ts';
import type { UserError } from '../domain/user-error.ts';
import { firstLines, oneLine, withoutCommands } from '../text/printable.ts';
import { type Check, type CheckAnnotation, MOST_ANNOTATIONS } from './check-run.ts';
import type { RunContext } from './context.ts';
import { headlineOf, isAllClear, isIncomplete } from './headline.ts';
import { type Named, namedHunks } from './hunks.ts';
import { renderMarkdown, renderProblem } from './markdown.ts';
import { modelCaveats, withoutModelVerdict, withoutModelVerdicts } from './model-wording.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { isAllQuarantined } from './upkeep-wording.ts';
import { accountOf, nextTitle, ownership, passedOnRetry, placeOf, reachOf, sentences, verdictName } from './wording.ts';

/** GitHub documents 65,535 characters and enforces bytes. */
const MOST_SUMMARY_BYTES = 65_000;
const LONGEST_TITLE = 250;

export function renderCheck(document: TriageDocument, context: RunContext): Check {
  const subject = document.change && (context.subject ?? 'change');
  const annotations: CheckAnnotation[] = [];
  // Plain results name no file of the repository.
  for (const cluster of document.triaged === false ? [] : document.clusters) {
    if (annotations.length >= MOST_ANNOTATIONS) break;
    annotations.push(...annotationsOf(cluster, subject, phrasebookOf(document)));
  }
  return {
    title: headlineOf(document, context).text,
    summary: renderMarkdown(document, context, { maxBytes: MOST_SUMMARY_BYTES }),
    conclusion: conclusionOf(withoutModelVerdicts(document)),
    annotations: annotations.slice(0, MOST_ANNOTATIONS),
  };
}

export const renderProblemCheck = (error: UserError, context: RunContext): Check => ({
  title: phrasebookOf(context).headline.couldNotTriage,
  summary: renderProblem(error, context),
  conclusion: 'failure',
  annotations: [],
});

/** A required check lets `neutral` through, so it is only for a whole run whose failures are cleared or quarantined. */
function conclusionOf(document: TriageDocument): Check['conclusion'] {
  if (isIncomplete(document) || document.totals.runErrors > 0 || shouldFail(document, 'change')) return 'failure';
  return isAllClear(document) ? 'success' : 'neutral';
}

// Without write access, annotations are printed to the job's log.
const titleOf = (text: string): string => oneLine(withoutCommands(oneLine(text, LONGEST_TITLE)), LONGEST_TITLE);
const messageOf = (...paragraphs: (string | undefined)[]): string =>
  paragraphs.filter(Boolean).join('\n\n').split('\n').map(withoutCommands).join('\n');

function annotationsOf(cluster: CauseJson, subject: string | undefined, say: Phrasebook): CheckAnnotation[] {
  const { error, diagnosis } = cluster;
  const [nextStep] = diagnosis.suggestions;
  const next = sentences(
    nextStep && say.explained(nextTitle(cluster, say), oneLine(nextStep, 400)),
    cluster.fix && say.fix.exists,
  );
  const account = sentences(
    ownership(cluster, subject, say),
    oneLine(accountOf(cluster, say), 900),
    ...modelCaveats(cluster, say),
  );
  const { quoted } = namedHunks(cluster, say);
  const onHunk = ({ hunk, name, isLead }: Named): CheckAnnotation => ({
    path: hunk.file,
    startLine: hunk.lines[0],
    endLine: hunk.lines[1],
    level: isLead ? 'notice' : hunk === cluster.suspects[0] && hunk.grade !== 'possible' ? 'failure' : 'warning',
    title: titleOf(`${isLead ? say.leads.one : name} · ${reachOf(cluster, say)} · ${cluster.title}`),
    message: messageOf(oneLine(hunk.reason, 400), account, next),
  });
  const { file, line } = error;
  if (!file || !line) return quoted.map(onHunk);
  const holdsError = (hunk: Suspect) => hunk.file === file && hunk.lines[0] <= line && line <= hunk.lines[1];
  if (quoted.some(({ hunk, isLead }) => !isLead && holdsError(hunk))) return quoted.map(onHunk);
  // A red mark on a lead would read as blame, even where the test failed on that very line.
  const isMild = passedOnRetry(cluster) || cluster.leads.some(holdsError);
  const [first] = quoted;
  return [
    ...quoted.filter(({ hunk }) => !holdsError(hunk)).map(onHunk),
    {
      path: file,
      startLine: line,
      endLine: line,
      level:
        withoutModelVerdict(cluster).fromChange === false || isAllQuarantined(cluster)
          ? 'notice'
          : isMild
            ? 'warning'
            : 'failure',
      title: titleOf(`${verdictName(cluster, say)} · ${reachOf(cluster, say)} · ${cluster.title}`),
      message: messageOf(
        account,
        first && say.explained(first.name, oneLine(placeOf(first.hunk), 200)),
        next,
        firstLines(error.message, 8).join('\n') || say.cause.noMessage,
      ),
    },
  ];
}
