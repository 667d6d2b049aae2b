// Failures as Playwright words them. A cause keeps its wording, while its ids, times, ports and amounts vary.

const NOUNS = `invoice ticket coupon parcel review wallet banner ledger roster survey voucher profile contract receipt
  schedule playlist warranty shipment template forecast campaign supplier timesheet bookmark`.split(/\s+/);
const KINDS = `draft shared archived monthly pending global recent partner weekly premium regional trial manual legacy
  urgent bulk`.split(/\s+/);
export const VERBS = 'save export approve merge renew publish assign import cancel restore split verify sync'.split(
  ' ',
);
const AREAS = 'billing reports admin portal studio catalog'.split(' ');

export type Random = (below: number) => number;

/** Park and Miller's generator, so that every run measures the same files. */
export function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

export const hex = (random: Random, length: number) => Array.from({ length }, () => random(16).toString(16)).join('');
const uuid = (random: Random) => [8, 4, 4, 4, 12].map((length) => hex(random, length)).join('-');
const moment = (random: Random) => new Date(1_750_000_000_000 + random(900_000_000)).toISOString();
const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** A different part of the app for each index up to 29,952. The sizes of the first two lists share a factor. */
export function featureOf(index: number) {
  const noun = NOUNS[index % NOUNS.length];
  const turn = Math.floor(index / NOUNS.length);
  const kind = KINDS[(index + turn) % KINDS.length];
  const verb = VERBS[(index + Math.floor(turn / KINDS.length)) % VERBS.length];
  const area = AREAS[Math.floor(index / (NOUNS.length * KINDS.length * VERBS.length)) % AREAS.length];
  const name = `${verb}${capital(kind)}${capital(noun)}${capital(area)}`;
  return { noun, kind, verb, area, name, slug: `${area}-${verb}-${kind}-${noun}` };
}

const paint = (code: number, reset: number) => (text: string) => `\u001b[${code}m${text}\u001b[${reset}m`;
export const [dim, red, green, grey] = [paint(2, 22), paint(31, 39), paint(32, 39), paint(90, 39)];
const callLog = (...lines: string[]) => `Call log:\n${lines.map((line) => dim(`  - ${line}`)).join('\n')}\n`;
const matcher = (subject: string, name: string) =>
  `Error: ${dim('expect(')}${red(subject)}${dim(').')}${name}${dim('(')}${green('expected')}${dim(')')}`;

type Wording = (feature: ReturnType<typeof featureOf>, random: Random) => { code: string; message: string };

const WORDINGS: Wording[] = [
  ({ verb, kind, noun, area }, random) => {
    const locator = `getByRole('button', { name: '${capital(verb)} ${kind} ${noun} in ${area}' })`;
    return {
      code: `await page.${locator}.click();`,
      message: `TimeoutError: locator.click: Timeout ${5000 * (1 + random(3))}ms exceeded.\n${callLog(`waiting for ${locator}`)}`,
    };
  },
  ({ slug }, random) => {
    const [locator, amount] = [`getByTestId('${slug}-total')`, 10 + random(900)];
    const shown = `$${amount + 1 + random(9)}.${10 + random(89)}`;
    return {
      code: `await expect(page.${locator}).toHaveText(total);`,
      message: `${matcher('locator', 'toHaveText')} failed\n\nLocator:  ${locator}\nExpected: ${green(`"$${amount}.00"`)}\nReceived: ${red(`"${shown}"`)}\nTimeout:  5000ms\n\n${callLog(
        'Expect "toHaveText" with timeout 5000ms',
        `waiting for ${locator}`,
        `${2 + random(12)} × locator resolved to <span id="r${hex(random, 6)}">${shown}</span>`,
        `unexpected value "${shown}"`,
      )}`,
    };
  },
  ({ slug }, random) => ({
    code: 'await expect(response).toBeOK();',
    message: `${matcher('response', 'toBeOK')} failed\n\n${callLog(
      `→ POST http://localhost:${30_000 + random(9999)}/api/${slug}/${uuid(random)}`,
      `x-request-id: ${hex(random, 16)}`,
      '← 500 Internal Server Error',
      `date: ${moment(random)}`,
    )}`,
  }),
  ({ name }, random) => {
    const count = 2 + random(40);
    return {
      code: `expect(await ${name}.count()).toBe(rows.length);`,
      message: `${matcher('received', 'toBe')} ${dim('// Object.is equality')}\n\nExpected: ${green(`${count}`)}\nReceived: ${red(`${count - 1}`)}`,
    };
  },
  ({ slug }, random) => ({
    code: `const response = await request.get(services['${slug}']);`,
    message: `Error: apiRequestContext.get: connect ECONNREFUSED 10.0.${random(250)}.${1 + random(250)}:8080\n${callLog(
      `→ GET http://${slug}.test:8080/${slug}/${1000 + random(90_000)}`,
      'accept: */*',
    )}`,
  }),
  ({ name }, random) => ({
    code: 'throw new Error(describe(job));',
    message: `Error: Job ${uuid(random)} of ${name} was still queued at ${moment(random)} after ${100 + random(9000)}ms`,
  }),
  ({ slug }, random) => {
    const locator = `locator('#${slug}-row-${10_000 + random(89_999)}')`;
    return {
      code: 'await expect(row).toBeVisible();',
      message: `${matcher('locator', 'toBeVisible')} failed\n\nLocator: ${locator}\nExpected: visible\nTimeout: 5000ms\nError: element(s) not found\n\n${callLog(`waiting for ${locator}`)}`,
    };
  },
  ({ slug }, random) => ({
    code: 'if (!settled) throw new Error(reason);',
    message: `Error: Order #${100 + random(900_000)} was rejected by "${slug}" on port ${1024 + random(60_000)} at ${moment(random).slice(11, 19)} (took ${random(30)}.${random(10)}s, attempt ${1 + random(5)})`,
  }),
];

export const failureOf = (cause: number, random: Random) => WORDINGS[cause % WORDINGS.length](featureOf(cause), random);
