import type { Config } from '../domain/pattern.ts';
import { type Repository, readTested } from '../domain/repository.ts';
import { decodeText } from '../reports/decode.ts';
import { CONFIG_PATHS, defaultConfig } from './defaults.ts';

export type ConfigFile = Readonly<{ name: string; bytes: Uint8Array }>;

/** The file that was given, or else the repository's own as it was tested, or else the defaults. */
export async function loadConfig(given: ConfigFile | undefined, repository: Repository | undefined): Promise<Config> {
  const found = given
    ? new Map([[given.name, decodeText(given.bytes)]])
    : repository && (await readTested(repository, CONFIG_PATHS));
  const name = given?.name ?? CONFIG_PATHS.find((path) => found?.has(path));
  if (name === undefined) return defaultConfig;
  // Most repositories have no config file, and need neither the YAML parser nor RE2.
  const { parseConfig } = await import('./config.ts');
  return parseConfig(name, found?.get(name) ?? '');
}
