import { useLayoutEffect, useState } from 'preact/hooks';
import type { TriageDocument } from '../../core/document/schema.ts';
import { plural } from '../../core/model/text.ts';
import type { ReportData } from '../../core/outputs/html.ts';
import { CommitLink, Setting } from '../cause/setting.tsx';
import { count } from '../parts/controls.tsx';
import { Bullets, Link, Notice, Section } from '../parts/text.tsx';
import { TotalsBar } from '../parts/totals.tsx';
import { countsOf, fixedLines, gapsOf, headlineOf } from '../wording.ts';
import { Causes } from './causes.tsx';

const PLAIN_HEADLINES = {
  passed: { tone: 'clear', text: 'The run passed' },
  failed: { tone: 'broken', text: 'The run failed' },
  incomplete: { tone: 'doubt', text: 'The run is incomplete' },
};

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
  const { tone, text } = triage.triaged === false ? PLAIN_HEADLINES[triage.run.status] : headlineOf(triage, context);
  useLayoutEffect(() => {
    document.title = `${text} · Faultline`;
  }, [text]);
  const { headSha, attempt = 1, runUrl, reportUrl } = context;
  return (
    <header>
      <div class="masthead">
        <span class="brand">Faultline</span>
        {headSha && <CommitLink sha={headSha} />}
        {attempt > 1 && <span>attempt {attempt}</span>}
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
      <Notice title="Results are missing" items={gapsOf(triage)} />
    </header>
  );
}

const usageLine = ({ name, calls, cached, inputTokens, outputTokens }: NonNullable<TriageDocument['modelUsage']>) =>
  `Model \`${name}\`: ${plural(calls, 'call')}, ${count(inputTokens + outputTokens)} tokens, ${cached} answered from the cache.`;

function Footer({ document: triage, screenshotsCut }: ReportData) {
  const notes = [
    ...triage.notes,
    ...(screenshotsCut ? ['To keep this file small, the later causes have no screenshot.'] : []),
    ...(triage.modelUsage ? [usageLine(triage.modelUsage)] : []),
  ];
  return (
    <footer>
      {Object.entries({ 'Fixed since the last push': fixedLines(triage), Notes: notes }).map(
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
