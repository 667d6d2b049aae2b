// The model's two stages: it proposes hunks before the experiments, and explains each cause after them.
import pLimit from 'p-limit';
import type { Explanation } from '../document/explanation.ts';
import type { ModelUsage } from '../document/model-schema.ts';
import type { Cause } from '../domain/case.ts';
import type { Progress } from '../domain/progress.ts';
import type { Attributed } from '../domain/suspect.ts';
import { HISTORY_LIMITS } from '../history/history.ts';
import { distinctMessages, type Message, messageKey, say, sentences } from '../messages/message.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import { groupBy } from '../text/collections.ts';
import { needsProposal } from './authority.ts';
import type { Consultant } from './consultant.ts';
import type { Topic } from './inputs.ts';
import { Session, type SessionInputs } from './session.ts';

export type Explanations = Readonly<{
  /** By cause id. */
  explanations: ReadonlyMap<string, Explanation>;
  /** New replies for the cache, by their keys. */
  replies?: ReadonlyMap<string, string>;
  notes: readonly Message[];
  usage?: ModelUsage;
}>;

/** Each takes the most urgent causes first. Whatever goes wrong, a cause keeps at least the rules' diagnosis. */
export type Consultation = Readonly<{
  /** By cause id, the hunks to revert first. Nothing without a test runner. */
  propose(topics: () => readonly Topic[]): Promise<ReadonlyMap<string, readonly Attributed[]>>;
  explain(topics: () => readonly Topic[]): Promise<Explanations>;
}>;

const AT_ONCE = 3;
const MOST_PROBLEMS_NOTED = 3;

const WITHOUT_A_MODEL: Consultation = {
  propose: async () => new Map(),
  explain: async () => ({ explanations: new Map(), notes: [] }),
};

const isWorthAsking = ({ cluster }: Topic) => cluster.verdict !== 'flake' || cluster.fromChange !== false;

function notesOn(problems: readonly Message[], unasked: number, maxCalls: number): Message[] {
  const kinds = [...groupBy(problems, messageKey).values()].sort((a, b) => b.length - a.length);
  return [
    ...kinds.slice(0, MOST_PROBLEMS_NOTED).map((alike) => sentences(say.llm.noDiagnosis(alike.length), alike[0])),
    ...(unasked > 0 ? [sentences(say.llm.noDiagnosis(unasked), say.llm.capReached(maxCalls))] : []),
  ];
}

/** `causes` are as the rules left them. */
export function consult(
  consultant: Consultant | undefined,
  causes: readonly Cause[],
  inputs: SessionInputs & Readonly<{ progress: Progress }>,
): Consultation {
  if (!consultant) return WITHOUT_A_MODEL;
  const { testRunner, change, secrets, progress } = inputs;
  const { maxCalls } = consultant;
  const session = new Session(consultant, inputs, causes);

  async function askEach<T>(title: string, topics: readonly Topic[], ask: (topic: Topic) => Promise<T | undefined>) {
    const withinReach = topics.slice(0, maxCalls + HISTORY_LIMITS.cachedReplies);
    const answers = await progress.stage(title, () => pLimit(AT_ONCE).map(withinReach, ask));
    return new Map(
      withinReach.flatMap(({ cause }, at) => (answers[at] ? [[cause.id, answers[at] as T] as const] : [])),
    );
  }

  async function propose(topics: () => readonly Topic[]) {
    const open = testRunner && change ? topics().filter(({ cause }) => needsProposal(cause)) : [];
    if (open.length === 0) return new Map();
    // `explain` meets the same trouble, and reports it.
    return askEach('Asking the model what to try first', open, (topic) => session.propose(topic).catch(() => []));
  }

  async function explain(topics: () => readonly Topic[]): Promise<Explanations> {
    const wanted = topics().filter(isWorthAsking);
    const explanations = await askEach('Asking the model', wanted, (topic) =>
      session
        .diagnose(topic)
        .catch((error) =>
          session.fallBack({ problem: say.llm.failedWhileAsking(reasonOf(error, secrets)), contextUsed: [] }),
        ),
    );
    const { problems, notes, replies, meter } = session;
    return {
      explanations,
      replies,
      notes: [...notesOn(problems, wanted.length - explanations.size, maxCalls), ...distinctMessages(notes)],
      usage: meter.usage,
    };
  }

  return {
    propose: (topics) => propose(topics).catch(() => new Map()),
    explain: (topics) =>
      explain(topics).catch((error) => ({
        explanations: new Map(),
        notes: [say.llm.notAsked(reasonOf(error, secrets))],
      })),
  };
}

export const withProposals = (
  causes: readonly Cause[],
  proposed: ReadonlyMap<string, readonly Attributed[]>,
): Cause[] =>
  causes.map(({ cases: [lead, ...rest], ...cause }) => ({
    ...cause,
    cases: [{ ...lead, proposed: proposed.get(cause.id) }, ...rest],
  }));
