import { useLayoutEffect, useState } from 'preact/hooks';
import { countsOf, gapsOf, headlineOf } from '../../outputs/headline.ts';
import { fixedLines } from '../../outputs/history-wording.ts';
import type { ReportData } from '../../outputs/html.ts';
import { usageLine } from '../../outputs/model-wording.ts';
import { quote } from '../../text/text.ts';
import { CommitLink, Setting } from '../cause/setting.tsx';
import { Bullets, Link, Notice, Section } from '../parts/text.tsx';
import { TotalsBar } from '../parts/totals.tsx';
import { own, say } from '../wording.ts';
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

function Header({ document: triage, context }: ReportData) {
  const { tone, text } = headlineOf(triage, context);
  useLayoutEffect(() => {
    document.title = `${text} · Faultline`;
  }, [text]);
  const { headSha, attempt = 1, runUrl, reportUrl } = context;
  return (
    <header>
      <div class="masthead">
        <span class="brand">Faultline</span>
        {headSha && <CommitLink sha={headSha} />}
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
      <Notice title={own.gaps} items={gapsOf(triage)} />
    </header>
  );
}

function Footer({ document: triage, screenshotsCut }: ReportData) {
  const notes = [
    ...triage.notes,
    screenshotsCut ? 'To keep this file small, the later causes have no screenshot.' : '',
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
  const { document: triage, context } = data;
  return (
    <Setting.Provider value={data}>
      <div class="page">
        <Header {...data} />
        {triage.clusters.length > 0 && (
          <Causes triage={triage} subject={triage.change && (context.subject ?? 'change')} />
        )}
        <Footer {...data} />
      </div>
    </Setting.Provider>
  );
}
