import type { Model, ModelUse } from '../../llm/chat.ts';
import type { OptionSource } from '../../options/read.ts';
import { shortHash } from '../../text/hash.ts';
import { CommandModel } from './command-model.ts';
import { endpointIn, modelUseIn } from './settings.ts';

/** `identity` differs for two set-ups that could answer differently under one name. */
export type OpenModel = ModelUse & Readonly<{ model: Model; identity: string }>;

/** Undefined when no model is named. `cwd` is where a command runs. */
export async function openModel(source: OptionSource, cwd: string): Promise<OpenModel | undefined> {
  const endpoint = endpointIn(source);
  if (!endpoint) return undefined;
  const use = modelUseIn(source);
  const [model, traits] =
    'command' in endpoint
      ? [new CommandModel(endpoint, cwd), [endpoint.command]]
      : // Not the address: a server that is started for each job may get another port each time.
        [new (await import('./server-model.ts')).ServerModel(endpoint), [endpoint.temperature, endpoint.extraBody]];
  return { ...use, model, identity: shortHash(JSON.stringify([model.name, traits]), 16) };
}
