// The folded part of a cause's section.

import type { CauseJson } from '../document/schema.ts';
import { VERDICTS } from '../domain/verdict.ts';
import { oneLine } from '../text/printable.ts';
import { flakeRate, neighbourLine } from './history-wording.ts';
import { namedHunks } from './hunks.ts';
import { command, fileLink, hunkLine, ICONS, isWorthRunning, list, type Setting, titled } from './markdown-cause.ts';
import { proposals } from './markdown-patches.ts';
import { blocks, code, excerpt, folded, link, prose } from './markup.ts';
import { isModelProse } from './model-wording.ts';
import type { Phrasebook } from './phrasebook.ts';
import { testUrl } from './test-urls.ts';
import { isOpen, sentences, sortEvidence, testName, testPlace } from './wording.ts';

const MOST_ERROR_LINES = 30;
const MOST_FACTS = 12;
const RESULT_ICONS = { passed: ICONS.clear, failed: '❌', flaky: ICONS.flaky };

export function testLine(test: CauseJson['tests'][number], say: Phrasebook, url?: string): string {
  const { history } = test;
  const results = history?.lastResults.map((result) => RESULT_ICONS[result]).join('');
  return sentences(
    link(code(testPlace(test)), url),
    prose(testName(test), 200),
    test.project && `(${prose(test.project, 40)})`,
    test.outcome === 'flaky' && `· ${say.cause.passedOnRetry}`,
    history && `· ${say.explained(say.history.base, `${results} ${prose(flakeRate(history, say))}`)}`,
  );
}

function testList({ tests }: CauseJson, most: number, { say, hostedReportUrl }: Setting): string[] {
  const rows = tests.slice(0, most).map((test) => testLine(test, say, testUrl(hostedReportUrl, test)));
  return tests.length > most ? [...rows, say.andMore(tests.length - most)] : rows;
}

function docsLink(url: string): string {
  const page = /^https:\/\/playwright\.dev\/docs\/(?:api\/class-)?([a-z-]+)/.exec(url)?.[1];
  return link(page ? `Playwright: ${page.replaceAll('-', ' ')}` : code(url.replace(/^https?:\/\//, ''), 60), url);
}

function basis({ verdict, decidedBy, rule, confidence }: CauseJson, { cause }: Phrasebook): string | false {
  const who = decidedBy === 'rules' ? cause.rule(code(rule)) : cause.deciders[decidedBy];
  // Only the rules and the experiments have a measured hit rate.
  if (decidedBy === 'person' || decidedBy === 'model') return cause.decidedBy(who);
  return verdict !== 'unknown' && cause.decidedBy(who, `${Math.round(confidence * 100)}%`);
}

const howToCorrect = ({ id }: CauseJson, { cause }: Phrasebook): string =>
  `**${cause.wrong}** ${cause.howToCorrect(code(`/faultline ${id} VERDICT`), VERDICTS.join(', '))}`;

function errorSection({ error: { file, line, message } }: CauseJson, setting: Setting): string {
  if (!oneLine(message, 10)) return '';
  const { say } = setting;
  const place = file && fileLink({ file, lines: [line] }, setting);
  return blocks(
    sentences(`**${say.titles.error}**`, place && say.cause.at(place)),
    excerpt('text', message, MOST_ERROR_LINES),
  );
}

/** The first lines of what a server or a build printed, unless the error is just that. */
function outputSection({ evidence, error }: CauseJson): string | false {
  const printed = evidence.find((fact) => fact.excerpt?.includes('\n'))?.excerpt;
  const isNew = printed?.split('\n').some((line) => !error.message.includes(line));
  return printed !== undefined && isNew === true && excerpt('text', printed, MOST_ERROR_LINES);
}

export function causeDetails(cluster: CauseJson, setting: Setting, mostTests: number): string {
  const { say } = setting;
  const { diagnosis, tests } = cluster;
  const { other, missing } = sortEvidence(cluster);
  const facts = [...other, ...(isOpen(cluster) ? [] : missing)].slice(0, MOST_FACTS);
  const hunks = namedHunks(cluster, say);
  const voice = isModelProse(cluster) ? say.model : say.titles;
  return folded(
    say.cause.details(tests.length),
    blocks(
      diagnosis.summary && titled(voice.summary, prose(diagnosis.summary), say),
      list(
        say.titles.evidence,
        facts.map(({ summary }) => prose(summary, 400)),
      ),
      outputSection(cluster),
      errorSection(cluster, setting),
      list(
        hunks.foldedName,
        hunks.folded.map((hunk) =>
          cluster.fromChange
            ? titled(say.cause.grades[hunk.grade], hunkLine(hunk, setting), say)
            : hunkLine(hunk, setting),
        ),
      ),
      list(
        voice.alsoTry,
        diagnosis.suggestions.slice(1, 6).map((step) => prose(step, 400)),
      ),
      proposals(cluster, say, setting.patchBytes),
      list(say.tests(tests.length), testList(cluster, mostTests, setting)),
      !isWorthRunning(cluster) && command(cluster.rerun),
      list(
        say.titles.similar,
        (cluster.neighbours ?? []).map((past) => prose(neighbourLine(past, say), 320)),
      ),
      sentences(
        basis(cluster, say),
        diagnosis.links.length > 0 && say.cause.see(diagnosis.links.slice(0, 4).map(docsLink)),
      ),
      setting.takesCorrections && howToCorrect(cluster, say),
    ),
  );
}
