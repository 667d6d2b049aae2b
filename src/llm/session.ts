// One run's use of the model. Each cause is asked about once, before or after the experiments.
import pLimit from 'p-limit';
import { type Explanation, withExplanation } from '../document/explanation.ts';
import type { Cause } from '../domain/case.ts';
import type { Attributed } from '../domain/suspect.ts';
import { screenshotOf } from '../evidence/screenshot.ts';
import { cachedReply, type HistoryStore } from '../history/store.ts';
import { type Message, say, word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import { type Answer, cacheKeyOf, readAnswer, writeAnswer } from './answer.ts';
import { afterExperiments, explanationOf, mayReorder, mayReplaceVerdict, triesToClear } from './authority.ts';
import { type Briefing, briefingFor } from './briefing.ts';
import { Chunks } from './chunks.ts';
import type { Consultant } from './consultant.ts';
import { converse, type Failed } from './conversation.ts';
import type { Material, Topic } from './inputs.ts';
import { Meter } from './meter.ts';
import { picksOf } from './picks.ts';
import type { Task } from './prompt.ts';
import { toolboxOf } from './toolbox.ts';
import { tryProposals } from './trial.ts';
import { type WholeChange, wholeChangeOf } from './whole-change.ts';

export type SessionInputs = Material & Readonly<{ history?: HistoryStore }>;

type Heard = Readonly<{ answer: Answer; cached: boolean } | Failed>;

export class Session {
  readonly meter: Meter;
  /** New replies for the cache, by their keys. */
  readonly replies = new Map<string, string>();
  /** One for each cause that got no diagnosis. */
  readonly problems: Message[] = [];
  readonly notes: Message[] = [];
  readonly #consultant: Consultant;
  readonly #material: SessionInputs;
  readonly #causes: readonly Cause[];
  /** What was said before the experiments, by cause id. */
  readonly #early = new Map<string, Heard>();
  // One at a time, so that the calls go to the most urgent clusters, however long a briefing takes.
  readonly #inOrder = pLimit(1);
  // The test runner runs one thing at a time.
  readonly #inTurn = pLimit(1);
  #change: Promise<WholeChange | undefined> | undefined;

  /** `causes` decide the order in which the change is shown. */
  constructor(consultant: Consultant, material: SessionInputs, causes: readonly Cause[]) {
    this.meter = new Meter(consultant);
    this.#consultant = consultant;
    this.#material = material;
    this.#causes = causes;
  }

  /** The hunks to revert first. The answer is kept for `diagnose`. */
  async propose(topic: Topic): Promise<Attributed[]> {
    const briefing = await this.#brief(topic);
    const heard = await this.#hear(briefing);
    if (!heard) return [];
    this.#early.set(topic.cause.id, heard);
    this.#announce(briefing, 'problem' in heard ? heard : this.#explanationOf(briefing, heard));
    const picks = 'problem' in heard ? [] : picksOf(heard.answer.reply, briefing);
    // A topic's hunks have their secrets masked, and a revert needs the real lines.
    return picks.map((pick) => ({
      ...pick,
      hunk: briefing.change?.hunks.find(({ id }) => id === pick.hunk.id) ?? pick.hunk,
    }));
  }

  /** Undefined when the cap left no call for it. */
  async diagnose(topic: Topic): Promise<Explanation | undefined> {
    const briefing = await this.#brief(topic);
    const early = this.#early.get(topic.cause.id);
    const heard = early ?? (await this.#hear(briefing));
    if (!heard) return undefined;
    const result =
      'problem' in heard
        ? heard
        : await this.#weigh(briefing, heard, early !== undefined).catch((error) => this.#failure(error));
    if (!early) this.#announce(briefing, result);
    return 'problem' in result ? this.fallBack(result) : result;
  }

  fallBack({ problem, ...account }: Failed): Explanation {
    this.problems.push(redactDeep(problem, this.#material.secrets));
    return { diagnosis: { analysisMode: 'fallback', model: this.#consultant.model.name, ...account } };
  }

  #failure(error: unknown): Failed {
    return { problem: say.llm.failedWhileAsking(reasonOf(error, this.#material.secrets)), contextUsed: [] };
  }

  #brief(topic: Topic): Promise<Briefing> {
    return this.#inOrder(async () => {
      const isProven = topic.cause.cases[0].candidates.some(({ confirmed }) => confirmed);
      const needsChange = this.#early.has(topic.cause.id) || (topic.cluster.fromChange !== false && !isProven);
      if (needsChange) this.#change ??= wholeChangeOf(this.#causes, this.#material);
      return briefingFor(topic, needsChange ? await this.#change : undefined, this.#material);
    });
  }

  async #hear(briefing: Briefing): Promise<Heard | undefined> {
    const { model, agent, watch } = this.#consultant;
    const { history, repository, language, secrets } = this.#material;
    const { cause, cluster } = briefing;
    const hasTools = agent && repository !== undefined && cluster.fromChange === null;
    const task: Task = { language, isGuess: mayReplaceVerdict(briefing), mayReorder: mayReorder(cause), hasTools };
    const key = cacheKeyOf(briefing, task, this.#consultant, this.#material);
    const cached = readAnswer(history && cachedReply(history, key), briefing);
    const { outage } = this.meter;
    if (!cached && !outage && !(await this.meter.reserveInTurn())) return undefined;

    watch?.({ type: 'start', cluster: cluster.id, title: cluster.title, model: model.name });
    const answer =
      cached ??
      (outage
        ? { problem: outage, contextUsed: [] }
        : await this.#ask(briefing, task).catch((error) => this.#failure(error)));
    if ('problem' in answer) return answer;
    if (cached) this.meter.usage.cached++;
    else this.replies.set(key, writeAnswer(answer, secrets));
    if (hasTools && answer.analysisMode === 'single') this.notes.push(say.llm.toolsLost);
    return { answer, cached: cached !== undefined };
  }

  async #ask(briefing: Briefing, task: Task): Promise<Answer | Failed> {
    const { images, watch } = this.#consultant;
    const { cause, cluster } = briefing;
    const { secrets } = this.#material;
    const chunks =
      watch && new Chunks((call, text) => watch({ type: 'chunk', cluster: cluster.id, call, text }), secrets);
    const image = images ? await screenshotOf(cause.cases[0].finding.attempt) : undefined;
    const toolbox = task.hasTools ? toolboxOf(briefing, this.#material, this.#inTurn) : undefined;
    const exchange = { briefing, task, secrets, image, toolbox, meter: this.meter, listen: chunks?.listen };
    return converse(exchange).finally(() => chunks?.flush());
  }

  #explanationOf(briefing: Briefing, { answer, cached }: Exclude<Heard, Failed>): Explanation | Failed {
    const { reply, analysisMode: _, ...account } = answer;
    if (triesToClear(reply, briefing)) return { ...account, problem: say.llm.replyClears };
    const { changes, diagnosis } = explanationOf(briefing, answer, this.#material);
    return { changes, diagnosis: { ...diagnosis, model: this.#consultant.model.name, cached } };
  }

  /** Holds an answer against the evidence, and its patch against the tests. */
  async #weigh(
    briefing: Briefing,
    { answer, cached }: Exclude<Heard, Failed>,
    isEarly: boolean,
  ): Promise<Explanation | Failed> {
    const { reply: given, analysisMode: _, ...account } = answer;
    const reply = isEarly ? afterExperiments(given, briefing) : given;
    if (!reply) return { ...account, problem: say.llm.replyRefuted };
    const explanation = this.#explanationOf(briefing, { answer: { ...answer, reply }, cached });
    if ('problem' in explanation) return explanation;
    const { codeDiffs, note } = await this.#inTurn(() => tryProposals(reply.codeDiffs, briefing, this.#material));
    if (note) this.notes.push(note);
    return { ...explanation, diagnosis: { ...explanation.diagnosis, codeDiffs } };
  }

  #announce({ cluster }: Topic, result: Explanation | Failed): void {
    this.#consultant.watch?.(
      'problem' in result
        ? {
            type: 'error',
            cluster: cluster.id,
            message: word(redactDeep(result.problem, this.#material.secrets), 'en'),
          }
        : { type: 'complete', cluster: cluster.id, diagnosis: withExplanation(cluster, result).diagnosis },
    );
  }
}
