// What the same failure on the base shows, when the test uses a server that the experiments did not start.
import { expect, test } from 'vitest';
import { serversUsedBy } from '../../src/experiments/shared-servers.ts';
import { APP, notFound, request, traceOf, triageCaptured } from '../support/captures.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';

const API = 'http://localhost:8000';
const FILES = {
  'src/loans.js': 'export function loans() {\n  return 1 + 1;\n}\n',
  'tests/a.spec.js': "import { loans } from '../src/loans.js';\n\ntest('lists', () => {\n  loans();\n});\n",
};
const EDIT = { 'src/loans.js': ['1 + 1', '1 - 1'] };
const failed = (title, requests, error = notFound(`getByText('${title}')`)) => ({
  file: 'tests/a.spec.js',
  title,
  error,
  at: 'tests/a.spec.js:4',
  retries: 1,
  trace: traceOf(requests),
});

/** The tests fail on every commit. `outside` are the origins that stay up between the runs. */
async function prove(tests, outside, edit = EDIT) {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', edit);
  const testRunner = {
    ...scriptedRunner(repository, () => tests),
    outsideServers: async (addresses) =>
      addresses.filter((one) => outside.includes(one)).map((one) => new URL(one).host),
  };
  return (await triageCaptured(tests, { repository, testRunner })).clusters;
}

const USES_API = [failed('lists', [request(`GET ${API}/loans`, 200)])];

test("an API that outlasts the runs may run the change's code, so the base clears nothing", async () => {
  const [cluster] = await prove(USES_API, [API]);
  expect(cluster.fromChange).toBeNull();
  expect(cluster.diagnosis.rootCause).toContain('both runs used the server at `localhost:8000`');
});

test.each([
  ['the runs start the API', USES_API, [], EDIT],
  ['the change is to the README', USES_API, [API], { 'README.md': 'Loans.\n' }],
  ['the test mocks the API', [failed('lists', [request(`GET ${API}/loans`, 200, { mocked: true })])], [API], EDIT],
])('the base clears the change when %s', async (_, tests, outside, edit) => {
  expect(await prove(tests, outside, edit)).toMatchObject([{ fromChange: false, rule: 'same-on-base' }]);
});

test('an outage that is over when the tests run again is no flake, and clears nothing', async () => {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', EDIT);
  const testRunner = scriptedRunner(repository, () => [{ file: 'tests/a.spec.js', title: 'lists' }]);
  const tests = [failed('lists', [request(`GET ${APP}/api/lists`, 502)])];
  expect((await triageCaptured(tests, { repository, testRunner })).clusters).toMatchObject([
    { rule: 'does-not-repeat', verdict: 'environment', fromChange: null },
  ]);
});

const askedDirectly = (status) => [
  failed('lists', [request('GET /api/me', 200, { age: 1 }), request(`GET ${API}/loans`, status, { direct: true })]),
];

test('a service that the runs start, and that is unavailable on the base too, is not the change', async () => {
  expect(await prove(askedDirectly(503), [])).toMatchObject([{ verdict: 'environment', fromChange: false }]);
});

test.each([
  ['it outlasts the runs', askedDirectly(503), [API]],
  ['it answers for a service behind it', askedDirectly(502), []],
  ['only the app says so', [failed('lists', [request(`GET ${APP}/api/lists`, 503)])], []],
])('an unavailable service stays undecided when %s', async (_, tests, outside) => {
  expect(await prove(tests, outside)).toMatchObject([
    { fromChange: null, diagnosis: { rootCause: expect.stringContaining('clears nothing') } },
  ]);
});

test.each([
  ['comes and goes on both sides clears the change', 2, false],
  ['is down in every repeat does not', 1, null],
])('a service that %s', async (_, every, fromChange) => {
  const error = `Error: expect(response).toBeOK() failed\nCall log:\n  - → GET ${APP}/api/lists\n  - ← 503 Service Unavailable`;
  const test = { ...failed('lists', [], error), trace: undefined };
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', EDIT);
  const testRunner = scriptedRunner(repository, (_, { repeat }) => [
    repeat % every ? { ...test, error: undefined } : test,
  ]);
  const onCI = [{ ...test, outcome: 'flaky' }];
  expect((await triageCaptured(onCI, { repository })).clusters).toMatchObject([{ fromChange: null }]);
  const { clusters } = await triageCaptured(onCI, { repository, testRunner });
  expect(clusters).toMatchObject([{ verdict: 'flake', fromChange, experiments: { runs: 2 } }]);
});

test('a service whose outage the app passed on is looked for, though the test never asked it', () => {
  const outage = { url: `${API}/loans`, status: 503 };
  expect(serversUsedBy({ finding: { capture: { trace: traceOf() }, symptom: {}, outage } })).toEqual([APP, API]);
});

test('an outage that reading cleared for one test only is one cause once the base has it', async () => {
  const SITE = 'https://maps.example.org/';
  const lost = { failure: 'net::ERR_NAME_NOT_RESOLVED' };
  const tests = [
    failed('lists', [request(`GET ${SITE}pins`, 0, lost)]),
    failed('opens', [request(`GET ${SITE}`, 0, { ...lost, kind: 'document' })]),
  ];
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', EDIT);
  expect((await triageCaptured(tests, { repository })).clusters).toHaveLength(2);
  expect(await prove(tests, [])).toMatchObject([{ fromChange: false, tests: [{}, {}] }]);
});
