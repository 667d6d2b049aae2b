import { openModel } from '../../adapters/llm/open.ts';
import { IncompleteSetup, MissingKey } from '../../adapters/llm/settings.ts';
import type { Consultant } from '../../llm/consultant.ts';
import { readOption } from '../../options/read.ts';
import { isLlmOption, optionsOf } from '../../options/table.ts';
import type { Arguments } from '../arguments.ts';
import { warn } from '../terminal.ts';
import { jsonLines, liveText } from './stream.ts';

export const commandFolderOf = ({ has }: Arguments, root: string | undefined): string => (has('repo') && root) || '.';

function watcherIn(options: Arguments): Consultant['watch'] {
  const how = readOption(options, 'llm-stream');
  if (how === 'json') return jsonLines;
  return how === 'auto' && process.stderr.isTTY && process.env.TERM !== 'dumb' ? liveText() : undefined;
}

/** The model that the flags or the environment name, if any. `root` is the repository's. */
export async function openConsultant(options: Arguments, root: string | undefined): Promise<Consultant | undefined> {
  try {
    const opened = await openModel(options, commandFolderOf(options, root));
    if (!opened && optionsOf('analyze').filter(isLlmOption).some(options.has))
      warn(['No model is named, so the --llm-* flags have no effect. Add --llm-base-url and --llm-model.']);
    return opened && { ...opened, watch: watcherIn(options) };
  } catch (error) {
    // CI leaves a variable empty when it withholds a secret, and the triage is still wanted then.
    const isBadFlag = !(error instanceof MissingKey) && (options.has('llm-base-url') || options.has('llm-model'));
    if (!(error instanceof IncompleteSetup) || isBadFlag) throw error;
    return void warn([error.message]);
  }
}
