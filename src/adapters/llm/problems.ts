import { APIError } from 'openai';
import type { ChatProblem } from '../../llm/chat.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { isProxied } from '../proxy.ts';
import { isTooLong } from './dialect.ts';
import type { ServerSettings } from './settings.ts';

/** A problem with its remedy apart, as `faultline doctor` shows it. */
export type Trouble = ChatProblem & Readonly<{ remedy: Message }>;

export const NOT_AN_API: Trouble = {
  problem: say.llm.notAnApi,
  remedy: say.llm.checkApiAddress,
};

export const tooSlow = (seconds: number): Trouble => ({
  problem: say.llm.tooSlow(seconds),
  remedy: say.llm.raiseTimeout,
});

export const told = ({ problem, remedy, retry }: Trouble): ChatProblem => ({
  problem: sentences(problem, remedy),
  retry,
});

function innermost(error: unknown): string {
  const { cause, code, message } = error as NodeJS.ErrnoException;
  return cause ? innermost(cause) : (code ?? message);
}

/** The server's address stays out of it: a note is posted in public. */
export function troubleOf(error: unknown, { apiKey, baseUrl }: ServerSettings): Trouble {
  if (!(error instanceof APIError) || (error.status === undefined && error.error === undefined)) {
    return {
      problem: say.llm.connectionFailed(quote(innermost(error))),
      remedy: isProxied(baseUrl) ? say.llm.checkProxy : say.llm.checkServerRuns,
      retry: 'same',
    };
  }
  const { status = 500, message } = error;
  // Before it is cut short, which could leave half a key that no later redaction knows.
  const problem = say.llm.serverAnswered(quote(apiKey ? message.replaceAll(apiKey, '…') : message, 200));
  if (status === 401 || status === 403) {
    // These quote a part of the key.
    const remedy = apiKey ? say.llm.checkKey : say.llm.setKey;
    return { problem: say.llm.accessRefused(status), remedy };
  }
  if (status < 400) return { problem, remedy: say.llm.followRedirect };
  if (status === 404) return { problem, remedy: say.llm.checkAddressAndModel };
  if (isTooLong(error)) return { problem, remedy: say.llm.lowerPromptSize, retry: 'shorter' };
  if (status === 429) return { problem, remedy: say.llm.checkQuota, retry: 'same' };
  return status >= 500 || status === 408 || status === 409
    ? { problem, remedy: say.llm.seeServerLog, retry: 'same' }
    : { problem, remedy: say.llm.checkModelAndBody };
}
