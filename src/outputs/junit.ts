import type { CauseJson, Suspect, TriageDocument } from '../document/schema.ts';
import type { TestResult } from '../domain/result.ts';
import { testKey } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import { oneLine, printable } from '../text/printable.ts';
import { clip } from '../text/text.ts';

const LONGEST_MESSAGE = 4_000;
const LONGEST_ATTRIBUTE = 1_000;
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

type Case = Readonly<{ xml: string; outcome: TestResult['outcome'] | 'error' }>;

// XML has no way to write the last two code points. Jenkins and GitLab attach the file that `[[ATTACHMENT|` names.
const escaped = (text: string) =>
  printable(text)
    .replace(/[&<>"\ufffe\uffff]/g, (char) => ENTITIES[char] ?? '')
    .replace(/\[(?=\[(?:ATTACHMENT|PROPERTY)\|)/g, '[ ');

function element(name: string, attributes: Readonly<Record<string, string | number | undefined>>, inner = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escaped(oneLine(String(value), LONGEST_ATTRIBUTE))}"`)
    .join('');
  return inner ? `<${name}${written}>${inner}</${name}>` : `<${name}${written}/>`;
}

const onLines = (parts: readonly string[]) =>
  parts.filter(Boolean).reduce((all, part) => `${all || '\n'}${part}\n`, '');

const problem = (name: string, message: string) =>
  element(name, { message: message.split('\n', 1)[0] }, escaped(clip(message, LONGEST_MESSAGE)));

const pickOf = ({ pickedBy }: Suspect) => (pickedBy ? " (a model's pick)" : '');

function triageOf({ id, verdict, decidedBy, fromChange, diagnosis, suspects: [suspect], leads }: CauseJson): string {
  const lines = [
    `Verdict: ${verdict}${decidedBy === 'model' ? " (a model's)" : ''}`,
    `From the change: ${fromChange === null ? 'undecided' : fromChange ? 'yes' : 'no'}`,
    `Summary: ${oneLine(diagnosis.summary, LONGEST_MESSAGE)}`,
    suspect &&
      `Suspect: ${suspect.file}:${suspect.lines[0]} in ${suspect.commit.slice(0, 7)} (${suspect.grade})${pickOf(suspect)}`,
    ...leads.map((lead) => `Place to look: ${lead.file}:${lead.lines[0]} in ${lead.commit.slice(0, 7)}${pickOf(lead)}`),
    `Cause: ${id}`,
  ];
  return element('system-out', {}, escaped(lines.filter(Boolean).join('\n')));
}

function caseOf({ file, line, suite, title, project, outcome, failure }: TestResult, triage: string): Case {
  const name = `${project && `[${project}] `}${[...suite, title].join(' › ')}`;
  // `flakyFailure` is Surefire's. A reader that does not know it sees a pass, as the runner did.
  const state = failure ? problem(outcome === 'flaky' ? 'flakyFailure' : 'failure', failure.message) : '';
  const inner = onLines([outcome === 'skipped' ? '<skipped/>' : state, triage]);
  return { outcome, xml: element('testcase', { name, classname: file, file, line }, inner) };
}

const errorCase = (name: string, message: string, triage = ''): Case => ({
  outcome: 'error',
  xml: element('testcase', { name, classname: 'run' }, onLines([problem('error', message), triage])),
});

const errorOf = ({ error, evidence }: CauseJson): string =>
  [error.message, ...evidence.filter(({ kind }) => kind === 'file').map(({ summary }) => summary)].join('\n');

function countsOf(cases: readonly Case[]) {
  const count = (wanted: Case['outcome']) => cases.filter(({ outcome }) => outcome === wanted).length;
  return { tests: cases.length, failures: count('failed'), errors: count('error'), skipped: count('skipped') };
}

/** Every test of the run, a suite for each file. A run's errors and gaps are cases too, so that it cannot read as green. */
export function renderJunit(document: TriageDocument, results: readonly TestResult[]): string {
  const triages = new Map(document.clusters.map((one) => [one, document.triaged === false ? '' : triageOf(one)]));
  const byFailure = new Map(
    document.clusters.flatMap((cluster) =>
      cluster.tests.map((test) => [`${testKey(test)}\n${test.signature}`, triages.get(cluster)] as const),
    ),
  );
  const ofRun = [
    ...document.clusters
      .filter(({ tests }) => tests.length === 0)
      .map((cluster) => errorCase(cluster.title.replaceAll('`', ''), errorOf(cluster), triages.get(cluster))),
    ...document.run.gaps.map((gap, index) => errorCase(`The run is incomplete (${index + 1})`, gap)),
  ];
  const suites = [...groupBy(results, ({ file }) => file)].map(([name, tests]) => ({
    name,
    cases: tests.map((test) => caseOf(test, byFailure.get(`${testKey(test)}\n${test.failure?.signature}`) ?? '')),
  }));
  if (ofRun.length > 0) suites.unshift({ name: 'run', cases: ofRun });

  const xml = suites.map(({ name, cases }) =>
    element('testsuite', { name, ...countsOf(cases) }, onLines(cases.map(({ xml }) => xml))),
  );
  const totals = { name: 'Faultline', ...countsOf(suites.flatMap(({ cases }) => cases)) };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, onLines(xml))}`;
}
