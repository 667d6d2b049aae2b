import { APIError } from 'openai';
import type { ChatProblem } from '../../llm/chat.ts';
import { quote } from '../../text/text.ts';
import { remedyFor } from '../proxy.ts';
import { isTooLong } from './dialect.ts';
import type { ServerSettings } from './settings.ts';

/** A problem with its remedy apart, as `faultline doctor` shows it. */
export type Trouble = ChatProblem & Readonly<{ remedy: string }>;

export const NOT_AN_API: Trouble = {
  problem: "The model's server did not answer as an OpenAI-compatible API does.",
  remedy: 'Check that `llm-base-url` is the address of the API, not of a web page.',
};

export const tooSlow = (seconds: number): Trouble => ({
  problem: `The model did not finish within ${seconds} s.`,
  remedy: 'Raise `llm-timeout`, or use a faster model.',
});

export const told = ({ problem, remedy, retry }: Trouble): ChatProblem => ({ problem: `${problem} ${remedy}`, retry });

function innermost(error: unknown): string {
  const { cause, code, message } = error as NodeJS.ErrnoException;
  return cause ? innermost(cause) : (code ?? message);
}

/** The server's address stays out of it: a note is posted in public. */
export function troubleOf(error: unknown, { apiKey, baseUrl }: ServerSettings): Trouble {
  if (!(error instanceof APIError) || (error.status === undefined && error.error === undefined)) {
    return {
      problem: `The connection to the model's server failed: ${quote(innermost(error))}.`,
      remedy: remedyFor(baseUrl, 'Check `llm-base-url`, and that the server is running.'),
      retry: 'same',
    };
  }
  const { status = 500, message } = error;
  // Before it is cut short, which could leave half a key that no later redaction knows.
  const problem = `The model's server answered ${quote(apiKey ? message.replaceAll(apiKey, '…') : message, 200)}.`;
  if (status === 401 || status === 403) {
    // These quote a part of the key.
    const remedy = apiKey ? 'Check the API key, and that it may use this model.' : 'Set the API key.';
    return { problem: `The model's server refused access (${status}).`, remedy };
  }
  if (status < 400) return { problem, remedy: 'Set `llm-base-url` to the address that it redirects to.' };
  if (status === 404) return { problem, remedy: 'Check `llm-base-url` and `llm-model`.' };
  if (isTooLong(error)) return { problem, remedy: 'Lower `llm-prompt-size`.', retry: 'shorter' };
  if (status === 429) return { problem, remedy: "Check the account's quota and rate limit.", retry: 'same' };
  return status >= 500 || status === 408 || status === 409
    ? { problem, remedy: "See the server's log.", retry: 'same' }
    : { problem, remedy: 'Check `llm-model` and `llm-extra-body`.' };
}
