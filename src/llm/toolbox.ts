// Agent mode's tools, behind one door that checks their input and caps and redacts their output.
import * as z from 'zod';
import { redact } from '../redaction/redact.ts';
import { clip } from '../text/text.ts';
import type { Tool, ToolCall } from './chat.ts';
import type { Piece } from './context.ts';
import type { Material, Topic } from './inputs.ts';
import { parseJson } from './json.ts';
import { readingTools } from './reading-tools.ts';
import { type InTurn, runningTools } from './running-tools.ts';
import type { AgentTool, ToolResult } from './tool.ts';

const LONGEST_OUTPUT = 6_000;
const LONGEST_RECORD = 300;

export type Toolbox = Readonly<{
  tools: readonly Tool[];
  use(call: ToolCall): Promise<{ step: { tool: string; input: string; outcome: string }; pieces: Piece[] }>;
}>;

function capped(pieces: readonly Piece[], secrets: readonly string[]): Piece[] {
  const kept: Piece[] = [];
  let size = 0;
  for (const piece of pieces) {
    const text = clip(redact(piece.text, secrets), LONGEST_OUTPUT);
    size += text.length + 1;
    if (size > LONGEST_OUTPUT && kept.length > 0) return [...kept, { text: '… cut off here' }];
    kept.push({ ...piece, text });
  }
  return kept;
}

async function resultOf(tools: readonly AgentTool[], { name, input }: ToolCall): Promise<ToolResult> {
  const tool = tools.find((known) => known.name === name);
  return tool ? tool.run(parseJson(input.trim() || '{}')) : { outcome: 'Refused: there is no such tool.' };
}

export function toolboxOf(topic: Topic, material: Material, inTurn: InTurn): Toolbox {
  const { secrets } = material;
  const record = (text: string) => clip(redact(text, secrets), LONGEST_RECORD);
  const tools = [...readingTools(topic, material), ...runningTools(topic, material, inTurn)];
  return {
    tools: tools.map(({ name, description, input }) => {
      const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: 'input' });
      return { name, description, parameters };
    }),
    async use(call) {
      const { outcome, pieces = [] } = await resultOf(tools, call);
      const step = { tool: record(call.name), input: record(call.input), outcome: record(outcome) };
      return { step, pieces: capped(pieces, secrets) };
    },
  };
}
