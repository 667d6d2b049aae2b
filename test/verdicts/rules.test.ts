// A scene for each verdict rule, through the whole engine. The rules of experiments are in test/prove.
import { expect, test } from 'vitest';
import { RULES, UNDECIDED } from '../../src/verdicts/rules.ts';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { historyAfter, triageReports, triageTests } from '../support/triage.ts';
import { APP, BREAK, FAILED, FILES, PASSED, SPEC, spec } from '../triage/shapes.ts';

const UNRELATED = { 'README.md': 'Shapes\n' };
const FLAKY = { ...FAILED, outcome: 'flaky' };
const failingWith = (error, at = FAILED.at) => ({ ...FAILED, error, at });
const NO_PROPERTY = "TypeError: Cannot read properties of undefined (reading 'length')";

const PAGE = 'src/page.js';
const pageWith = (markup) => `export function page() {\n  return \`\n    ${markup}\n  \`;\n}\n`;
/** A page, and a test that cannot find its button. */
const NO_BUTTON = {
  files: {
    [PAGE]: pageWith('<button>Measure shape</button>'),
    'src/server.js': "import { page } from './page.js';\n\napp.get('/', page);\n",
    [SPEC]: spec(
      "test('measures', async ({ page }) => {\n  await page.goto('/');\n  await page.getByRole('button', { name: 'Measure shape' }).click();\n});",
    ),
  },
  failure: failingWith(
    "TimeoutError: locator.click: Timeout 5000ms exceeded.\nCall log:\n  - waiting for getByRole('button', { name: 'Measure shape' })\n",
    `${SPEC}:6`,
  ),
};
const SWITCHED = {
  ...NO_BUTTON,
  files: {
    ...NO_BUTTON.files,
    [PAGE]: pageWith("${process.env.FEATURE_SHAPES ? '<button>Measure shape</button>' : ''}"),
  },
};
const RENAME = { [PAGE]: ['Measure shape', 'Work out area'] };
const NEW_SPEC = 'tests/square.spec.js';
const NEW_TEST = { [NEW_SPEC]: spec("test('squares', () => {\n  expect(area(3, 3)).toBe(9);\n});") };
const NEW_TEST_FAILS = { file: NEW_SPEC, title: 'squares', error: notToBe(9, 6), at: `${NEW_SPEC}:5` };

/** The rule, its verdict, its `fromChange`, and what differs from a failure of `FILES` beside an unrelated change. */
const SCENES = [
  ['author-tag', 'infrastructure', false, { failure: failingWith('Error: [INFRASTRUCTURE] No licence server') }],
  [
    'runner-failed',
    'infrastructure',
    false,
    { failure: failingWith("Error: browserType.launch: Executable doesn't exist at /opt/chromium/chrome") },
  ],
  [
    'new-flaky-test',
    'flake',
    true,
    {
      change: { [SPEC]: ['  expect(', '  expect(area(2, 3) - Math.round(Math.random())).toBe(6);\n  expect('] },
      failure: FLAKY,
    },
  ],
  [
    'newly-flaky',
    'flake',
    true,
    {
      ...NO_BUTTON,
      change: RENAME,
      failure: { ...NO_BUTTON.failure, outcome: 'flaky' },
      history: Array(5).fill([PASSED]),
    },
  ],
  ['passed-on-repeat', 'flake', false, { repeats: [PASSED, PASSED] }],
  ['passed-on-retry', 'flake', false, { failure: FLAKY }],
  ['flake-or-change', 'unknown', null, { change: BREAK, failure: { ...FAILED, retries: 1 }, onBase: FLAKY }],
  ['flakes-on-base', 'flake', false, { onBase: FLAKY }],
  ['outage-or-change', 'unknown', null, { change: BREAK, failure: failingWith(notToBe(6, 'Service unavailable')) }],
  [
    'down-or-change',
    'unknown',
    null,
    {
      change: { 'package.json': ['"module"', '"module", "scripts": { "start": "node src/main.js" }'] },
      failure: failingWith('Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/'),
    },
  ],
  ['service-down', 'environment', false, { failure: failingWith('Error: getaddrinfo ENOTFOUND rates.example.test') }],
  [
    'doubt-or-change',
    'unknown',
    null,
    { ...SWITCHED, change: { [PAGE]: ['  return', "  if (new Date().getDay() === 0) return '';\n  return"] } },
  ],
  ['outside-cause-fits', 'environment', false, SWITCHED],
  ['known-message', 'test-bug', null, { failure: failingWith('Error: route.fulfill: Route is already handled!') }],
  ['test-code-throws', 'test-bug', null, { failure: failingWith(NO_PROPERTY) }],
  [
    'stale-on-base',
    'drift',
    false,
    {
      ...NO_BUTTON,
      files: { ...NO_BUTTON.files, [PAGE]: pageWith('<button>Work out area</button>') },
      onBase: NO_BUTTON.failure,
    },
  ],
  ['fails-on-base', 'regression', false, { onBase: FAILED }],
  [
    'changed-test',
    'test-bug',
    true,
    { change: { [SPEC]: ['toBe(6)', 'toBe(7)'] }, failure: failingWith(notToBe(7, 6)) },
  ],
  ['changed-test', 'test-bug', true, { change: NEW_TEST, failure: NEW_TEST_FAILS }],
  ['new-test-or-new-code', 'regression', true, { change: { ...NEW_TEST, ...BREAK }, failure: NEW_TEST_FAILS }],
  [
    'changed-data',
    'data',
    true,
    {
      files: { ...NO_BUTTON.files, [PAGE]: pageWith(''), 'data/tools.json': '[\n  { "name": "Measure shape" }\n]\n' },
      failure: NO_BUTTON.failure,
      change: { 'data/tools.json': RENAME[PAGE] },
    },
  ],
  ['stated-rename', 'drift', true, { ...NO_BUTTON, change: RENAME, message: 'Say "Work out area"' }],
  ['apparent-rename', 'drift', true, { ...NO_BUTTON, change: RENAME, message: 'Polish the page' }],
  [
    'added-step',
    'drift',
    true,
    {
      files: {
        ...NO_BUTTON.files,
        [PAGE]: pageWith('<button id="measure">Measure shape</button>\n    <script src="/measure.js"></script>'),
        'public/measure.js': "document.querySelector('#measure').onclick = () => {\n  show('Measured');\n};\n",
        [SPEC]: NO_BUTTON.files[SPEC].replace(
          'click();\n',
          "click();\n  await expect(page.getByText('Measured')).toBeVisible();\n",
        ),
      },
      change: { 'public/measure.js': ['  show(', "  if (!confirm('Are you sure?')) return;\n  show("] },
      failure: failingWith(
        "Error: expect(locator).toBeVisible() failed\n\nLocator: getByText('Measured')\nExpected: visible\nTimeout: 5000ms\nError: element(s) not found\n",
        `${SPEC}:7`,
      ),
    },
  ],
  [
    'direct-link',
    'regression',
    true,
    {
      change: { [APP]: ['width *', 'width.side.length *'] },
      failure: failingWith(NO_PROPERTY, [`${APP}:2`, FAILED.at]),
    },
  ],
  ['reached-change', 'regression', null, { change: BREAK }],
  ['reached-change', 'regression', null, { change: BREAK, onBase: PASSED }],
  ['fails-otherwise-on-base', 'regression', null, { onBase: failingWith(notToBe(6, 'none')) }],
  [
    'app-throws',
    'regression',
    null,
    { failure: { ...FAILED, output: `${NO_PROPERTY}\n    at area (/ci/app/${APP}:2:10)\n` } },
  ],
  ['undecided', 'unknown', null, {}],
];

test.each(SCENES)('%s says %s, and fromChange is %s', async (rule, verdict, fromChange, scene) => {
  const { files, change = UNRELATED, message = 'Tidy', failure = FAILED, repeats = [], onBase, history } = scene;
  const repository = memoryRepository({ ...FILES, ...files });
  const commit = repository.commit(message, change);
  const report = memoryReport([failure, ...repeats], { files: repository.filesAt(), repeatEach: 1 + repeats.length });
  const { clusters } = await triageReports([report], {
    repository,
    baseline: onBase && [memoryReport([onBase], { files: repository.filesAt() })],
    history: history && (await historyAfter(history)),
  });
  expect(clusters).toMatchObject([{ rule, verdict, fromChange }]);
  expect(new Set(clusters[0].suspects.map((suspect) => suspect.commit))).toEqual(new Set(fromChange ? [commit] : []));
});

test("a new test of new code names both, the app's hunk first", async () => {
  const repository = memoryRepository(FILES);
  repository.commit('Cover squares', NEW_TEST);
  repository.commit('Tidy', BREAK);
  const [{ suspects }] = (await triageTests([NEW_TEST_FAILS], { repository })).clusters;
  expect(suspects.map(({ file }) => file)).toEqual([APP, NEW_SPEC]);
});

test.each([
  ['retitled', { [SPEC]: ['measures', 'squares'] }, { ...FAILED, title: 'squares' }],
  ['moved', { [SPEC]: null, [NEW_SPEC]: FILES[SPEC] }, { ...FAILED, file: NEW_SPEC, at: `${NEW_SPEC}:5` }],
])('a test that was only %s does not make its failure the fault of the change', async (_, change, failure) => {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', change);
  expect((await triageTests([failure], { repository })).clusters).toMatchObject([{ fromChange: null, suspects: [] }]);
});

test('every rule has a scene', () => {
  expect(new Set(SCENES.map(([rule]) => rule))).toEqual(new Set([...RULES, UNDECIDED].map(({ id }) => id)));
});
