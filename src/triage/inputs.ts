import type { TriageDocument } from '../document/schema.ts';
import type { Progress } from '../domain/progress.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { Repository } from '../domain/repository.ts';
import type { TestRunner } from '../experiments/test-runner.ts';
import type { HistoryStore } from '../history/store.ts';
import type { Consultant } from '../llm/consultant.ts';
import type { Language } from '../messages/language.ts';
import type { ConfigFile } from '../patterns/load-config.ts';
import type { QuarantineSetting } from '../quarantine/quarantine.ts';
import type { Redacted } from '../redaction/redacted.ts';

/** All that a triage can use beside the run itself. Each input that is left out leaves out the stages that need it. */
export type TriageInputs = Readonly<{
  repository?: Repository;
  pullRequest?: Readonly<{ title: string; body: string }>;
  /** Earlier runs of the base branch, as reports or triage documents. */
  baseline?: readonly ReportFile[];
  /** Brings in what earlier runs showed. With it, the triage has a record of this run to store. */
  history?: HistoryStore;
  /** Without it, the repository's own config file is used. */
  configFile?: ConfigFile;
  /** With one, causes and patches are put to the test. */
  testRunner?: TestRunner;
  /** With it, the tests that the change adds or edits are repeated. Called only when there are some. */
  runnerForNewTests?(): Promise<TestRunner | undefined>;
  /** With it, the config file's quarantine applies. */
  quarantine?: QuarantineSetting;
  /** Gets what reading alone has found, since experiments take minutes. */
  beforeExperiments?(document: Redacted<TriageDocument>): Promise<void>;
  /** With one, a language model writes the diagnoses. */
  consultant?: Consultant;
  /** Values to redact wherever they occur. */
  secrets?: readonly string[];
  language?: Language;
  /** Lists the failures without verdicts. Nothing but the run is used, and it is not recorded. */
  noTriage?: boolean;
  /** A run in which no test ran is not incomplete for that. */
  allowEmpty?: boolean;
  progress?: Progress;
}>;
