// A new test that asks for a link, on a page that has a button of that name.
import { expect, test } from 'vitest';
import { notFound, triageCaptured } from '../support/captures.ts';
import { memoryRepository } from '../support/memory-repository.ts';

const SPEC = 'tests/desk.spec.js';
const page = (controls) => `export const desk = () => \`\n<h1>Desk</h1>\n${controls}\n\`;\napp.get('/', desk);\n`;

async function causeAfter(before, after) {
  const repository = memoryRepository({ 'src/desk.js': page(before) });
  repository.commit('Work on the desk', {
    'src/desk.js': page(after),
    [SPEC]: `test('renews', async ({ page }) => {\n  await page.goto('/');\n  await page.getByRole('link', { name: 'Renew all' }).click();\n});\n`,
  });
  const error = notFound("getByRole('link', { name: 'Renew all' })");
  const failed = { file: SPEC, title: 'renews', error, at: `${SPEC}:3`, snapshot: '- button "Renew all"\n' };
  return (await triageCaptured([failed], { repository })).clusters[0];
}

test('the test is wrong where the button was there before', async () => {
  const cause = await causeAfter('<button>Renew all</button>', '<button>Renew all</button>\n<p>Due soon</p>');
  expect(cause).toMatchObject({ verdict: 'test-bug', fromChange: true });
  expect(cause.suspects[0].file).toBe(SPEC);
});

test('either may be wrong where the change writes the button too, so both are named', async () => {
  const cause = await causeAfter('', '<button>Renew all</button>');
  expect(cause).toMatchObject({ rule: 'new-test-or-new-code', fromChange: true });
  expect(cause.suspects.map(({ file }) => file)).toEqual(['src/desk.js', SPEC]);
});
