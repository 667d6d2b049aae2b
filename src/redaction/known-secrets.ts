// Values that the caller knows to be secrets.
import { MASK } from './rule.ts';

/** Masking anything shorter would shred ordinary words. */
const SHORTEST_SECRET = 4;

function spellingsOf(secrets: readonly string[]): string[] {
  const spellings = secrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => {
      const bytes = Buffer.from(secret);
      const base64 = bytes.toString('base64').replace(/={1,2}$/, '');
      // The command that re-runs a test has its title as a pattern.
      const pattern = secret.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
      return [secret, encodeURIComponent(bytes.toString()), JSON.stringify(secret).slice(1, -1), base64, pattern];
    });
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

const knownSpellings = new WeakMap<readonly string[], string[]>();

const maskKnown = (text: string, secret: string): string =>
  text.includes(secret)
    ? text
        .split(MASK)
        .map((part) => part.replaceAll(secret, MASK))
        .join(MASK)
    : text;

export function maskKnownSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const spellings = knownSpellings.get(secrets) ?? spellingsOf(secrets);
  knownSpellings.set(secrets, spellings);
  return spellings.reduce(maskKnown, text);
}
