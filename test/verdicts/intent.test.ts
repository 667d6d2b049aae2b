import { describe, expect, test } from 'vitest';
import { meantBy, statedHunk } from '../../src/verdicts/intent.ts';

/** `edit` is the removed and the added line, and `got` what the test expected and received. */
function sceneOf(message, { edit, got = [], replaced, file = 'src/app.js', role = 'code', ...more }) {
  const [removed, added] = (edit ?? [0, 1].map((side) => replaced?.[side] && `<b>${replaced[side]}</b>`)).map((text) =>
    text ? text.split('\n') : [],
  );
  const link = replaced
    ? {
        kind: 'value-replaced',
        direct: true,
        strength: 1,
        replaced: { from: replaced[0], to: replaced[1], kept: more.kept },
      }
    : { kind: 'reach', direct: false, strength: 1 };
  const symptom = { headline: '', message: '', expected: got.slice(0, 1), received: got.slice(1), ...more.symptom };
  const finding = { symptom, sought: more.sought ?? [], facts: more.facts ?? [], capture: { snapshot: more.page } };
  const change = { description: more.description ?? '', files: more.files ?? [] };
  return [
    { hunk: { file, removed, added }, role, anchor: '', commit: { message }, links: [link], reached: true },
    { finding, ranked: more.ranked ?? [], change, isNewTest: more.isNewTest },
  ];
}
const intent = (message, scene) => meantBy(...sceneOf(message, scene)).intent;
const changed = (path, before, after) => ({ path, patch: `@@ -1 +1 @@\n-${before}\n+${after}\n` });

describe('a replaced text', () => {
  test.each([
    ['Say "Log in" on the button', 'Sign in', 'Log in', 'stated'],
    ['按钮改为立即购买', '提交订单', '立即购买', 'stated'],
    ['Remove the print button', 'Print', undefined, 'stated'],
    ['去掉打印按钮', '打印', undefined, 'stated'],
    ['Reword the empty state', 'Nothing here', 'No notes yet', 'apparent'],
    ['Call the service once', 'Nothing here', 'No notes yet', 'apparent'],
    ['Add a Duplicate action', 'Delete', 'Duplicate', undefined],
    ['Add Duplicate in place of Delete', 'Delete', 'Duplicate', 'stated'],
    ['Polish the last step', '/orders', '/login', undefined],
    ['Restyle the field', 'Search', 'wide', undefined],
    ['Polish the badge', 'open', 'closed', undefined],
    ['Refactor the header', 'Sign in', 'Sign out', undefined],
    ['Simplify the call', 'Sign in', 'Sign out', undefined],
    ['重构页头', '登录', '退出', undefined],
    ['Reword the button', 'Continue', 'Contniue', undefined],
    ['Polish the header', 'Print', undefined, undefined],
    ['Tune page 2 of the list', '20', '2', undefined],
  ])('"%s", %s to %s: %s', (message, from, to, expected) => {
    expect(intent(message, { replaced: [from, to] })).toBe(expected);
  });

  test('may be a test id that a refactor changes', () => {
    const sought = [{ by: 'attribute', text: 'user-menu' }];
    const scene = { replaced: ['user-menu', 'account-menu'], sought };
    expect(intent('Refactor the header', { ...scene, symptom: { element: 'absent' } })).toBe('apparent');
    expect(intent('Refactor the header', scene)).toBeUndefined();
  });

  test('by one that the commit does not write is a mix-up, unless the author names it', () => {
    const scene = { replaced: ['Accept', 'Decline'], edit: ['<b>Accept</b>', "<b>{t('shared.no')}</b>"] };
    expect(intent('Share the labels', scene)).toBeUndefined();
    expect(intent('Say Decline', scene)).toBe('stated');
  });

  test.each([
    ['- heading "All done"', 'apparent'],
    ['- paragraph: All done', undefined],
    ['- heading "Something went wrong"', undefined],
    ['- heading "All done"\n- heading "Have a rest"', undefined],
  ])('by another hunk of the commit, on a page with %j: %s', (page, answer) => {
    const hunk = { removed: [], added: ['<h2>All done</h2>', '<h2>Have a rest</h2>'] };
    const scene = { replaced: ['No tasks'], sought: [{ by: 'text', text: 'No tasks', role: 'heading' }], page };
    const ranked = [{ hunk, commit: {}, role: 'code' }];
    expect(intent('Redesign the empty state', { ...scene, symptom: { element: 'absent' }, ranked })).toBe(answer);
  });

  test('that is still defined elsewhere was mixed up, not reworded', () => {
    expect(
      intent('Move the strings into a table', { replaced: ['Save', 'Saved changes'], kept: true }),
    ).toBeUndefined();
  });

  test('is stated by another test that the change updates alike', () => {
    const files = [changed('e2e/a.spec.ts', "await press('Sign in');", "await press('Enter');")];
    expect(intent('Refactor the header', { replaced: ['Sign in', 'Enter'], files })).toBe('stated');
  });
});

describe('a value that the test received', () => {
  test.each([
    ['Show 12 on a page', 'size = 8', 'size = 12', '8', '12', 'stated'],
    ['Load five at first', 'limit = 3', 'limit = 5', '3', '5', 'stated'],
    ['期限延长到21天', 'DAYS = 14', 'DAYS = 21', '请在14天内归还', '请在21天内归还', 'stated'],
    ['Raise the fee to $6.50', 'FEE = 499', 'FEE = 650', '$4.99', '$6.50', 'stated'],
    ['Raise VAT to 21%', 'VAT = 0.2', 'VAT = 0.21', '120.00', '121.00', 'stated'],
    ['Sort by newest at first', "order = 'name'", "order = 'newest'", 'name', 'newest', 'stated'],
    ['Say "mice"', '', "plural: 'mice'", '3 mouses', '3 mice', 'stated'],
    ['Add a Guest level', '', "'Guest',", 'Member', 'Guest', undefined],
    ['Drop the Activity tab', "'Activity',", '', '3', '2', 'stated'],
    ['Write "1h 30m"', '`${m} min`', '`${h}h ${m}m`', '90 min', '1h 30m', 'stated'],
    ['Spell out the month', "month: 'short'", "month: 'long'", '3 Feb 2025', '3 February 2025', 'stated'],
    ['Polish the note', '<p>Only {n} left</p>', '<p>{n} in stock</p>', 'Only 3 left', '3 in stock', 'apparent'],
    ['Say "in stock"', '<p>Only {n} left</p>', '<p>{m} in stock</p>', 'Only 3 left', '4 in stock', undefined],
    ['Say "Good day"', '<p>Home</p>', '<p>Good day, {user.nick}</p>', 'Home', 'Good day,', undefined],
    ['Share the labels', '<b>Accept</b>', "<b>{t('shared.decline')}</b>", 'Accept', 'Decline', undefined],
    ['Simplify rounding', 'Math.round(x)', 'Math.floor(x)', '2.68', '2.67', undefined],
    ['Read the size from the config', 'size = 1', 'size = 5', '1', '5', undefined],
    ['Tune the list (#12)', 'size = 8', 'size = 12', '8', '12', undefined],
    ['Show 12 on a page', 'size = 8', 'size = 12', '8', '11', undefined],
    ['Raise VAT to 8%', 'VAT = 0.05', 'VAT = 0.8', '5.00', '80.00', undefined],
    ['Add an Activity tab', '', "'Activity',", '2', '4', undefined],
    ['Mark late tasks Overdue', '', "if (due > now) return 'Overdue';", 'Open', 'Overdue', undefined],
    ['Show the month first', "month: 'a'", "month: 'b'", '03/02/2025', '02/03/2025', undefined],
    ['Show the count', 'count(n)', 'counted(n)', '1 item', '1 items', undefined],
  ])('"%s", %s to %s, %s to %s: %s', (message, before, after, expected, received, answer) => {
    expect(intent(message, { edit: [before, after], got: [expected, received] })).toBe(answer);
  });

  test('is not taken over when it is worked out from the setting that the author gives', () => {
    const scene = { edit: ['VAT = 0.2', 'VAT = 0.21'], got: ['120.00', '7.00'] };
    expect(meantBy(...sceneOf('Raise VAT to 21%', scene))).toMatchObject({ intent: 'stated', value: undefined });
  });

  test.each([
    ['- tab "Files"|- tab "Activity"', 'stated'],
    ['- listitem: Files|- listitem:|  - link "Activity"', 'stated'],
    ['- tab "Files"|- tab "Files"', undefined],
    ['- link "Activity"|- row "Ann"|- row "Ann"', undefined],
  ])('is a count that a new item explains, on a page with %s: %s', (lines, answer) => {
    const scene = { edit: ['', "'Activity',"], got: ['1', '2'], page: lines.replaceAll('|', '\n') };
    expect(intent('Add an Activity tab', scene)).toBe(answer);
  });

  test.each([
    ['12', true],
    ['96', false],
  ])('is explained by a lesser lead only if the author gives that very value: %s', (received, isExplained) => {
    const [lead, c] = sceneOf('Show 12 on a page', { edit: ['size = 8', 'size = 12'], got: ['64', received] });
    const [other] = sceneOf('Fix the sum', { edit: ['a + b', 'a * b'] });
    expect(statedHunk({ ...c, ranked: [lead, other] })).toBe(lead);
    expect(statedHunk({ ...c, ranked: [other, lead] }) === lead).toBe(isExplained);
  });

  test('is read from the page when the locator found nothing', () => {
    const scene = {
      edit: ['gb: 10', 'gb: 15'],
      sought: [{ by: 'text', text: '2 of 10 GB' }],
      symptom: { element: 'absent' },
    };
    expect(intent('Give 15 GB', { ...scene, page: '- status: 2 of 15 GB' })).toBe('stated');
    expect(intent('Give 15 GB', { ...scene, page: '- status: 2 of 1 GB' })).toBeUndefined();
  });
});

test.each([
  ['Round the corners: radius of the cards', 'border-radius: 8px;', 'stated'],
  ['More padding on cards', 'padding: 2em;', 'stated'],
  ['Tidy the padding', 'padding: 2em;', undefined],
  ['Fix the login', 'padding: 2em;', undefined],
])('a screenshot after "%s"', (message, added, expected) => {
  const symptom = { headline: 'Error: expect(page).toHaveScreenshot(expected) failed' };
  expect(intent(message, { edit: ['padding: 1em;', added], file: 'a.css', role: 'style', symptom })).toBe(expected);
});

test.each([
  ['Render the results as a section each', 'stated'],
  ['Get rid of the table', 'stated'],
  ['Speed up the table', undefined],
])('a selector for markup that is gone after "%s"', (message, expected) => {
  const symptom = { element: 'absent', locator: "locator('table td')" };
  expect(intent(message, { edit: ['<table>', '<section>'], symptom })).toBe(expected);
});

test.each([
  ['Add a Size column', '', "'Size',", '  Name|+ Size', 'stated'],
  ['Add a column', '', "'Size',", '  Name|+ Size', undefined],
  ['Add a Size column', "'Date',", "'Size',", '  Name|- Date|+ Size', undefined],
  ['Add a Size column', '', "'Size',", '  Name|+ Size|+ Size', undefined],
  ['Drop the Size column', "'Size',", '', '  Name|- Size', 'stated'],
  ['Widen the Size column', "'Size',", '', '  Name|- Size', undefined],
  ['Put Size first', '', "'Size',", '+ Size|  Name|- Size', 'stated'],
  ['Sort by Size', '', "rows.sort(by('Size'))", '+ Size|  Name|- Size', undefined],
])('a list after "%s", %s to %s, with %s: %s', (said, before, after, rows, answer) => {
  const lines = rows.split('|').map((row) => `${row[0]}   "${row.slice(2)}",\n`);
  const symptom = { message: `  Array [\n${lines.join('')}  ]` };
  expect(intent(said, { edit: [before, after], symptom })).toBe(answer);
});

describe('whatever the commit says', () => {
  const renamed = { replaced: ['Your basket', 'Your bag'] };

  test.each([
    'cart.title',
    'Cart.title',
    'shop:title',
    'CART_TITLE',
    'cartTitle',
    'Your undefined',
    'NaN items',
    'Your [object Object]',
    'Your {thing}',
    'Your {{ thing }}',
    'Your %s',
    'Your null',
  ])('%s is not meant', (text) => {
    expect(intent(`Say ${text}`, { replaced: ['Your basket', text] })).toBeUndefined();
    expect(intent('Say "Your bag"', { ...renamed, got: ['Your basket', text] })).toBeUndefined();
  });

  test('a new test is not stale', () => {
    expect(intent('Say "Your bag"', { ...renamed, isNewTest: true })).toBeUndefined();
  });

  test('a key of one word is not meant', () => {
    const files = [changed('src/cart.js', "'Basket'", "t('bag')")];
    expect(intent('Say bag', { replaced: ['Basket', 'bag'], files })).toBeUndefined();
  });

  test('code elsewhere on the page vetoes, and a file name does not', () => {
    const files = [changed('locales/en.json', '"total": "Total",', '"sum": "Total",')];
    const on = (page) => intent('Say "Your bag"', { ...renamed, files, page });
    expect(['- text: $NaN', '- text: cart.total', '- text: total.csv'].map(on)).toEqual([
      undefined,
      undefined,
      'stated',
    ]);
  });

  test.each([
    ['/my/orders', 'stated'],
    ['/orders', undefined],
  ])('after a move from /my/orders to /orders, a 404 for %s gives %s', (path, answer) => {
    const facts = [{ kind: 'request', status: 404, url: `http://localhost${path}` }];
    expect(intent('Move to /orders', { replaced: ['/my/orders', '/orders'], facts })).toBe(answer);
  });

  test('an exception or a failed request vetoes, and a refusal that the test provokes does not', () => {
    const facts = [{ kind: 'page-error' }, { kind: 'request', status: 500 }, { kind: 'request', status: 401 }];
    const answers = facts.map((fact) => intent('Say "Your bag"', { ...renamed, facts: [fact] }));
    expect(answers).toEqual([undefined, undefined, 'stated']);
  });
});
