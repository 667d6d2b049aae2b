import type { SettingSource } from '../../adapters/llm/settings.ts';
import type { Arguments } from '../arguments.ts';

const RIVALS: Readonly<Record<string, string>> = { 'llm-base-url': 'llm-command', 'llm-command': 'llm-base-url' };

const variableOf = (flag: string) => `FAULTLINE_${flag.toUpperCase().replaceAll('-', '_')}`;

export const commandFolderOf = ({ has }: Arguments, root: string | undefined): string => (has('repo') && root) || '.';

/** Each flag has a variable that stands in for it. The key has only the variable, since a command line is public. */
export const settingsOf = ({ one, has }: Arguments): SettingSource => ({
  valueOf(name) {
    if (has(name)) return one(name) || 'true';
    return has(RIVALS[name] ?? '') ? undefined : process.env[variableOf(name)];
  },
  nameOf: (name) => (!has(name) && process.env[variableOf(name)] ? variableOf(name) : `--${name}`),
});
