import { looksGenerated } from './values.ts';

const SECRET_VARIABLE = /TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|API_?KEY|PRIVATE_KEY|_(?:PASS|PWD)$/i;
const DOUBTFUL_VARIABLE = /(?:^|_)(?:KEY|PAT|AUTH|CREDENTIALS?|BYPASS|COOKIE|DSN|SALT|WEBHOOK(?:_URL)?)$/i;
const SHORTEST_VALUE = 8;

function holdsSecret(name: string, value: string): boolean {
  // `POSTGRES_PASSWORD=postgres` hides nothing, and masking it would erase the word from paths and messages.
  if (value.length < SHORTEST_VALUE || name.toLowerCase().includes(value.toLowerCase())) return false;
  return SECRET_VARIABLE.test(name) || (DOUBTFUL_VARIABLE.test(name) && looksGenerated(value));
}

/** The values of an environment's secret variables. Tests that ran with it may have printed any of them. */
export const secretsIn = (environment: Readonly<Record<string, string | undefined>>): string[] =>
  Object.entries(environment).flatMap(([name, value = '']) => (holdsSecret(name, value) ? [value] : []));
