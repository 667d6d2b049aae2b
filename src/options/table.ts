// Every flag of the command line and every input of the action. A test holds action.yml and the docs to this table.
import {
  type Kind,
  LANGUAGE,
  MINUTES,
  numberFrom,
  ONE_OR_ZERO,
  oneOf,
  TRUE_OR_FALSE,
  WEB_ADDRESS,
  wholeNumberFrom,
} from './values.ts';

export type CommandName = 'run' | 'analyze' | 'fix' | 'digest' | 'history' | 'mcp' | 'doctor';

export type OptionRow = Readonly<{
  /** The commands that take it as a flag, and the action if it is an input. `run` takes all of `analyze`'s. */
  of: readonly (CommandName | 'action')[];
  /** For `--help`. An input's description is in action.yml. */
  help?: string;
  /** What the help calls its value. A flag with none is a switch. */
  takes?: string;
  /** With none, the value is text. */
  kind?: Kind<unknown>;
  /** As a user would write it. */
  default?: string;
  /** The default where Faultline runs the tests itself. */
  withRun?: string;
  /** On the command line, FAULTLINE_ and its name in capitals stands in for it. */
  hasVariable?: boolean;
  /** May be empty or start with dashes, as a pull request's body often does. */
  isFreeText?: boolean;
  /** The flag's name, where two rows share one. */
  flag?: string;
}>;

const SWITCH = { kind: TRUE_OR_FALSE, default: 'false' } as const;
const LLM = { of: ['analyze', 'fix', 'doctor', 'action'], hasVariable: true } as const;

export const OPTIONS = {
  repo: { of: ['analyze', 'fix', 'doctor'], takes: 'DIR', help: 'The checkout (default: the current one)' },
  base: { of: ['analyze', 'fix'], takes: 'REF', help: 'The branch to compare with; without it no commit can be named' },
  head: { of: ['analyze'], takes: 'REF', help: 'The commit that was tested (default: HEAD)' },
  'pr-title': {
    of: ['analyze', 'fix'],
    takes: 'TEXT',
    isFreeText: true,
    help: 'What the change says it does, which tells a rename from a slip',
  },
  'pr-body': { of: ['analyze', 'fix'], takes: 'TEXT', isFreeText: true, help: "The change's description" },
  baseline: {
    of: ['analyze', 'action'],
    takes: 'PATH',
    help: 'A run of the base branch, as a report or a triage document; repeatable',
  },
  'server-log': {
    of: ['analyze', 'digest', 'action'],
    takes: 'PATH',
    help: "Output of the app's servers or build; repeatable",
  },
  history: { of: ['analyze', 'history', 'doctor'], takes: 'DIR', help: 'The folder in which analyze records each run' },
  config: {
    of: ['analyze', 'fix', 'doctor', 'action'],
    takes: 'FILE',
    help: 'Patterns, tags and quarantine (default: .github/faultline.yml at head)',
  },
  root: { of: ['mcp'], takes: 'DIR', help: 'The folder that holds your test reports' },
  format: {
    of: ['analyze'],
    takes: 'FORMAT',
    kind: oneOf('text', 'markdown', 'json', 'html', 'junit'),
    default: 'text',
    help: 'How to write the result',
  },
  'list-format': {
    flag: 'format',
    of: ['history', 'doctor'],
    takes: 'FORMAT',
    kind: oneOf('text', 'json'),
    default: 'text',
    help: 'How to write the result',
  },
  'report-url': {
    of: ['analyze', 'action'],
    takes: 'URL',
    kind: WEB_ADDRESS,
    default: '',
    help: "Where you host Playwright's HTML report, for links to each test",
  },
  output: { of: ['analyze', 'digest', 'history'], takes: 'FILE', help: 'Write the result to this file' },
  'fail-on': {
    of: ['analyze', 'action'],
    takes: 'WHEN',
    kind: oneOf('never', 'change', 'any'),
    default: 'never',
    withRun: 'any',
    help: 'When a red run exits with 1',
  },
  'allow-empty': {
    ...SWITCH,
    of: ['analyze', 'action'],
    help: 'Accept a run with no tests, as --only-changed can give',
  },
  language: {
    of: ['analyze', 'action'],
    takes: 'CODE',
    kind: LANGUAGE,
    default: 'en',
    hasVariable: true,
    help: 'Language of the result',
  },
  'no-triage': {
    of: ['analyze'],
    kind: ONE_OR_ZERO,
    default: 'false',
    hasVariable: true,
    help: 'List the failures with no verdicts',
  },

  prove: {
    ...SWITCH,
    of: ['analyze', 'action'],
    withRun: 'true',
    help: "Re-run each cause's test, on the base too, and revert the suspect hunk; needs --base",
  },
  'test-command': {
    of: ['analyze', 'fix', 'action'],
    takes: 'CMD',
    help: 'What runs your tests, such as "npx playwright test"',
  },
  'setup-command': {
    of: ['analyze', 'fix', 'action'],
    takes: 'CMD',
    help: 'Runs before each run of the tests, for a build or an install',
  },
  'working-directory': {
    of: ['analyze', 'fix', 'action'],
    takes: 'DIR',
    help: 'Where the commands run (default: --repo, or the current folder)',
  },
  'prove-timeout': {
    of: ['analyze', 'action'],
    takes: 'MINUTES',
    kind: MINUTES,
    default: '10',
    help: 'For one experiment',
  },
  'prove-budget': {
    of: ['analyze', 'action'],
    takes: 'MINUTES',
    kind: MINUTES,
    default: '30',
    withRun: '10',
    help: 'For all experiments',
  },
  'no-prove': { ...SWITCH, of: ['run'], help: 'Run no test again after a red run' },
  digest: { of: ['run'], takes: 'FILE', help: "Also write a shard's digest, with its experiments, for analyze" },

  'test-timeout': { of: ['fix'], takes: 'MINUTES', kind: MINUTES, default: '30', help: 'For one run of the tests' },
  'agent-command': { of: ['fix'], takes: 'CMD', help: "A coding agent's CLI; it gets one cause on standard input" },
  'worker-model': { of: ['fix'], takes: 'NAME', help: 'Passed on to the agent' },
  'worker-timeout': { of: ['fix'], takes: 'MINUTES', kind: MINUTES, default: '15', help: 'For one worker' },
  'max-attempts': { of: ['fix'], takes: 'N', kind: wholeNumberFrom(1), default: '3', help: 'Most tries at each cause' },
  'allow-test-edits': {
    ...SWITCH,
    of: ['fix'],
    help: "Let a worker change a test whose cause is undecided; never a regression's",
  },
  auto: { ...SWITCH, of: ['fix'], help: 'Ask nothing' },
  resume: { ...SWITCH, of: ['fix'], help: 'Go on with an interrupted session' },
  fresh: { ...SWITCH, of: ['fix'], help: 'Discard an interrupted session' },
  'dry-run': { ...SWITCH, of: ['fix'], help: 'Find the failures and print the plan; start no worker' },
  debug: { ...SWITCH, of: ['fix'], help: "Save each worker's prompt and output" },

  'llm-base-url': { ...LLM, takes: 'URL', help: 'An OpenAI-compatible server, with or without /v1' },
  'llm-model': { ...LLM, takes: 'NAME', help: 'A model on that server' },
  // No flag, since a command line is public.
  'llm-api-key': { ...LLM, of: ['action'] },
  'llm-command': { ...LLM, takes: 'CMD', help: 'A local command instead: prompt on stdin, reply on stdout' },
  'llm-max-tokens': { ...LLM, takes: 'N', kind: wholeNumberFrom(1), default: '4096', help: 'Longest reply' },
  'llm-temperature': { ...LLM, takes: 'N', kind: numberFrom(0, 2), default: '0.3', help: 'From 0 to 2' },
  'llm-timeout': { ...LLM, takes: 'SECONDS', kind: numberFrom(0.1, 3_600), default: '60', help: 'For one call' },
  'llm-max-calls': { ...LLM, takes: 'N', kind: wholeNumberFrom(0), default: '20', help: 'In one run' },
  'llm-prompt-size': {
    ...LLM,
    takes: 'N',
    kind: wholeNumberFrom(5_000),
    // About 35,000 tokens, which today's models read well. A server with a smaller context says so, and gets less.
    default: '120000',
    help: 'Most characters in a prompt',
  },
  'llm-extra-body': { ...LLM, takes: 'JSON', help: 'Further fields for each request' },
  'llm-images': { ...LLM, takes: 'WHEN', kind: oneOf('auto', 'never'), default: 'auto', help: 'Send screenshots' },
  'llm-agent': {
    ...LLM,
    ...SWITCH,
    of: ['analyze', 'doctor', 'action'],
    help: 'Let it read the repository for causes that the rules left undecided',
  },
  'llm-stream': {
    ...LLM,
    of: ['analyze', 'fix', 'doctor'],
    takes: 'HOW',
    kind: oneOf('auto', 'json', 'off'),
    default: 'auto',
    help: 'Show its replies live',
  },

  run: { of: ['action'] },
  'github-token': { of: ['action'] },
  artifact: { of: ['action'] },
  'report-path': { of: ['action'] },
  'comment-tag': { of: ['action'] },
  'suggest-fixes': { ...SWITCH, of: ['action'] },
  'flaky-issue': { ...SWITCH, of: ['action'] },
  'html-report': { ...SWITCH, of: ['action'], default: 'true' },
  'slack-webhook-url': { of: ['action'] },
  'slack-mention': { of: ['action'] },
  matrix: { of: ['action'] },
} as const satisfies Readonly<Record<string, OptionRow>>;

export type OptionName = keyof typeof OPTIONS;

export const rowOf = (name: OptionName): OptionRow => OPTIONS[name];

export const optionsOf = (place: CommandName | 'action'): OptionName[] =>
  (Object.keys(OPTIONS) as OptionName[]).filter((name) =>
    rowOf(name).of.some((one) => one === place || (one === 'analyze' && place === 'run')),
  );

export const flagOf = (name: OptionName): string => `--${rowOf(name).flag ?? name}`;

export const variableOf = (name: OptionName): string => `FAULTLINE_${name.toUpperCase().replaceAll('-', '_')}`;

export const isLlmOption = (name: OptionName): boolean => name.startsWith('llm-');
