import { openModel } from '../../adapters/llm/open.ts';
import { choiceIn, IncompleteSetup, MissingKey, type SettingSource } from '../../adapters/llm/settings.ts';
import type { Consultant } from '../../llm/consultant.ts';
import type { Arguments } from '../arguments.ts';
import { warn } from '../terminal.ts';
import { commandFolderOf, settingsOf } from './settings.ts';
import { jsonLines, liveText } from './stream.ts';

function watcherIn(settings: SettingSource): Consultant['watch'] {
  const how = choiceIn(settings, 'llm-stream', ['auto', 'json', 'off']);
  if (how === 'json') return jsonLines;
  return how === 'auto' && process.stderr.isTTY && process.env.TERM !== 'dumb' ? liveText() : undefined;
}

export async function openNamedModel(options: Arguments, root: string | undefined): Promise<Consultant | undefined> {
  const settings = settingsOf(options);
  try {
    const opened = await openModel(settings, commandFolderOf(options, root));
    if (!opened) warn(['No model is named, so the --llm-* flags have no effect. Add --llm-base-url and --llm-model.']);
    return opened && { ...opened, watch: watcherIn(settings) };
  } catch (error) {
    // CI leaves a variable empty when it withholds a secret, and the triage is still wanted then.
    const isBadFlag = !(error instanceof MissingKey) && (options.has('llm-base-url') || options.has('llm-model'));
    if (!(error instanceof IncompleteSetup) || isBadFlag) throw error;
    return void warn([error.message]);
  }
}
