import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MASK, redact, secretsIn } from '../../src/redaction/redact.ts';

// Assembled here so that secret scanners do not take this file for a leak.
const shaped = (prefix: string, length = 36) => prefix + 'aB3dE6gH9'.repeat(12).slice(0, length);
const JWT = `${shaped('eyJ', 20)}.${shaped('eyJ', 30)}.${shaped('', 40)}`;
const KEY = 'Zq7vXk9Lm2Pw7Rt4Ys';
const request = (...headers: string[]) =>
  ['Call log:', '  - → GET http://localhost/api', ...headers.map((header) => `    - ${header}`)].join('\n');
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** What stands between « and » must be masked, and nothing else. */
const LEAKS = [
  `pushed with «${shaped('ghp_')}».`,
  `«${shaped('github_pat_', 70)}» and «${shaped('ghs_')}»`,
  `could not verify «${JWT}».`,
  `/next?to=%2Fhome%20«${JWT}»`,
  `key «${'AKIA'}IOSFODNN7EXAMPLE» is disabled`,
  `«${shaped('AIza', 35)}» «${shaped('sk_live_')}» «${shaped('sk-proj-')}» «${shaped('xoxb-')}» «${shaped('npm_')}»`,
  `POST https://hooks.slack.com/services/«T000/B000/${shaped('', 24)}» failed`,
  `${pem('BEGIN')}«\n${shaped('MII', 60)}\n${shaped('', 60)}==\n»${pem('END')}\nnext line`,
  `{"pem":"${pem('BEGIN')}«\\n${shaped('MII', 60)}\\n»${pem('END')}"}`,
  `${pem('BEGIN')}«\n${shaped('MII', 60)}»…`,
  '  - → GET http://localhost/api\n    - authorization: Bearer «opaque»\n    - accept: */*',
  '    - Authorization: Basic «YWRhOnNlY3JldA==»',
  '    - authorization: «plainvalue»\n    - x-api-key: «abcdef»\n    - x-csrf-token: «a-b-c»',
  '    - authorization: Digest «username="ada", response="6629fae4"»',
  `curl -H "Authorization: token «abcdefgh»" and Bearer «4f9d2c7e1b»`,
  '    - cookie: sid=«s%3Aabc.def»; theme=«dark»\n    - accept: */*',
  '    - cookie: a=«"quoted"»; sid=«abc»',
  '    - set-cookie: sid=«abc»; Path=/; Expires=Wed, 21 Oct 2026 07:28:00 GMT; HttpOnly',
  '{"cookie":"sid=«abc»","accept":"*/*"}',
  '{"name":"visitor","value":"«abc»","domain":"localhost"}',
  "{ name: 'Authorization', value: '«abc»' }",
  'postgres://app:«p@ss:w0rd»@db.test:5432/app',
  `https://«${shaped('', 30)}»@git.test/repo`,
  'GET /login?user=ada&password=«hunter%202»&next=/home',
  'user%5Bpassword%5D=«hunter»&user[password_confirmation]=«hunter»',
  `/callback?code=«${shaped('', 20)}»&state=1#access_token=«abc»`,
  `/blob?sv=2024&sig=«${shaped('', 20)}%3D»`,
  '{"email":"ada@example.test","password":"«correct horse \\"battery\\"»","n":1}',
  '{"accessToken": "«abc»", "client_secret": "«def»", "apiKey": "«ghi»"}',
  '"body": "{\\"password\\":\\"«hunter»\\",\\"n\\":1}"',
  'It answered `{"token":"«abcdef…»` twice',
  "{ password: '«hunter»', user: 'ada' }",
  "const PASSWORD = '«hunter»';",
  "process.env.ADMIN_PASSWORD ?? '«hunter»'",
  'HOME=/home/ci\nDB_PASSWORD=«a&b;c»\nSTRIPE_KEY=«abc»\nPWD=/work',
  'export API_TOKEN="«abc def»"',
  'aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG»',
  'database:\n  password: «hunter»\n  port: 5432',
  'Server=db;User Id=sa;Password=«Hunter!»;Encrypt=true',
  'psql --password «hunter» --token=«abc»',
  'signing in with password: «hunter22» as ada',
  '- textbox "Email": ada@example.test\n- textbox "Password": «hunter two»\n- button "Sign in"',
  '- textbox "Confirm password" [active] [ref=e7]: «"123456"»',
  `- 'textbox "Password: new" [ref=e7]': «hunter»`,
  '- textbox "Password" [ref=e7]:\n  - /placeholder: At least 8\n  - text: «hunter»\n- button "Go"',
  '- textbox "비밀번호": «hunter»',
  '<input value="«hunter»" type="password"/> <input name="q" value="shoes"/>',
  '- text: Password\n- textbox [ref=e7]: «hunter»\n- text: Name\n- textbox: Ada',
  'Content-Disposition: form-data; name="password"\r\n\r\n«hunter»\r\n--boundary',
  'It answered `{"token":"«abcdef…»` and showed `"Sorry"`',
  "await page.getByLabel('Password').fill(`«hunter»`);",
  '<meta name="csrf-token" content="«abc»">',
  "> 12 |   await page.getByLabel('Password').fill('«hunter»');\n  13 |   await page.getByLabel('Name').fill('Ada');",
  "await page.fill('#password', '«hunter»'); await page.fill('#name', 'Ada');",
  'await this.passwordInput.pressSequentially("«hunter»");',
  "  11 |   await page\n  12 |     .getByLabel('Password')\n> 13 |     .fill('«hunter»');",
  "await loginPage.login('ada@example.test', '«hunter»');",
  `Fill "«hunter»" getByLabel('Password')`,
  `  - waiting for getByLabel('Password')\n    - locator resolved to <input id="p"/>\n    - fill("«hunter»")`,
  `  - waiting for locator('#p')\n    - locator resolved to <input id="p" type="password"/>\n    - fill("«hunter»")`,
  `expect(locator).toHaveValue(expected) failed\n\nLocator: getByLabel('Password')\nExpected: ""\nReceived: "«hunter»"`,
  request('accept: */*', 'x-preview-gate: «open sesame»', 'tenant: «acme»', 'content-length: 2'),
  request('Authorization: SSWS «plain»', 'proxy-authorization: Api-Key «a b»', 'cookie: «opaque»'),
  request('x-empty:', 'x-odd: «a`b"c»', `referer: http://localhost/?token=«${KEY}»`),
  '→ POST http://localhost/api\r\n  x-gate: «abc»\r\n← 429 Too Many Requests\r\n  retry-after: 30',
  `curl -H 'X-Gate: «abc»' --header "Accept: text/html" http://localhost`,
  `extraHTTPHeaders: {\n  'CF-Access-Client-Id': '«${KEY}»',\n  'x-theme': 'dark',\n}`,
  `sent Authorization: Api-Key «${KEY}» and x-gate: «${KEY}»`,
  `request.setHeader('X-Gate', '«${KEY}»')`,
  `with Basic «${btoa('admin:secret')}» twice`,
  `/?x-vercel-protection-bypass=«${KEY}»&x-gate=«${KEY}»&page=2&mapsKey=«${KEY}»`,
  `{ STRIPE_KEY: '«${KEY}»', "SERVICE_ROLE_KEY":"«${KEY}»", TOKEN_STAGING: '«${KEY}»' }`,
  `const stripeKey = '«${KEY}»';\nconst mapsKey: string = \`«${KEY}»\`;`,
  'mail_key: «0f3a9c41d27be85560ab»\nappKey := "«123e4567-e89b-12d3-a456-426614174000»"',
  '<password>«hunter two»</password><user>ada</user>',
  `<wsse:Password Type="text">«hunter»</wsse:Password> <AppKey>\n  «${KEY}»\n</AppKey>`,
  '<clientSecret><![CDATA[«hunter»]]></clientSecret> <add key="DbPassword" value="«hunter»"/>',
  `curl -u admin:«hunter» http://localhost && curl -s \\\n  --user 'ada:«hunter»' http://localhost`,
  `mysql -u root -p«hunter» app && mysqldump -p'«hunter two»' app && mkdir -pv out`,
  'sshpass -p «hunter» ssh -p 22 host; docker login -u ada -p «hunter» registry.test',
  'redis-cli -p 6379 -a «hunter» ping | sqlcmd -U sa -P «hunter»',
  `deploy --client-secret «hunter2» --db-password "«a b»" --deploy-key «${KEY}» --sort-key price`,
  'postgres://app:«ab/cd»@db.test/app mysql://app:«ab#1»@db.test/app redis://:«12?ab»@cache.test',
  'amqp://app:«p@ss/word»@queue.test https://ada:«ab/cd»@git.test/repo',
  'https://ada:«hunter»@git.test/users/ada@example.test',
  `{"token":"«${KEY}»","authToken":"«USDC»"} /verify?token=«493817»`,
];

const ORDINARY = [
  'Wrong email or password',
  "waiting for getByLabel('Password')",
  "await page.getByLabel('Password').fill(user.password);",
  "await page.getByLabel('Passenger').fill('Ada');",
  `  - waiting for getByLabel('Name')\n    - fill("Ada")`,
  `Locator: getByTestId('password-error')\nExpected: "Too short"\nReceived: "Too weak"`,
  'commit 9f2e1ab04c1d5e6f7a8b9c0d1e2f3a4b5c6d7e8f, run 123e4567-e89b-12d3-a456-426614174000',
  'const token = read();',
  'const token = tokens[0];',
  'const password = req.body.password;',
  "if (token === 'eof') return;",
  "type = hidden ? 'password' : 'text';",
  'function login(email: string, password: string) {',
  '  password: string;\n  token: user.token,\n  secret: env.SECRET\n  apiKey: sha256(key)',
  "throw new Error('Wrong password: ' + reason + '.');",
  '<Field password={password} token={token} />',
  'headers: { Authorization: `Bearer ${token}` }',
  "headers: { authorization: 'Bearer ' + token }",
  'fetch(`/reset?token=${token}`, { credentials: "include" })',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  '    - authorization: Bearer undefined',
  'GET /reset?token=undefined',
  'Bearer token is missing. Basic information, Basic authentication.',
  'SyntaxError: Unexpected token \'<\', "<!DOCTYPE "... is not valid JSON',
  'Invalid token: expired',
  '{"errors":{"password":"Password must have 8 characters"},"token":null,"max_tokens":100}',
  "{ password: 'Password', selectors: { password: '#password' } }",
  '- textbox "Password" [ref=e7]\n- textbox "Email": ada@example.test\n- text: Password',
  '- textbox "Password":\n  - /placeholder: At least 8\n- text: Forgot it?',
  'http://localhost:3000/@scope/pkg?code=SAVE10&key=price ssh://git@git.test/repo',
  'at verify (/app/src/token.ts:12:5) at /app/src/reset-password:12:5',
  `if (key.startsWith('${pem('BEGIN')}')) parse(key);`,
  'class="task-list sk-circle" bypass=1',
  request('user-agent: Playwright/1.66', 'content-type: text/html', 'authorization: Bearer ', 'x-gate: undefined'),
  `${request('accept: */*')}\n  - ← 503 Service Unavailable\n    - server: nginx\n    - x-request-id: ${KEY}`,
  "headers: { 'X-Frame-Options': 'DENY', 'x-client': 'storefront-v2' }",
  'Authorization: failed for ada',
  'no Basic 2-bedroom flat, Basic 24x7-support or bearer 10-year-bond',
  '-   "token": "USDC",\n+   "token": "USDT",\n    "fromToken": "wETH",',
  "{ token: 'comma' } { token: '=>' } /swap?token=ETH <Token>USDC</Token>",
  'maxToken=4096 is too low, and so is MAX_TOKEN=128000',
  '{"password":"required","two_factor_auth":"enabled"}',
  "{ sortKey: 'createdAtDescending', i18nKey: 'checkout.step2.title', STORAGE_KEY: 'cart-v2' } SORT_KEY=price",
  'const cacheKey = toB64UrlV2(input); const key = row.sha256V2Id;',
  '<Password>{value}</Password> <key>CFBundleName</key> <label>Password</label>',
  'docker run -u 1000:1000 -p 80:80 app && psql -p 5432 && mysql -u root -p app && curl -u "$USER:$PASS" x',
  '{"key":"123e4567-e89b-12d3-a456-426614174000","idempotencyKey":"123e4567-e89b-12d3-a456-426614174000"}',
  'The --client-secret flag is required',
  'http://localhost:3000/users/ada@example.test http://localhost:${port}/a@b postgres://db:5432/app?user=ada@team',
];

const unmarked = (sample: string) => sample.replace(/[«»]/g, '');

describe('redact', () => {
  it.each(LEAKS)('masks %j', (sample) => {
    expect(redact(unmarked(sample))).toBe(sample.replace(/«[^»]*»/g, MASK));
  });

  it.each(ORDINARY)('leaves %j alone', (text) => {
    expect(redact(text)).toBe(text);
  });

  it('keeps JSON valid when the secret is a number', () => {
    expect(JSON.parse(redact('{"otp":123456,"n":1}'))).toEqual({ otp: MASK, n: 1 });
  });

  it('masks a value of any length', () => {
    expect(redact(`{"token":"${'a'.repeat(100_000)}","n":1}`)).toBe(`{"token":"${MASK}","n":1}`);
  });

  it('masks a given secret as it is, in a URL, in JSON and in base64', () => {
    const secret = 'op"en sesame/1';
    const text = [secret, encodeURIComponent(secret), JSON.stringify(secret), btoa(secret)].join(' ');
    expect(redact(text, [secret])).toBe(`${MASK} ${MASK} "${MASK}" ${MASK}=`);
  });

  it('masks the longer of two overlapping secrets whole, and ignores blank and tiny ones', () => {
    expect(redact('a abcdefgh', ['abcd', 'abcdefgh', '', ' ', 'a'])).toBe(`a ${MASK}`);
  });

  it('does not lengthen a mask that was clipped', () => {
    expect(redact('?password=[reda…')).toBe('?password=[reda…');
  });

  it('changes nothing the second time', () => {
    const pieces = [...LEAKS.map(unmarked), ...ORDINARY].flatMap((sample) => [sample, ...sample.split(/\b/)]);
    const text = fc.array(fc.constantFrom(...pieces, MASK), { maxLength: 12 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, fc.subarray(['redacted', 'hunter', 'word']), (input, secrets) => {
        const once = redact(input, secrets);
        expect(redact(once, secrets)).toBe(once);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  // Each starts a rule and never completes it, or completes it at every step.
  it.each([
    'a',
    ' ',
    'eyJ',
    'eyJaaaaaaaaa-',
    '://a:',
    'token',
    'token=',
    'token="',
    'token:\\"',
    'token: a',
    'cookie: a=',
    'Bearer ',
    '<input ',
    'textbox "',
    '.fill("',
    '.fill("a")',
    'Fill "',
    pem('BEGIN'),
    '→ GET ',
    'headers: {a:"',
    'key=',
    '<key>',
    'curl -u ',
    '://a:/@',
    '--key ',
  ])('gets through a 400 KB line of %j', (unit) => {
    const line = unit.repeat(400_000 / unit.length);
    expect(redact(`${line}\n\n.\npassword=hunter`).endsWith(`password=${MASK}`)).toBe(true);
  });
});

describe('secretsIn', () => {
  it.each([
    ['E2E_PASSWORD', 'correct horse'],
    ['SMTP_PASS', 'hunter-two'],
    ['npm_token', KEY],
    ['STRIPE_KEY', KEY],
    ['ALERT_WEBHOOK_URL', `https://chat.test/hooks/${KEY}`],
  ])('takes %s', (name, value) => {
    expect(secretsIn({ [name]: value, HOME: '/home/runner' })).toEqual([value]);
  });

  it.each([
    ['POSTGRES_PASSWORD', 'postgres'],
    ['DB_PASSWORD', 'password'],
    ['API_TOKEN', 'short'],
    ['CACHE_KEY', 'playwright-chromium'],
    ['PWD', '/home/runner/work'],
    ['SSH_AUTH_SOCK', `/tmp/ssh-${KEY}/agent`],
    ['GITHUB_SHA', '9f2e1ab04c1d5e6f7a8b9c0d1e2f3a4b5c6d7e8f'],
  ])('leaves %s=%s', (name, value) => {
    expect(secretsIn({ [name]: value })).toEqual([]);
  });
});
