// Runs before each file of unit tests, which stay quick because they start no process.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { afterAll, afterEach } from 'vitest';

for (const name of ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync']) {
  childProcess[name] = (command) => {
    globalThis.refusedProcess = new Error(
      `A unit test started "${command}". Use the parts in memory from test/support, or name the file *.e2e.test.ts.`,
    );
    throw globalThis.refusedProcess;
  };
}
syncBuiltinESMExports();

/** The code under test may have caught the error. It is kept in a global, since modules outlive this file's run. */
function failIfRefused() {
  const refusal = globalThis.refusedProcess;
  globalThis.refusedProcess = undefined;
  if (refusal) throw refusal;
}

afterEach(failIfRefused);
afterAll(failIfRefused);
