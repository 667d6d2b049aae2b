name: Faultline
description: Tells you whether a red Playwright run comes from your pull request, and from which line.
branding:
  icon: activity
  color: red

inputs:
  run:
    description: >-
      Your test command, such as npx playwright test. Faultline runs it in place of your test step, and after a red
      run it runs the failed tests again to prove each cause.
  github-token:
    description: Token that reads the change and the history, and writes the comment and the check run.
    default: ${{ github.token }}
  artifact:
    description: >-
      Names or globs of the artifacts that hold the reports, one per line. By default Faultline finds them.
      Under workflow_run, these are the triggering run's artifacts.
  report-path:
    description: Local report files, folders, zips or globs, one per line, to read instead of artifacts.
  baseline:
    description: Local reports or triage documents of a run of the base branch, one path or glob per line.
  server-log:
    description: Local files with the output of the app's servers or build, one path or glob per line.
  config:
    description: Local path of the config file. By default Faultline looks for one in the tested commit.
  comment-tag:
    description: A name that keeps this suite's comment, check run and history apart from those of other suites.
  fail-on:
    description: >-
      When this step fails: never, change (unless every failure is shown not to come from the change) or any.
      By default never, and with run any.
  allow-empty:
    description: Accept a run in which no test ran, as --only-changed can give. It still needs a report.
    default: 'false'
  prove:
    description: >-
      Re-run each cause's test, on the base too, and revert the suspect hunk. Needs a checkout.
      By default false, and with run true.
  test-command:
    description: >-
      What experiments run, such as npx playwright test. Faultline appends its own arguments.
      By default it is worked out from run, the report and package.json.
  setup-command:
    description: Runs before each experiment, for a build or an install. By default the build script, where the app needs it.
  working-directory:
    description: The folder in which run and the other commands run. By default the workspace.
  prove-timeout:
    description: Minutes that one experiment may take. By default 10.
  prove-budget:
    description: Minutes that all experiments may take. By default 30, and with run 10.
  suggest-fixes:
    description: >-
      Offer a stale test's patch as a review suggestion, or else as a pull request against the author's branch,
      which needs contents write.
    default: 'false'
  report-url:
    description: Where you host this run's Playwright HTML report, for links to each test and its trace.
    default: ''
  flaky-issue:
    description: Keep one issue that lists the default branch's flaky, failing and quarantined tests. Needs issues write.
    default: 'false'
  html-report:
    description: Upload the triage as one HTML file, and link it from the comment.
    default: 'true'
  language:
    description: Language of the comment and the diagnoses, en or zh.
    default: en
  llm-base-url:
    description: Address of an OpenAI-compatible server, with or without /v1. With llm-model, it turns the model on.
  llm-model:
    description: Name of the model, or of the Azure deployment.
  llm-api-key:
    description: The server's key, if it needs one.
  llm-command:
    description: A local command to use instead of a server. It reads the prompt on stdin and replies on stdout.
  llm-max-tokens:
    description: Longest reply, in tokens. By default 4096.
  llm-temperature:
    description: By default 0.3.
  llm-timeout:
    description: Seconds that one call may take. By default 60.
  llm-max-calls:
    description: Most calls in one run. By default 20.
  llm-prompt-size:
    description: Most characters in a prompt. By default 120000. It shrinks when the server's context is smaller.
  llm-extra-body:
    description: A JSON object of further fields for each request.
  llm-images:
    description: Whether screenshots are sent, which is auto (until the server refuses one) or never.
    default: auto
  llm-agent:
    description: Let the model read the repository, and with prove run tests, for causes that the rules left undecided.
    default: 'false'
  slack-webhook-url:
    description: A Slack-compatible webhook. It gets one message for a run that is neither green nor only flaky.
  slack-mention:
    description: Slack member id of the person to mention when the triage itself could not finish.
  matrix:
    description: Tells the jobs of a matrix apart when each runs this step. Leave it as it is.
    default: ${{ toJSON(matrix) }}

outputs:
  triage-path:
    description: Path of a file that holds the triage document, as JSON.
  failed:
    description: Number of failed tests.
  flaky:
    description: Number of tests that passed on a retry.
  quarantined:
    description: Number of failed or flaky tests whose quarantine holds.
  clusters:
    description: Number of causes.
  from-change:
    description: Number of causes that come from the change.
  comment-url:
    description: Address of the comment. Empty when none was written.
  html-url:
    description: Address of the uploaded HTML report. Empty when none was uploaded.

runs:
  using: node24
  main: dist/action.js
