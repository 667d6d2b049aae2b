import pLimit from 'p-limit';
import { type Explanation, withExplanation } from '../document/explanation.ts';
import type { ModelUsage } from '../document/model-schema.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Progress } from '../domain/progress.ts';
import { screenshotOf } from '../evidence/screenshot.ts';
import { HISTORY_LIMITS } from '../history/history.ts';
import { cachedReply, type HistoryStore } from '../history/store.ts';
import { type Message, messageKey, say, sentences, word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import { groupBy } from '../text/collections.ts';
import { type Answer, cacheKeyOf, readAnswer, writeAnswer } from './answer.ts';
import { explanationOf, isOpen, triesToClear } from './authority.ts';
import { type Briefing, briefingFor } from './briefing.ts';
import { Chunks } from './chunks.ts';
import type { Consultant } from './consultant.ts';
import { converse, type Failed } from './conversation.ts';
import type { Material, Topic } from './inputs.ts';
import { Meter } from './meter.ts';
import type { Task } from './prompt.ts';
import { toolboxes } from './toolbox.ts';

export type Explanations = Readonly<{
  /** By cause id. */
  explanations: ReadonlyMap<string, Explanation>;
  /** New replies for the cache, by their keys. */
  replies?: ReadonlyMap<string, string>;
  notes: readonly Message[];
  usage?: ModelUsage;
}>;

type Inputs = Material & Readonly<{ history?: HistoryStore; progress: Progress }>;

const AT_ONCE = 3;
const MOST_PROBLEMS_NOTED = 3;

/** One run's use of the model. */
class Session {
  readonly meter: Meter;
  readonly replies = new Map<string, string>();
  readonly problems: Message[] = [];
  readonly #consultant: Consultant;
  readonly #material: Inputs;
  readonly #toolboxFor: ReturnType<typeof toolboxes>;
  // One at a time, so that the calls go to the most urgent clusters, however long a briefing takes.
  readonly #inOrder = pLimit(1);

  constructor(consultant: Consultant, material: Inputs) {
    this.meter = new Meter(consultant.model, consultant.maxCalls);
    this.#consultant = consultant;
    this.#material = material;
    this.#toolboxFor = toolboxes(material);
  }

  /** Undefined when the cap left no call for it. */
  async diagnose(topic: Topic): Promise<Explanation | undefined> {
    const { model, agent, watch } = this.#consultant;
    const { history, repository, language, secrets } = this.#material;
    const { cluster } = topic;
    const hasTools = agent && repository !== undefined && cluster.fromChange === null;
    const task: Task = { language, isOpen: isOpen(cluster), hasTools };
    const briefing = await this.#inOrder(() => briefingFor(topic, this.#material));
    const key = cacheKeyOf(briefing, task, this.#consultant, this.#material);
    const cached = readAnswer(history && cachedReply(history, key), briefing);
    const { outage } = this.meter;
    if (!cached && !outage && !(await this.meter.reserveInTurn())) return undefined;

    watch?.({ type: 'start', cluster: cluster.id, title: cluster.title, model: model.name });
    const answer = cached ?? (outage ? { problem: outage, contextUsed: [] } : await this.#ask(briefing, task));
    if ('problem' in answer) return this.fallBack(cluster, answer);
    if (cached) this.meter.usage.cached++;
    else this.replies.set(key, writeAnswer(answer, secrets));
    const { reply, analysisMode: _, ...account } = answer;
    if (triesToClear(reply, cluster)) return this.fallBack(cluster, { ...account, problem: say.llm.replyClears });

    const answered = await explanationOf(briefing, answer, this.#material);
    const diagnosis = { ...answered.diagnosis, model: model.name, cached: cached !== undefined };
    const explanation = { ...answered, diagnosis };
    watch?.({ type: 'complete', cluster: cluster.id, diagnosis: withExplanation(cluster, explanation).diagnosis });
    return explanation;
  }

  fallBack(cluster: CauseJson, { problem, ...account }: Failed): Explanation {
    const { model, watch } = this.#consultant;
    const message = redactDeep(problem, this.#material.secrets);
    this.problems.push(message);
    watch?.({ type: 'error', cluster: cluster.id, message: word(message, 'en') });
    return { diagnosis: { analysisMode: 'fallback', model: model.name, ...account } };
  }

  async #ask(briefing: Briefing, task: Task): Promise<Answer | Failed> {
    const { promptSize, images, watch } = this.#consultant;
    const { cause, cluster } = briefing;
    const { secrets } = this.#material;
    const chunks =
      watch && new Chunks((call, text) => watch({ type: 'chunk', cluster: cluster.id, call, text }), secrets);
    const image = images ? await screenshotOf(cause.cases[0].finding.attempt) : undefined;
    const toolbox = task.hasTools ? this.#toolboxFor(briefing) : undefined;
    const exchange = { briefing, task, promptSize, secrets, image, toolbox, meter: this.meter, listen: chunks?.listen };
    return converse(exchange).finally(() => chunks?.flush());
  }
}

function notesOn(problems: readonly Message[], unasked: number, maxCalls: number): Message[] {
  const kinds = [...groupBy(problems, messageKey).values()].sort((a, b) => b.length - a.length);
  return [
    ...kinds.slice(0, MOST_PROBLEMS_NOTED).map((alike) => sentences(say.llm.noDiagnosis(alike.length), alike[0])),
    ...(unasked > 0 ? [sentences(say.llm.noDiagnosis(unasked), say.llm.capReached(maxCalls))] : []),
  ];
}

async function askAbout(topics: readonly Topic[], consultant: Consultant, material: Inputs): Promise<Explanations> {
  const session = new Session(consultant, material);
  const wanted = topics.filter(({ cluster }) => cluster.verdict !== 'flake');
  const withinReach = wanted.slice(0, consultant.maxCalls + HISTORY_LIMITS.cachedReplies);
  const explanations = new Map<string, Explanation>();
  const askAll = () =>
    pLimit(AT_ONCE).map(withinReach, async (topic) => {
      const explanation = await session.diagnose(topic).catch((error: unknown) => {
        const problem = say.llm.failedWhileAsking(reasonOf(error, material.secrets));
        return session.fallBack(topic.cluster, { problem, contextUsed: [] });
      });
      if (explanation) explanations.set(topic.cause.id, explanation);
    });
  await material.progress.stage('Asking the model', askAll);
  return {
    explanations,
    replies: session.replies,
    notes: notesOn(session.problems, wanted.length - explanations.size, consultant.maxCalls),
    usage: session.meter.usage,
  };
}

/** `topics` gives the most urgent first. Whatever goes wrong here, each cause keeps at least the rules' diagnosis. */
export async function explain(
  topics: () => readonly Topic[],
  consultant: Consultant | undefined,
  inputs: Inputs,
): Promise<Explanations> {
  if (!consultant) return { explanations: new Map(), notes: [] };
  return askAbout(topics(), consultant, inputs).catch((error) => ({
    explanations: new Map(),
    notes: [say.llm.notAsked(reasonOf(error, inputs.secrets))],
  }));
}
