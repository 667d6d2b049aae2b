// One cluster's exchange with the model: any rounds with tools, the reply, and at most one more try.
// A prompt that does not fit is made shorter until it does.

import type { Image } from '../domain/image.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { clip } from '../text/text.ts';
import type { Answer } from './answer.ts';
import type { Briefing } from './briefing.ts';
import { type ChatReply, redactTurns, shorterSize, type Turn } from './chat.ts';
import { type Piece, textOf } from './context.ts';
import { grounded } from './grounding.ts';
import { withoutThinking } from './json.ts';
import type { Meter } from './meter.ts';
import { asData, MOST_ROUNDS, type Prompt, promptFor, type Task } from './prompt.ts';
import { REPLY_FORMAT, readReply } from './reply.ts';
import type { Toolbox } from './toolbox.ts';

const MOST_TOOL_CALLS = 5;
const QUOTED_OF_A_REPLY = 300;
const LAST_ROUND = 'No more tools can be called. Reply now with the JSON object.';

const sizeOf = (turns: readonly Turn[]) => turns.reduce((sum, { text }) => sum + text.length, 0);

export type Exchange = Readonly<{
  briefing: Briefing;
  task: Task;
  secrets: readonly string[];
  image?: Image;
  toolbox?: Toolbox;
  /** With one call reserved. */
  meter: Meter;
  /** Gives what takes the text of the next call. */
  listen?(): (text: string) => void;
}>;

export type Failed = Omit<Answer, 'reply' | 'analysisMode'> & Readonly<{ problem: Message }>;

function checked(
  said: ChatReply,
  { briefing }: Exchange,
  prompt: Prompt,
  read: readonly Piece[],
): ReturnType<typeof readReply> {
  const result = readReply(said.text);
  if ('flaw' in result) return said.cutOff ? { flaw: say.llm.replyCutOff } : result;
  const reply = grounded(result.reply, {
    text: [...prompt.parts.map(textOf), ...read.map(({ text }) => text)].join('\n'),
    spans: [...prompt.parts.flatMap(({ pieces }) => pieces), ...read].flatMap(({ span }) => span ?? []),
    addresses: briefing.addresses,
    isCleared: briefing.cluster.fromChange === false,
  });
  if (!reply.summary && !reply.rootCause) return { flaw: say.llm.replyUngrounded };
  return {
    reply: { ...reply, summary: reply.summary || reply.rootCause, rootCause: reply.rootCause || reply.summary },
  };
}

export async function converse(exchange: Exchange): Promise<Answer | Failed> {
  const { briefing, task, image, toolbox, meter } = exchange;
  const promptWith = (hasTools: boolean) => promptFor({ ...task, hasTools }, briefing, meter.promptSize, image);
  let prompt = promptWith(task.hasTools);
  let turns: Turn[] = [];
  let read: Piece[] = [];
  const steps: NonNullable<Answer['steps']> = [];
  let [rounds, hasRetried, hasTools, sentImage, cutShort] = [0, false, toolbox !== undefined, false, false];
  const account = () => ({
    contextUsed: [...prompt.parts.map(({ name }) => name), ...(sentImage ? ['screenshot'] : [])],
    ...(hasTools && { steps, cutShort }),
  });

  for (;;) {
    // A round with tools takes a call of its own, so that one is always left for the reply.
    const offersTools = hasTools && !cutShort && rounds < MOST_ROUNDS && meter.hold();
    if (hasTools && !offersTools && !cutShort) {
      cutShort = true;
      if (rounds > 0) turns.push({ role: 'user', text: LAST_ROUND });
      else prompt = promptWith(false);
    }
    const messages = redactTurns([...prompt.messages, ...turns], exchange.secrets);
    const said = await meter.call({
      messages,
      schema: REPLY_FORMAT,
      tools: offersTools ? toolbox?.tools : undefined,
      onText: exchange.listen?.(),
    });
    sentImage = image !== undefined && !said.omitted?.includes('image');
    hasTools &&= !said.omitted?.includes('tools');
    // Masks can make a prompt longer than its size, which must still fall each time.
    const shorter = shorterSize(said, Math.min(sizeOf(messages), turns.length > 0 ? Infinity : prompt.size));
    const toolCalls = (offersTools && !shorter && 'text' in said && said.toolCalls?.slice(0, MOST_TOOL_CALLS)) || [];
    if (offersTools) meter.settle(toolCalls.length > 0);
    if (shorter) {
      meter.promptSize = Math.min(meter.promptSize, shorter);
      if ('problem' in said) meter.uncount();
      else if (!meter.reserve())
        return { problem: sentences(say.llm.promptCut, say.llm.lowerPromptSize), ...account() };
      // What the tools gave did not fit, and would not the next time.
      cutShort ||= rounds > 0;
      [prompt, turns, read] = [promptWith(hasTools && !cutShort), [], []];
      continue;
    }
    if (toolbox && 'text' in said && toolCalls.length > 0) {
      rounds++;
      turns.push({ role: 'assistant', text: withoutThinking(said.text), toolCalls, echo: said.echo });
      for (const call of toolCalls) {
        const { step, pieces } = await toolbox.use(call);
        const output = pieces.map(({ text }) => text).join('\n');
        steps.push(step);
        read.push(...pieces);
        turns.push({ role: 'tool', callId: call.id, text: asData('tool', output || step.outcome) });
      }
      continue;
    }

    const result = 'problem' in said ? { flaw: said.problem } : checked(said, exchange, prompt, read);
    if ('reply' in result) return { reply: result.reply, analysisMode: hasTools ? 'agent' : 'single', ...account() };
    const mayHelp = 'problem' in said ? said.retry === 'same' : rounds < MOST_ROUNDS;
    if (hasRetried || !mayHelp || !meter.reserve()) {
      if ('problem' in said) meter.failed(said.problem);
      const remedy = 'cutOff' in said && said.cutOff ? say.llm.raiseMaxTokens : say.llm.useLargerModel;
      return { problem: 'problem' in said ? said.problem : sentences(result.flaw, remedy), ...account() };
    }
    hasRetried = true;
    if (!('problem' in said)) {
      turns.push(
        { role: 'assistant', text: clip(withoutThinking(said.text).trim(), QUOTED_OF_A_REPLY) || '…' },
        { role: 'user', text: `${result.flaw} Reply again, briefly, with only the JSON object.` },
      );
    }
  }
}
