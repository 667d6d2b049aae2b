import { memoryReport } from './memory-reports.ts';
import { withChanges } from './memory-repository.ts';

function isSelected({ file, title }, { test, others = [], scope }) {
  if (!test) return false;
  return (
    scope === 'suite' ||
    [test, ...others].some((wanted) => wanted.file === file && (scope === 'file' || wanted.title === title))
  );
}

/**
 * The `TestRunner` port over a repository in memory. `script(files, run)` says how the suite does on those files, and is
 * called for each `run.repeat`. It returns the tests as `memoryReport` takes them, or `{ errors, output }`, `{ problem }` or
 * `{ stop }`. `runs` lists what was asked for.
 */
export function scriptedRunner(repository, script) {
  const runs = [];
  return {
    runs,
    async run(run) {
      runs.push(run);
      const restored = (run.restore?.files ?? []).map((file) => [file, repository.filesAt(run.restore.commit)[file]]);
      const files = withChanges(repository.filesAt(run.commit), Object.fromEntries([...restored, ...run.edits]));
      const tests = [];
      for (let repeat = 0; repeat < run.times; repeat++) {
        const answer = script(files, { ...run, repeat });
        if (answer.errors)
          return { reports: [memoryReport([], { errors: answer.errors, files })], output: answer.output };
        if (!Array.isArray(answer)) return answer;
        tests.push(...answer.filter((test) => isSelected(test, run)).map((test) => ({ ...test, retries: 0 })));
      }
      return { reports: [memoryReport(tests, { files })] };
    },
  };
}
