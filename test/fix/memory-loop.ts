// `faultline fix` with every port in memory. The one place where the loop's tests put it together.
import { vi } from 'vitest';
import { reportRows } from '../../src/cli/fix/report.ts';
import { sessionFor } from '../../src/cli/fix/resume.ts';
import { textOf } from '../../src/cli/fix/screen.ts';
import { settingsIn } from '../../src/cli/fix/settings.ts';
import { EditVerifier } from '../../src/fix/edit-verifier.ts';
import { runLoop } from '../../src/fix/loop.ts';
import { memoryRunner } from './memory-runner.ts';
import { edited, filesIn, memoryCheckout } from './memory-workspace.ts';
import { FILES } from './shapes.ts';

const progress = { stage: (_, work) => work() };

/**
 * The `Worker` port. It takes the first step whose `attempt` and `about` (a failing test) fit, awaits its `meanwhile`,
 * makes its `edits` and `says` its words. The step's other fields are those of `Work`.
 */
function scriptedWorker(steps, calls) {
  return {
    kind: 'agent',
    async work({ snapshot, prompt, attempt }) {
      const tests = /## Failing tests([^#]*)/.exec(prompt)?.[1] ?? '';
      const step = steps.find((one) => (one.attempt ?? attempt) === attempt && tests.includes(one.about ?? ''));
      const { edits = {}, says = '', meanwhile, ...work } = step ?? {};
      calls.push({ attempt, prompt, files: filesIn(snapshot) });
      await meanwhile?.();
      return { snapshot: edited(snapshot, edits), prompt, output: says, reply: says, ...work };
    },
  };
}

function memoryRecords(saved) {
  const logs = {};
  return {
    logs,
    sessionFile: 'session.json',
    readSession: () => saved,
    saveSession(text) {
      saved = text;
    },
    saveLog(file, text) {
      logs[file] = text;
    },
    savePatch: (file) => `patches/${file}`,
  };
}

async function quietly(work) {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return work().finally(() => write.mockRestore());
}

/** The project of shapes.ts with these files too, green on its base. */
export function shapesInMemory(files = {}) {
  const checkout = memoryCheckout({ ...FILES, ...files });

  /** With `steps` there is a worker. `script` is `memoryRunner`'s, `saved` a session's text, and `ask` the user. */
  async function fix(flags, { steps, script, saved, ask } = {}) {
    const settings = settingsIn(['--test-command', 'playwright test', ...flags]);
    const { has } = settings.options;
    const [workspace, testRunner, records] = [
      checkout.workspace(has('base')),
      memoryRunner(script),
      memoryRecords(saved),
    ];
    const session = await quietly(() => sessionFor(settings, records, settings.testCommand, false));
    const calls = [];
    const worker = steps && scriptedWorker(steps, calls);
    const verifier = new EditVerifier({ workspace, testRunner, hasBase: has('base'), inputs: {} }, session, progress);
    const ending = await runLoop(
      { verifier, workspace, worker, records, session, debug: has('debug'), progress, onTrial() {} },
      { maxAttempts: settings.maxAttempts, ask, onAttempt() {} },
    );
    const paths = { logs: 'logs', patches: 'patches', sessionFile: records.sessionFile };
    const rows = reportRows(ending, { settings, chosenWorker: { description: 'scripted' }, session, paths });
    return {
      stopped: ending.reason,
      // Unwrapped, so that a test need not know where a line breaks.
      report: textOf(rows).replace(/\s+/g, ' '),
      trials: session.trials,
      saved: records.readSession(),
      logs: records.logs,
      runSizes: testRunner.sizes,
      calls,
    };
  }
  return { ...checkout, fix };
}
