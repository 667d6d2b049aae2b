import { spec } from './scene-project.ts';

const link = (id, href) => `export const ${id}Page = () => \`<a href="${href}">Follow me</a>\`;\n`;
const FOLLOW = "await page.getByText('Follow me').click();\n  ";

/** Changes that are meant, and whose tests a patch must mend. */
export const RENAMES = [
  {
    about: 'a label, in a spec with CRLF, tabs, double quotes and no final newline',
    id: 'signup',
    message: 'Reword the surname field',
    html: '<label>«Surname→Family name» <input></label>',
    tests: {
      'e2e/signup.spec.ts': [
        'import { test } from "@playwright/test"',
        'test("asks for the Surname", async ({ page }) => {',
        '\tawait page.goto("/signup") // Surname comes first',
        '\tawait page.getByLabel("«Surname→Family name»").fill("Surname") })',
      ].join('\r\n'),
    },
  },
  {
    about: 'a button in a page object, once for all its tests',
    id: 'basket',
    message: 'Rename the checkout button',
    html: '<button>«Go to till→Pay for goods»</button>',
    tests: {
      'e2e/pages/basket.ts': `export class Basket {
  constructor(page) {
    this.till = page.getByRole('button', { name: '«Go to till→Pay for goods»' });
  }
}
`,
      'e2e/basket.spec.ts': `${spec('basket', 'await new Basket(page).till.click();', "import { Basket } from './pages/basket.ts';")}
test('shows the button', async ({ page }) => {
  await page.goto('/basket');
  await expect(new Basket(page).till).toBeVisible();
});
`,
    },
  },
  {
    about: 'a role',
    id: 'archive',
    message: 'Make the archive link a button',
    html: '«<a href="#">Archive thread</a>→<button type="button">Archive thread</button>»',
    steps: "await page.getByRole('«link→button»', { name: 'Archive thread' }).click();",
  },
  {
    about: 'a role and its name at once',
    id: 'printing',
    message: 'Turn the print link into a "Make a hard copy" button',
    html: '«<a href="#">Print sheet</a>→<button>Make a hard copy</button>»',
    steps: "await page.getByRole('«link→button»', { name: '«Print sheet→Make a hard copy»' }).click();",
  },
  {
    about: 'a test id in a table of constants',
    id: 'wallet',
    message: 'Rename the test ids of the wallet',
    html: '<p data-testid="«wallet-sum→purse-balance»">12</p>\n<p data-testid="wallet-sum-note">Net</p>',
    imports: "import { IDS } from './ids.ts';",
    steps: "await expect(page.getByTestId(IDS.sum)).toHaveText('12');\n  await page.getByTestId(IDS.note).click();",
    tests: {
      'e2e/ids.ts': "export const IDS = { sum: '«wallet-sum→purse-balance»', note: 'wallet-sum-note' } as const;\n",
    },
  },
  {
    about: 'a test id that is completed by a value',
    id: 'seats',
    message: 'Rename the test ids of seats',
    html: '${[1, 2].map((n) => `<button data-testid="«seat→chair»-${n}">${n}</button>`).join("")}',
    steps: 'for (const n of [1, 2]) await page.getByTestId(`«seat→chair»-${n}`).click();',
  },
  {
    about: 'a placeholder that gains a quote',
    id: 'finder',
    message: 'Friendlier wording in the search box',
    html: `<input aria-label="Query" placeholder="«Search the stock→What's on your mind?»">`,
    steps: "await page.getByPlaceholder('«Search the stock→What\\'s on your mind?»').fill('nails');",
  },
  {
    about: 'an address that the test opens',
    id: 'invoices',
    path: '«/invoices→/billing/statements»',
    message: 'Move the invoices to /billing/statements',
    html: '<h1>Amounts owed</h1>',
    tests: {
      'e2e/invoices.spec.ts': spec('invoices', "await expect(page.getByText('Amounts owed')).toBeVisible();").replace(
        '/invoices',
        '«/invoices→/billing/statements»',
      ),
    },
  },
  {
    about: 'an expected text with a value in it, in a regular expression',
    id: 'inbox',
    message: 'Reword the count of letters',
    code: 'const count = 3;\n',
    html: '<p role="status">«You have ${count} unread letters→${count} letters (new) await you»</p>',
    steps:
      "await expect(page.getByRole('status')).toHaveText(/^«You have \\d+ unread letters→\\d+ letters \\(new\\) await you»$/);",
  },
  {
    about: 'a name in a regular expression that ignores case',
    id: 'session',
    message: 'Say "Leave now" on the button',
    html: '<button>«Log Off→Leave Now»</button>',
    steps: "await page.getByRole('button', { name: /«log off→leave now»/i }).click();",
  },
  {
    about: 'a text from a catalogue, expected from a JSON file',
    id: 'garden',
    message: 'Reword the empty garden',
    code: "import { readFileSync } from 'node:fs';\nconst words = JSON.parse(readFileSync('src/locales/en.json', 'utf8'));\n",
    html: '<p id="plot">${words.emptyGarden}</p>',
    app: { 'src/locales/en.json': '{\n  "emptyGarden": "«Nothing grows here→Plant your first seed»"\n}\n' },
    imports: "import texts from './texts.json' with { type: 'json' };",
    steps: "await expect(page.locator('#plot')).toHaveText(texts.garden);",
    tests: { 'e2e/texts.json': '{\n    "garden": "«Nothing grows here→Plant your first seed»"\n}\n' },
  },
  {
    about: "one of a list's texts",
    id: 'stages',
    message: 'Call the second stage "Under way"',
    html: '<ul>\n<li>Queued</li>\n<li>«Started→Under way»</li>\n<li>Shipped</li>\n</ul>',
    steps: "await expect(page.getByRole('listitem')).toHaveText(['Queued', '«Started→Under way»', 'Shipped']);",
  },
  {
    about: "the page's title",
    id: 'masthead',
    message: 'Rebrand as Northwind Post',
    html: '<title>Front page | «Daily Bugle→Northwind Post»</title>',
    steps: 'await expect(page).toHaveTitle(/«Daily Bugle→Northwind Post»/);',
  },
  {
    about: 'a class in a selector',
    id: 'gallery',
    message: 'Rename the photo-tile class',
    html: '<div class="wide «photo-tile→picture-frame»"><b>Dunes</b></div>',
    steps: "await expect(page.locator('div.«photo-tile→picture-frame» > b')).toHaveText('Dunes');",
  },
  {
    about: 'a class that became two',
    id: 'shelves',
    message: 'Rename the jam-jar class',
    html: '<div class="«jam-jar→vessel vessel--sweet»"><b>Quince</b></div>',
    steps: "await expect(page.locator('.«jam-jar→vessel.vessel--sweet» b')).toHaveText('Quince');",
  },
  {
    about: 'a text that a helper is given',
    id: 'menu',
    message: 'Rename Preferences to Options',
    html: '<button>Profile card</button>\n<button>«Preferences→Options»</button>',
    imports: "import { press } from './press.ts';",
    steps: "await press(page, 'Profile card');\n  await press(page, '«Preferences→Options»');",
    tests: { 'e2e/press.ts': "export const press = (page, name) => page.getByRole('button', { name }).click();\n" },
  },
  {
    about: 'three renames on the way of one test, and a check that the old text is absent',
    id: 'wizard',
    message: 'Reword the wizard',
    html: `<label>«Postcode→ZIP code» <input></label>
    <button onclick="this.remove()">«Carry on→Next step»</button>
    <h2>«Almost there→One more thing»</h2>`,
    steps: `await page.getByLabel('«Postcode→ZIP code»').fill('12345');
  await page.getByRole('button', { name: '«Carry on→Next step»' }).click();
  await expect(page.getByText('«Carry on→Next step»')).toBeHidden();
  await expect(page.getByRole('heading')).toHaveText('«Almost there→One more thing»');`,
  },
  {
    about: 'an option',
    id: 'postage',
    message: 'Rename the fast postage to Overnight',
    html: '<select aria-label="Postage">\n<option value="a">Economy</option>\n<option value="b">«Speedy→Overnight»</option>\n</select>',
    steps: "await page.getByLabel('Postage').selectOption({ label: '«Speedy→Overnight»' });",
  },
  {
    about: 'an ARIA snapshot',
    id: 'sidebar',
    message: 'Rename Bookmarks to Favourites',
    html: '<nav>\n<a href="#a">Timeline</a>\n<a href="#b">«Bookmarks→Favourites»</a>\n</nav>',
    steps: `await expect(page.getByRole('navigation')).toMatchAriaSnapshot(\`
    - link "Timeline"
    - link "«Bookmarks→Favourites»"
  \`);`,
  },
  {
    about: 'a text that is not in Latin script',
    id: 'chinese',
    message: 'Reword the submit button',
    html: '<button>«提交订单→立即购买»</button>',
    steps: "await page.getByRole('button', { name: '«提交订单→立即购买»' }).click();",
  },
  {
    about: 'a text with an entity',
    id: 'legal',
    message: 'Rename the small print',
    html: '<a href="#">«Small print→Terms &amp; conditions»</a>',
    steps: "await page.getByRole('link', { name: '«Small print→Terms & conditions»' }).click();",
  },
  {
    about: 'one of two buttons of the same name',
    id: 'twins',
    message: 'Rename the button of the address form to "Keep address"',
    html: '<form id="phone"><button type="button">Store it</button></form>\n<hr>\n<form id="address"><button type="button">«Store it→Keep address»</button></form>',
    steps: `await page.locator('#phone').getByRole('button', { name: 'Store it' }).click();
  await page.locator('#address').getByRole('button', { name: '«Store it→Keep address»' }).click();`,
  },
  {
    about: 'a filter by text',
    id: 'plans',
    message: 'Rename the Starter tier to Hobby',
    html: '<ul>\n<li><b>«Starter tier→Hobby tier»</b> <button>Pick</button></li>\n<li><b>Big tier</b> <button>Pick</button></li>\n</ul>',
    steps:
      "await page.getByRole('listitem').filter({ hasText: '«Starter→Hobby»' }).getByRole('button', { name: 'Pick' }).click();",
  },
  {
    about: 'a text that the test reads itself',
    id: 'receipt',
    message: 'Reword the thanks',
    html: '<p>«Many thanks→Much obliged», Kim</p>',
    steps:
      "const text = await page.locator('p').textContent();\n  expect(text).toContain('«Many thanks→Much obliged»');",
  },
  {
    about: 'a sentence that the source wraps',
    id: 'notice',
    message: 'Reword the notice about maintenance',
    html: '<p role="alert">\n      The depot is «shut for repairs→closed for upkeep» until the\n      end of the week.\n    </p>',
    steps:
      "await expect(page.getByRole('alert')).toHaveText('The depot is «shut for repairs→closed for upkeep» until the end of the week.');",
  },
  {
    about: 'a test id in a selector, with a text in another',
    id: 'legacy',
    message: 'Rename the export button and its test id',
    html: '<button data-test="«csv-export→sheet-download»">«Export rows→Download sheet»</button>',
    steps: `await page.click('[data-test=«csv-export→sheet-download»]');
  await page.click('button:has-text("«Export rows→Download sheet»")');
  await page.click('text=«Export rows→Download sheet»');`,
  },
  {
    about: 'an address that a link leads to, in a regular expression',
    id: 'faq',
    path: '«/help/faq→/support/answers»',
    message: 'Move the questions',
    html: '<h1>Common questions</h1>',
    app: { 'src/pages/footer.js': link('footer', '«/help/faq→/support/answers»') },
    pages: ['footer'],
    tests: {
      'e2e/faq.spec.ts': spec('footer', `${FOLLOW}await expect(page).toHaveURL(/\\/«help\\/faq→support\\/answers»$/);`),
    },
  },
  {
    about: 'a word of an address',
    id: 'cockpit',
    path: '«/cockpit→/overview»',
    message: 'Rename the cockpit to overview',
    html: '<h1>Dials</h1>',
    app: { 'src/pages/hangar.js': link('hangar', '«/cockpit→/overview»') },
    pages: ['hangar'],
    tests: { 'e2e/cockpit.spec.ts': spec('hangar', `${FOLLOW}await expect(page).toHaveURL(/.*«cockpit→overview»/);`) },
  },
  {
    about: 'an address that the test waits for',
    id: 'agenda',
    path: '«/agenda→/schedule»',
    message: 'Move the agenda to /schedule',
    html: '<h1>This week</h1>',
    app: { 'src/pages/lobby.js': link('lobby', '«/agenda→/schedule»') },
    pages: ['lobby'],
    tests: { 'e2e/agenda.spec.ts': spec('lobby', `${FOLLOW}await page.waitForURL('**/«agenda→schedule»');`) },
  },
  {
    about: 'a role that an attribute gives',
    id: 'night',
    message: 'Make the night checkbox a switch',
    html: '<label><input type="checkbox"«→ role="switch"»> Night mode</label>',
    steps: "await page.getByRole('«checkbox→switch»', { name: 'Night mode' }).check();",
  },
  {
    about: 'a label that a value completes, in a method',
    id: 'rows',
    message: 'Say Erase on the rows',
    html: '${["Milk", "Eggs"].map((food) => `<button aria-label="«Strike→Erase» ${food}">x</button>`).join("")}',
    imports: "import { Rows } from './pages/rows.ts';",
    steps: "await new Rows(page).drop('Milk');",
    tests: {
      'e2e/pages/rows.ts': `export class Rows {
  constructor(private readonly page) {}

  async drop(food: string) {
    await this.page.getByRole('button', { name: \`«Strike→Erase» \${food}\` }).click();
  }
}
`,
    },
  },
  {
    about: "a query's parameter",
    id: 'sorting',
    message: 'Rename the sort parameter to order',
    html: '<a href="/sorting?«sort→order»=name">Follow me</a>',
    steps: `${FOLLOW}await expect(page).toHaveURL(/«sort→order»=name/);`,
  },
  {
    about: 'the address of a request',
    id: 'gadgets',
    path: '«/api/gadgets→/api/v2/gadgets»',
    message: 'Version the API',
    html: '[]',
    tests: {
      'e2e/gadgets.spec.ts': `import { expect, test } from '@playwright/test';

test('lists', async ({ request }) => {
  const response = await request.get('«/api/gadgets→/api/v2/gadgets»');
  expect(response.status()).toBe(200);
});
`,
    },
  },
  {
    about: 'a plural',
    id: 'plural',
    message: 'Call parcels "packets"',
    code: "const counted = (n) => `${n} ${n === 1 ? '«parcel→packet»' : '«parcels→packets»'}`;\n",
    html: '<p>${counted(2)}</p>',
    steps: "await expect(page.locator('p')).toHaveText('2 «parcels→packets»');",
  },
];

/** Changes whose tests must go on failing as they are. */
export const FAULTS = [
  {
    about: 'a slip of the keyboard',
    id: 'typo',
    message: 'Indent the calendar',
    html: '<button>«Open calendar→Open calender»</button>',
    steps: "await page.getByRole('button', { name: 'Open calendar' }).click();",
  },
  {
    about: 'a wrong sum beside a new word',
    id: 'fares',
    message: 'Say "Ticket price" for the fare',
    code: 'const fare = (zones) => zones «*→+» 7;\n',
    html: '<p>«Fare due→Ticket price»: ${fare(3)} euros</p>',
    steps: "await expect(page.locator('p')).toHaveText('Fare due: 21 euros');",
  },
  {
    about: 'a condition that is turned round',
    id: 'gate',
    message: 'Tidy the gate',
    code: 'const visitors = 0;\n',
    html: "<p>${visitors «===→!==» 0 ? 'Gate is free' : 'Gate is busy'}</p>",
    steps: "await expect(page.locator('p')).toHaveText('Gate is free');",
  },
  {
    about: 'two texts that change places',
    id: 'swapped',
    message: 'Reword the lamp',
    code: 'const isLit = true;\n',
    html: "<p>${isLit ? '«Lamp burns→Lamp sleeps»' : '«Lamp sleeps→Lamp burns»'}</p>",
    steps: "await expect(page.locator('p')).toHaveText('Lamp burns');",
  },
  {
    about: 'a key of the catalogue that shows in place of its text',
    id: 'rawkey',
    message: 'Translate the greeting',
    code: 'const t = (key) => key;\n',
    html: "<h1>«Hello sailor→${t('harbour.greeting')}»</h1>",
    steps: "await expect(page.getByRole('heading')).toHaveText('Hello sailor');",
  },
  {
    about: "a neighbour's label, pasted over",
    id: 'pasted',
    message: 'Lay out the dates in a grid',
    html: '<label>Arrival day <input></label>\n<label«→ class="cell"»>«Departure day→Arrival day» <input></label>',
    steps: "await page.getByLabel('Departure day').fill('Monday');",
  },
  {
    about: 'a button that is no longer one',
    id: 'inert',
    message: 'Restyle the ferry button',
    html: '«<button>Board ferry</button>→<p class="button">Board ferry</p>»',
    steps: "await page.getByRole('button', { name: 'Board ferry' }).click();",
  },
  {
    about: 'an error in place of a success',
    id: 'upload',
    message: 'Limit the size of uploads',
    code: "function outcome(size) {\n«→  if (size < 100) return 'The scan is too large';\n»  return 'Scan received';\n}\n",
    html: '<p role="status">${outcome(5)}</p>',
    steps: "await expect(page.getByRole('status')).toHaveText('Scan received');",
  },
  {
    about: 'another currency',
    id: 'money',
    message: 'Add a default to the settings',
    code: 'const money = (amount) => `${amount} «EUR→USD»`;\n',
    html: '<p>${money(5)}</p>',
    steps: "await expect(page.locator('p')).toHaveText('5 EUR');",
  },
  {
    about: 'a link to an address that does not exist',
    id: 'deadlink',
    message: 'Link to /tariffs',
    html: '<a href="«/fares→/tariffs»">Follow me</a>',
    steps: `${FOLLOW}await expect(page).toHaveURL('/fares');`,
  },
  {
    about: 'a link to the wrong page',
    id: 'astray',
    message: 'Restyle the last step',
    html: '<a href="«/gate→/money»">Follow me</a>',
    steps: `${FOLLOW}await expect(page).toHaveURL(/gate/);`,
  },
  {
    about: "an id that the app's own script still looks for",
    id: 'halfdone',
    message: 'Rename the id of the counter',
    html: `<p id="«tally→counter»">0</p>\n<script>document.querySelector('#tally').textContent = 5</script>`,
    steps: "await expect(page.locator('#tally')).toHaveText('5');",
  },
];

/** A patch needs the line after its last change, and that one holds a password. */
export const BESIDE_A_SECRET = {
  id: 'login',
  message: 'Rename Email to Work address',
  html: '<label>«Email→Work address» <input></label>\n<label>Password <input type="password"></label>',
  steps:
    "await page.getByLabel('Email').fill('kim@example.com');\n  await page.getByLabel('Password').fill('hunter2-hunter2');",
};
