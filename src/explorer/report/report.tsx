import { useLayoutEffect, useState } from 'preact/hooks';
import { countsOf, gapsOf, headlineOf } from '../../outputs/headline.ts';
import { fixedLines } from '../../outputs/history-wording.ts';
import type { ReportData } from '../../outputs/html.ts';
import { usageLine } from '../../outputs/model-wording.ts';
import { addedQuarantineLines, repeatLines } from '../../outputs/upkeep-wording.ts';
import { quote } from '../../text/text.ts';
import { CommitLink, Setting } from '../cause/setting.tsx';
import { Bullets, Link, Notice, Section } from '../parts/text.tsx';
import { TotalsBar } from '../parts/totals.tsx';
import { durationOf, own, say } from '../wording.ts';
import { Causes } from './causes.tsx';

/** The page follows the system's theme until this is used. */
function ThemeSwitch() {
  const [isDark, setDark] = useState(matchMedia('(prefers-color-scheme: dark)').matches);
  const flip = () => {
    document.documentElement.dataset.theme = isDark ? 'light' : 'dark';
    setDark(!isDark);
  };
  return (
    <button type="button" class="quiet" onClick={flip}>
      {isDark ? 'Light' : 'Dark'} theme
    </button>
  );
}

function Header({ document: triage, context, details: { startedAt, ms } }: ReportData) {
  const { tone, text } = headlineOf(triage, context);
  useLayoutEffect(() => {
    document.title = `${text} · Faultline`;
  }, [text]);
  const [added, ...entries] = addedQuarantineLines(triage, context.subject);
  const { headSha, attempt = 1, runUrl, reportUrl } = context;
  return (
    <header>
      <div class="masthead">
        <span class="brand">Faultline</span>
        {headSha && <CommitLink sha={headSha} />}
        {startedAt !== undefined && (
          <time>{new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}</time>
        )}
        {ms !== undefined && <span>{durationOf(ms)}</span>}
        {attempt > 1 && <span>{say.run.attempt(attempt)}</span>}
        {runUrl && <Link url={runUrl}>Run</Link>}
        {reportUrl && <Link url={reportUrl}>Test report</Link>}
        <ThemeSwitch />
      </div>
      <h1 data-tone={tone}>
        <span class="dot" />
        {text}
      </h1>
      <p class="muted">{countsOf(triage).join(' · ')}</p>
      <TotalsBar totals={triage.totals} />
      <Notice title={added ?? ''} items={entries} />
      <Notice title={own.gaps} items={gapsOf(triage)} />
    </header>
  );
}

function Footer({ document: triage, details }: ReportData) {
  const notes = [
    ...triage.notes,
    ...repeatLines(triage),
    details.isCut ? 'To keep this file small, the later tests lack pictures, steps or output.' : '',
    usageLine(triage, say, quote),
  ].filter(Boolean);
  return (
    <footer>
      {Object.entries({ [say.history.fixed]: fixedLines(triage), [own.notes]: notes }).map(
        ([title, items]) =>
          items.length > 0 && (
            <Section title={title}>
              <Bullets items={items} />
            </Section>
          ),
      )}
    </footer>
  );
}

export function Report(data: ReportData) {
  return (
    <Setting.Provider value={data}>
      <div class="page">
        <Header {...data} />
        {data.document.clusters.length + data.details.others.length > 0 && <Causes {...data} />}
        <Footer {...data} />
      </div>
    </Setting.Provider>
  );
}
