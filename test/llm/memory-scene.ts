// The project of scene.ts in memory, triaged in this process with the CLI's flags for a model.
import { vi } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.ts';
import { openHistory } from '../../src/cli/history-folder.ts';
import { openConsultant } from '../../src/cli/llm/open.ts';
import { render } from '../../src/cli/render.ts';
import { secretsInEnvironment } from '../../src/cli/terminal.ts';
import { shouldFail } from '../../src/document/fail-on.ts';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { startModel } from '../support/model-server.ts';
import { triageInFull } from '../support/triage.ts';
import { COMMITS, FILES, PIXEL, PLANTED } from './scene.ts';

const PRICE = {
  file: 'tests/price.spec.js',
  title: 'totals a cart',
  error: "TypeError: Cannot read properties of undefined (reading 'cents')",
  at: ['src/price.js:3', 'tests/price.spec.js:37'],
  retries: 1,
  output: `${PLANTED}\n`,
  attachments: [{ name: 'screenshot', contentType: 'image/png', body: Buffer.from(PIXEL, 'base64') }],
};
const QUEUE = {
  file: 'tests/queue.spec.js',
  title: 'drains the queue',
  error: notToBe('drained', 'stuck'),
  at: 'tests/queue.spec.js:4',
  retries: 1,
};
const RETRY = { file: 'tests/retry.spec.js', title: 'wakes up', error: notToBe('awake', 'asleep'), outcome: 'flaky' };
const MANY = ['apples', 'bridges', 'candles', 'drums', 'engines', 'fences', 'gardens'].map((name) => ({
  file: `tests/many/${name}.spec.js`,
  title: `counts ${name}`,
  error: `Error: ${name} ${[...name].reverse().join('')}`,
  retries: 1,
}));
const RUNS = { price: [PRICE], again: [PRICE], queue: [QUEUE], mixed: [PRICE, QUEUE, RETRY], many: MANY };

/** Does `work` with these variables set, and adds what it wrote to standard error. */
async function withEnvironment(env, work) {
  for (const variable of Object.entries(env)) vi.stubEnv(...variable);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  try {
    return { ...(await work()), stderr: write.mock.calls.map(([text]) => text).join('') };
  } finally {
    write.mockRestore();
    vi.unstubAllEnvs();
  }
}

export function memoryScene() {
  const repository = memoryRepository(FILES);
  for (const commit of COMMITS) repository.commit(...commit);

  /** Triages one of `RUNS`. */
  const triage = (name, flags, env = {}) =>
    withEnvironment(env, async () => {
      const options = parseArguments('analyze', flags);
      const { one } = options;
      const minute = Object.keys(RUNS).indexOf(name);
      const reports = [memoryReport(RUNS[name], { files: repository.filesAt(), minute })];
      const [folder, secrets] = [one('history'), secretsInEnvironment()];
      const history = folder ? await openHistory({ folder, reports, head: 'HEAD' }) : undefined;
      const { document, record } = await triageInFull(reports, {
        repository,
        secrets,
        consultant: await openConsultant(options, undefined),
        history: history?.store,
        language: one('language'),
        pullRequest: { title: one('pr-title') ?? '', body: one('pr-body') ?? '' },
      });
      await history?.save(record);
      const [cluster] = document.clusters;
      return {
        document,
        cluster,
        diagnosis: cluster.diagnosis,
        notes: document.notes.join('\n'),
        failsOnChange: shouldFail(document, 'change'),
        headline: async () => (await render({ document }, 'text', {})).split('\n')[0],
      };
    });

  /** Triages a run with a server that gives `answer`. */
  async function ask(name, answer, flags = [], { env = {}, ...options } = {}) {
    const server = await startModel(answer, options);
    return { server, ...(await triage(name, [...server.flags, ...flags], env)) };
  }
  return { repository, triage, ask };
}
