export const USAGE = `Faultline tells you whether a failed test run comes from your change, and from which line.

Usage
  faultline analyze PATH... [options]    Triage one run: report files, folders, zips or globs
  faultline fix --test-command CMD       Run the tests, repair what fails, and run them again
  faultline digest PATH... --output FILE Reduce a shard's report to a small file that analyze reads
  faultline history --history DIR        List flaky and long-failing tests, and recurring causes
  faultline mcp --root DIR               Serve the reports under DIR to an MCP host, over stdio
  faultline doctor                       Check the set-up and the model

Options of analyze
  --repo DIR          The checkout (default: the current one, if any)
  --base REF          The branch to compare with; without it no commit can be named
  --head REF          The commit that was tested (default: HEAD)
  --pr-title TEXT     What the change says it does, which tells a rename from a slip
  --pr-body TEXT
  --baseline PATH     A run of the base branch, as a report or a triage document; repeatable
  --history DIR       Use earlier runs and record this one; without --base it is the base branch's
  --config FILE       Error patterns and tags (default: .github/faultline.yml at head)
  --format FORMAT     text (default), markdown, json, html or junit
  --output FILE       Write the result there instead of to standard output
  --fail-on WHEN      never (default), change or any
  --allow-empty       Accept a run with no tests, as --only-changed can give
  --language CODE     en (default) or zh
  --no-triage         List the failures with no verdicts

Experiments, with analyze
  --prove                  Re-run each cause's test, on the base too, and revert the suspect hunk
  --test-command CMD       What runs your tests, such as "npx playwright test"
  --setup-command CMD      Runs before each experiment, for a build or an install
  --working-directory DIR  Where the commands run (default: --repo, or the current folder)
  --prove-timeout MINUTES  For one run (default: 10)
  --prove-budget MINUTES   For all runs (default: 30)

Options of fix
  --test-command CMD        What runs your tests
  --agent-command CMD       A coding agent's CLI; it gets one cause on standard input
  --worker-model NAME       Passed on to the agent
  --max-attempts N          (default: 3)
  --worker-timeout MINUTES  For one worker (default: 15)
  --test-timeout MINUTES    For one run of the tests (default: 30)
  --allow-test-edits        Let a worker change a test whose cause is undecided; never a regression's
  --auto                    Ask nothing
  --resume, --fresh         Go on with an interrupted session, or discard it
  --dry-run                 Find the failures and print the plan; start no worker
  --debug                   Save each worker's prompt and output
  --repo, --base, --pr-title, --pr-body, --config, --setup-command, --working-directory: as for analyze

A model, with analyze, fix and doctor. Its key is FAULTLINE_LLM_API_KEY.
  --llm-base-url URL       An OpenAI-compatible server, with or without /v1
  --llm-model NAME
  --llm-command CMD        A local command instead: prompt on stdin, reply on stdout
  --llm-max-tokens N       Longest reply (default: 4096)
  --llm-temperature N      (default: 0.3)
  --llm-timeout SECONDS    For one call (default: 60)
  --llm-max-calls N        In one run (default: 20)
  --llm-prompt-size N      Most characters in a prompt (default: 11000)
  --llm-extra-body JSON    Further fields for each request
  --llm-images WHEN        Send screenshots: auto (default) or never
  --llm-agent              Let it read the repository for causes that the rules left undecided
  --llm-stream HOW         Show its replies live: auto (default), json or off

Options of doctor
  --repo DIR, --config FILE, --history DIR
  --format FORMAT     text (default) or json

Options of history
  --format FORMAT     text (default) or json
  --output FILE

  --help, --version

Exit codes: 0 done, 1 --fail-on matched, fix left failures or doctor is red, 2 bad input or usage.
`;
