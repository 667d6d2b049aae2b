export const USAGE = `Faultline tells you whether a failed test run comes from your change, and from which line.

Usage
  faultline analyze PATH... [options]    Triage one run: report files, folders, zips or globs
  faultline digest PATH... --output FILE Reduce a shard's report to a small file that analyze reads
  faultline history --history DIR        List flaky and long-failing tests, and recurring causes

Options of analyze
  --repo DIR          The checkout (default: the current one, if any)
  --base REF          The branch to compare with; without it no commit can be named
  --head REF          The commit that was tested (default: HEAD)
  --pr-title TEXT     What the change says it does, which tells a rename from a slip
  --pr-body TEXT
  --baseline PATH     A run of the base branch, as a report or a triage document; repeatable
  --history DIR       Use earlier runs and record this one; without --base it is the base branch's
  --config FILE       Error patterns and tags (default: .github/faultline.yml at head)
  --format FORMAT     text (default), markdown or json
  --output FILE       Write the result there instead of to standard output
  --fail-on WHEN      never (default), change or any

Experiments, with analyze
  --prove                  Re-run each cause's test, on the base too, and revert the suspect hunk
  --test-command CMD       What runs your tests, such as "npx playwright test"
  --setup-command CMD      Runs before each experiment, for a build or an install
  --working-directory DIR  Where the commands run (default: --repo, or the current folder)
  --prove-timeout MINUTES  For one run (default: 10)
  --prove-budget MINUTES   For all runs (default: 30)

Options of history
  --format FORMAT     text (default) or json
  --output FILE

  --help, --version

Exit codes: 0 done, 1 --fail-on matched, 2 bad input or usage.
`;
