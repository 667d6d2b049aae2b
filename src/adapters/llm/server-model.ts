import { setTimeout as sleep } from 'node:timers/promises';
import type OpenAI from 'openai';
import { APIError } from 'openai';
import * as z from 'zod';
import type { ChatAnswer, ChatRequest, Model } from '../../llm/chat.ts';
import { say } from '../../messages/message.ts';
import { clientFor, rootsOf } from './client.ts';
import { replyIn } from './completion.ts';
import { draftOf, type Feature, refusedBy } from './dialect.ts';
import { NOT_AN_API, type Trouble, told, tooSlow, troubleOf } from './problems.ts';
import type { ServerSettings } from './settings.ts';

const USUAL_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 20_000;

const listing = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

const omittedBy = (refused: ReadonlySet<Feature>) => (['image', 'tools'] as const).filter((part) => refused.has(part));

const isWrongPath = (error: unknown) => error instanceof APIError && (error.status === 404 || error.status === 405);

/** A model behind an OpenAI-compatible server. What one call learns of the server, later calls know. */
export class ServerModel implements Model {
  readonly name: string;
  readonly #settings: ServerSettings;
  readonly #refused = new Set<Feature>();
  #clients: readonly OpenAI[];
  #pausedUntil = 0;

  constructor(settings: ServerSettings) {
    this.name = settings.model;
    this.#settings = settings;
    this.#clients = rootsOf(settings.baseUrl).map((root) => clientFor(root, settings));
  }

  async chat(request: ChatRequest): Promise<ChatAnswer> {
    const omitted = omittedBy(this.#refused);
    return { omitted, ...(await this.#ask(request)) };
  }

  /** The names of the models that the server lists. */
  async list(seconds: number): Promise<string[] | Trouble> {
    const signal = AbortSignal.timeout(seconds * 1000);
    try {
      const listed = await this.#atAnyRoot(
        async (client) => listing.safeParse(await client.get('/models', { signal })).data,
      );
      return listed ? (listed.data ?? []).map(({ id }) => id) : NOT_AN_API;
    } catch (error) {
      if (!signal.aborted) return error instanceof SyntaxError ? NOT_AN_API : troubleOf(error, this.#settings);
      return {
        problem: say.llm.serverSilent(seconds),
        remedy: say.llm.checkFirewall,
      };
    }
  }

  async #ask(request: ChatRequest): Promise<ChatAnswer> {
    await sleep(Math.max(0, this.#pausedUntil - performance.now()));
    const { seconds } = this.#settings;
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      const reply = await this.#atAnyRoot((client) => this.#complete(client, request, signal));
      signal.throwIfAborted();
      return reply ?? told(NOT_AN_API);
    } catch (error) {
      if (signal.aborted) return told(tooSlow(seconds));
      const trouble = troubleOf(error, this.#settings);
      const asked = error instanceof APIError && Number(error.headers?.get('retry-after')) * 1000;
      if (trouble.retry === 'same')
        this.#pausedUntil = performance.now() + Math.min(asked || USUAL_PAUSE_MS, LONGEST_PAUSE_MS);
      return told(trouble);
    }
  }

  /** If no root has the API, the first one's answer says the most. */
  async #atAnyRoot<T>(ask: (client: OpenAI) => Promise<T | undefined>): Promise<T | undefined> {
    const misses: unknown[] = [];
    for (const client of this.#clients) {
      const answer = await ask(client).catch((error) =>
        isWrongPath(error) ? void misses.push(error) : Promise.reject(error),
      );
      if (answer === undefined) continue;
      this.#clients = [client];
      return answer;
    }
    return misses.length > 0 ? Promise.reject(misses[0]) : undefined;
  }

  /** Each round gives up a feature, so this ends. */
  async #complete(client: OpenAI, request: ChatRequest, signal: AbortSignal): Promise<ChatAnswer | undefined> {
    const refused = new Set(this.#refused);
    for (;;) {
      const draft = draftOf(request, this.#settings, refused);
      try {
        const body = draft.body as unknown as OpenAI.ChatCompletionCreateParams;
        const response = await client.chat.completions.create(body, { signal }).asResponse();
        const reply = await replyIn(response, client, request.onText);
        // Only now is it known that giving these up was what helped.
        for (const feature of refused) this.#refused.add(feature);
        return reply && { ...reply, omitted: omittedBy(refused) };
      } catch (error) {
        const feature = error instanceof APIError && refusedBy(error, draft);
        if (!feature) throw error;
        refused.add(feature);
      }
    }
  }
}
