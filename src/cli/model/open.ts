import { openModel } from '../../adapters/llm/open.ts';
import { IncompleteSetup } from '../../adapters/llm/settings.ts';
import type { Consultant } from '../../triage/model/consult.ts';
import type { Arguments } from '../arguments.ts';
import { warn } from '../terminal.ts';
import { settingsOf } from './settings.ts';

export async function openNamedModel(options: Arguments, root: string | undefined): Promise<Consultant | undefined> {
  try {
    const opened = await openModel(settingsOf(options), (options.has('repo') && root) || '.');
    if (!opened) warn(['No model is named, so the --llm-* flags have no effect. Add --llm-base-url and --llm-model.']);
    return opened;
  } catch (error) {
    // CI leaves a variable empty when it withholds a secret, and the triage is still wanted then.
    if (!(error instanceof IncompleteSetup) || options.has('llm-base-url') || options.has('llm-model')) throw error;
    return void warn([error.message]);
  }
}
