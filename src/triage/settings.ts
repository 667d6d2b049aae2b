// The team's own settings: the config file with its quarantine, and what they mean for the suite's health.
import type { Config } from '../domain/pattern.ts';
import type { Run } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import { type Health, healthOf } from '../health/health.ts';
import type { History } from '../history/history.ts';
import type { Message } from '../messages/message.ts';
import { readOwners } from '../owners/codeowners.ts';
import { CONFIG_PATHS, defaultConfig } from '../patterns/defaults.ts';
import { loadConfig } from '../patterns/load-config.ts';
import { openQuarantine, type Quarantine } from '../quarantine/quarantine.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { once } from '../text/collections.ts';
import { fileFinder } from '../text/paths.ts';
import type { TriageInputs } from './inputs.ts';

export type Settings = Readonly<{ config: Config; quarantine?: Quarantine; notes: readonly Message[] }>;

export async function readSettings(run: Run, isRed: boolean, inputs: TriageInputs): Promise<Settings> {
  const { configFile, repository, noTriage, allowEmpty } = inputs;
  if (noTriage) return { config: isRed ? defaultConfig : await loadConfig(configFile, undefined), notes: [] };
  let config: Config;
  try {
    config = await loadConfig(configFile, repository);
  } catch (error) {
    if (!(error instanceof UserError) || isRed || configFile) throw error;
    // The change that breaks the file must hear of it. Any other green run only gets a note.
    if ((await repository?.change())?.files.some(({ path }) => CONFIG_PATHS.includes(path))) throw error;
    return { config: defaultConfig, notes: [error.messages.both] };
  }
  const quarantine = inputs.quarantine && (await openQuarantine(run, config, repository, inputs.quarantine));
  // A shard, or a run of only the changed tests, lacks most tests anyway.
  const unmatched = allowEmpty || run.errors.length > 0 ? [] : (quarantine?.unmatched() ?? []);
  return { config, quarantine, notes: [...(quarantine?.notes ?? []), ...unmatched] };
}

export async function readHealth(
  history: History,
  { quarantine }: Settings,
  { repository, quarantine: setting, language = 'en', secrets = [] }: TriageInputs,
): Promise<Redacted<Health> | undefined> {
  if (!quarantine || !setting) return undefined;
  const [ownersOf, files] = await Promise.all([readOwners(repository), repository?.listFiles()]);
  const finder = once(() => fileFinder(files ?? []));
  const health = healthOf(history, {
    entries: quarantine.entries,
    today: setting.today,
    language,
    ownersOf: (file) => ownersOf(finder()(file) ?? file),
  });
  return redactDeep(health, secrets, new Set(['state']));
}
