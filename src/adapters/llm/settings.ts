// The llm-* flags and inputs, which have the same names and meanings.

import { UserError } from '../../domain/user-error.ts';
import type { ModelUse } from '../../llm/chat.ts';
import { say, sentences } from '../../messages/message.ts';
import { type OptionSource, readOption } from '../../options/read.ts';
import { quote } from '../../text/text.ts';

export type ServerSettings = Readonly<{
  baseUrl: URL;
  model: string;
  apiKey?: string;
  maxTokens: number;
  temperature: number;
  extraBody: Readonly<Record<string, unknown>>;
  seconds: number;
}>;

export type CommandSettings = Readonly<{ command: string; model?: string; seconds: number }>;

const OURS_TO_SET = ['model', 'messages', 'stream', 'tools'];

/** The value is never quoted, since an address can hold a secret. */
function addressIn(text: string, name: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError(`${name} is not an http or https address.`, 'Use one such as http://localhost:11434/v1.');
  if (url.username || url.password)
    throw new UserError(`${name} holds a user name or a password.`, 'Take it out, and set the API key instead.');
  if (/^models\.(github\.ai|inference\.ai\.azure\.com)$/.test(url.hostname))
    throw new UserError(`${name} names GitHub Models, which has been retired.`, 'Use another server.');
  return url;
}

function extraBodyIn({ valueOf: read, nameOf }: OptionSource): ServerSettings['extraBody'] {
  const name = nameOf('llm-extra-body');
  let body: unknown;
  try {
    body = JSON.parse(read('llm-extra-body') || '{}');
  } catch {}
  if (typeof body !== 'object' || body === null || Array.isArray(body))
    throw new UserError(`${name} is not a JSON object.`, 'Write it as in {"reasoning_effort": "low"}.');
  const taken = OURS_TO_SET.find((field) => field in body);
  if (taken) throw new UserError(`${name} sets ${quote(taken)}, which Faultline sets itself.`, 'Take that field out.');
  return body as ServerSettings['extraBody'];
}

function keyIn({ valueOf: read, nameOf }: OptionSource): string | undefined {
  const key = read('llm-api-key')?.trim();
  if (!key || /^[ -~]+$/.test(key)) return key || undefined;
  throw new UserError(`${nameOf('llm-api-key')} has a character that no key has.`, 'Copy the key again, on one line.');
}

/** Half a set-up, as when a fork's run gets no secrets. Whether that is an error is the caller's to say. */
export class IncompleteSetup extends UserError {}

/** No flag can mend this one, so it never stops a triage. */
export class MissingKey extends IncompleteSetup {}

/** OpenAI's and Azure's own services. A virtual machine under `cloudapp.azure.com` may need no key. */
const NEEDS_KEY =
  /(?:^|\.)(?:openai\.com|(?:openai|cognitiveservices|ai)\.azure\.(?:com|us|cn)|api\.cognitive\.microsoft\.(?:com|us))\.?$/;

/** Such a server refuses the request, but only once it has received the source code in it. */
function requireKey(baseUrl: URL, apiKey: string | undefined): void {
  const isInAddress = [...baseUrl.searchParams].some(([name, value]) => /key$/i.test(name) && value);
  if (apiKey || isInAddress || !NEEDS_KEY.test(baseUrl.hostname)) return;
  throw new MissingKey(say.llm.keyIsEmpty, sentences(say.llm.setKey, say.llm.secretsAreWithheld));
}

/** Where the model is. Undefined when none is named. */
export function endpointIn(source: OptionSource): ServerSettings | CommandSettings | undefined {
  const { valueOf: read, nameOf } = source;
  const [address, model, command] = (['llm-base-url', 'llm-model', 'llm-command'] as const).map((name) =>
    read(name)?.trim(),
  );
  if (!address && !model && !command) return undefined;
  if (address && command)
    throw new UserError(`${nameOf('llm-base-url')} and ${nameOf('llm-command')} are both set.`, 'Keep one of them.');
  const seconds = readOption(source, 'llm-timeout');
  if (command) return { command, model: model || undefined, seconds };
  if (!address) throw new IncompleteSetup(say.llm.settingMissing(nameOf('llm-base-url')), say.llm.setServer);
  if (!model) throw new IncompleteSetup(say.llm.settingMissing(nameOf('llm-model')), say.llm.setModel);
  const [baseUrl, apiKey] = [addressIn(address, String(nameOf('llm-base-url'))), keyIn(source)];
  requireKey(baseUrl, apiKey);
  return {
    baseUrl,
    model,
    apiKey,
    maxTokens: readOption(source, 'llm-max-tokens'),
    temperature: readOption(source, 'llm-temperature'),
    extraBody: extraBodyIn(source),
    seconds,
  };
}

export const modelUseIn = (source: OptionSource): ModelUse => ({
  maxCalls: readOption(source, 'llm-max-calls'),
  promptSize: readOption(source, 'llm-prompt-size'),
  images: readOption(source, 'llm-images') === 'auto',
  agent: readOption(source, 'llm-agent'),
});
