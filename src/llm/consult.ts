import pLimit from 'p-limit';
import type { ModelUsage } from '../document/model-schema.ts';
import type { Cluster } from '../document/schema.ts';
import { screenshotOf } from '../evidence/screenshot.ts';
import { HISTORY_LIMITS } from '../history/history.ts';
import { redact } from '../redaction/redact.ts';
import { groupBy } from '../text/collections.ts';
import { plural, quote } from '../text/text.ts';
import type { Subject, Workbench } from '../triage/subject.ts';
import { type Answer, cacheKeyOf, readAnswer, writeAnswer } from './answer.ts';
import { isOpen, triesToClear, withAnswer } from './authority.ts';
import { type Briefing, briefingFor } from './briefing.ts';
import { Chunks } from './chunks.ts';
import type { Consultant } from './consultant.ts';
import { converse, type Failed } from './conversation.ts';
import { Meter } from './meter.ts';
import type { Task } from './prompt.ts';
import { toolboxes } from './toolbox.ts';

export type { Consultant };
export type Consultation = Readonly<{ subjects: readonly Subject[]; notes: readonly string[]; usage?: ModelUsage }>;

const AT_ONCE = 3;
const MOST_PROBLEMS_NOTED = 3;
const CLEARING = "The model's reply put the cause outside the change, against the evidence, so it was set aside.";

/** One run's use of the model. */
class Session {
  readonly meter: Meter;
  readonly problems: string[] = [];
  readonly #consultant: Consultant;
  readonly #bench: Workbench;
  readonly #toolboxFor: ReturnType<typeof toolboxes>;
  // One at a time, so that the calls go to the most urgent clusters, however long a briefing takes.
  readonly #inOrder = pLimit(1);

  constructor(consultant: Consultant, bench: Workbench) {
    this.meter = new Meter(consultant.model, consultant.maxCalls);
    this.#consultant = consultant;
    this.#bench = bench;
    this.#toolboxFor = toolboxes(bench);
  }

  /** Undefined when the cap left no call for it. */
  async diagnose(subject: Subject): Promise<Cluster | undefined> {
    const { model, agent, watch } = this.#consultant;
    const { memory, repository, language = 'en', secrets = [] } = this.#bench;
    const { cluster } = subject;
    const hasTools = agent && repository !== undefined && cluster.fromChange === null;
    const task: Task = { language, isOpen: isOpen(cluster), hasTools };
    const briefing = await this.#inOrder(() => briefingFor(subject, this.#bench));
    const key = cacheKeyOf(briefing, task, this.#consultant, this.#bench);
    const cached = readAnswer(memory?.cachedReply(key), briefing);
    const { outage } = this.meter;
    if (!cached && !outage && !(await this.meter.reserveInTurn())) return undefined;

    watch?.({ type: 'start', cluster: cluster.id, title: cluster.title, model: model.name });
    const answer = cached ?? (outage ? { problem: outage, contextUsed: [] } : await this.#ask(briefing, task));
    if ('problem' in answer) return this.fallBack(cluster, answer);
    if (cached) this.meter.usage.cached++;
    else memory?.cacheReply(key, writeAnswer(answer, secrets));
    const { reply, analysisMode: _, ...account } = answer;
    if (triesToClear(reply, cluster)) return this.fallBack(cluster, { ...account, problem: CLEARING });

    const answered = await withAnswer(briefing, answer, this.#bench);
    const diagnosis = { ...answered.diagnosis, model: model.name, cached: cached !== undefined };
    watch?.({ type: 'complete', cluster: cluster.id, diagnosis });
    return { ...answered, diagnosis };
  }

  fallBack(cluster: Cluster, { problem, ...account }: Failed): Cluster {
    const { model, watch } = this.#consultant;
    const message = redact(problem, this.#bench.secrets);
    this.problems.push(message);
    watch?.({ type: 'error', cluster: cluster.id, message });
    return { ...cluster, diagnosis: { ...cluster.diagnosis, analysisMode: 'fallback', model: model.name, ...account } };
  }

  async #ask(briefing: Briefing, task: Task): Promise<Answer | Failed> {
    const { promptSize, images, watch } = this.#consultant;
    const { cause, cluster } = briefing;
    const chunks =
      watch &&
      new Chunks((call, text) => watch({ type: 'chunk', cluster: cluster.id, call, text }), this.#bench.secrets ?? []);
    const image = images ? await screenshotOf(cause.cases[0].finding.attempt) : undefined;
    const toolbox = task.hasTools ? this.#toolboxFor(briefing) : undefined;
    const exchange = { briefing, task, promptSize, image, toolbox, meter: this.meter, listen: chunks?.listen };
    return converse(exchange).finally(() => chunks?.flush());
  }
}

function notesOn(problems: readonly string[], unasked: number, maxCalls: number): string[] {
  const kinds = [...groupBy(problems, (problem) => problem)].sort(([, a], [, b]) => b.length - a.length);
  const lacking = (count: number) => `No model's diagnosis for ${plural(count, 'cause')}.`;
  return [
    ...kinds.slice(0, MOST_PROBLEMS_NOTED).map(([problem, { length }]) => `${lacking(length)} ${problem}`),
    ...(unasked > 0 ? [`${lacking(unasked)} The cap of ${maxCalls} was reached. Raise \`llm-max-calls\`.`] : []),
  ];
}

/** `subjects` come most urgent first. Whatever goes wrong here, each keeps at least the rules' diagnosis. */
export async function consult(
  subjects: readonly Subject[],
  consultant: Consultant,
  bench: Workbench,
): Promise<Consultation> {
  const session = new Session(consultant, bench);
  const wanted = subjects.filter(({ cluster }) => cluster.verdict !== 'flake');
  const withinReach = wanted.slice(0, consultant.maxCalls + HISTORY_LIMITS.cachedReplies);
  const diagnosed = new Map<Subject, Cluster>();
  const askAll = () =>
    pLimit(AT_ONCE).map(withinReach, async (subject) => {
      const cluster = await session.diagnose(subject).catch((error: unknown) => {
        const problem = `Faultline failed while asking it: ${quote(String(error), 200)}.`;
        return session.fallBack(subject.cluster, { problem, contextUsed: [] });
      });
      if (cluster) diagnosed.set(subject, cluster);
    });
  await (bench.progress?.stage('Asking the model', askAll) ?? askAll());
  return {
    subjects: subjects.map((subject) => ({ ...subject, cluster: diagnosed.get(subject) ?? subject.cluster })),
    notes: notesOn(session.problems, wanted.length - diagnosed.size, consultant.maxCalls),
    usage: session.meter.usage,
  };
}
