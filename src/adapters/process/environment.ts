// What a user's command does not inherit. It gets all else, the job's own secrets too: without them a test would fail
// on the base as well, and that would clear the change.

/** In a hook or under `git rebase --exec` these name the user's repository, and would turn any git command on it. */
export const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** Our inputs and keys, the runner's tokens, and the files through which a step could alter later steps. */
const OURS = /^(INPUT_|ACTIONS_|FAULTLINE_|GH_TOKEN$|GITHUB_(TOKEN|OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/;

/** For `llm-command`, which may be given one of our keys on purpose, under the name that its program reads. */
export const inheritedVariables = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));

/**
 * A command in a worktree runs the change's code, so it gets no `withheld` value under any name. Nor may a variable
 * lead it to the user's repository, or have it write over their report.
 */
export const inheritedInWorktree = (withheld: readonly string[]): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(inheritedVariables()).filter(
      ([name, value = '']) =>
        !REPOSITORY_VARIABLES.includes(name) &&
        !name.startsWith('PLAYWRIGHT_JSON_') &&
        !withheld.some((secret) => secret && value.includes(secret)),
    ),
  );
