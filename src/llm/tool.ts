import * as z from 'zod';
import type { Piece } from './context.ts';

/** `outcome` is recorded, and is all that the model hears when there are no `pieces`. Only those count as supplied. */
export type ToolResult = Readonly<{ outcome: string; pieces?: readonly Piece[] }>;

export type AgentTool = Readonly<{
  name: string;
  description: string;
  input: z.ZodType;
  run(input: unknown): Promise<ToolResult>;
}>;

export const refused = (why: string): ToolResult => ({ outcome: `Refused: ${why}.` });

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>) => Promise<ToolResult> | ToolResult,
): AgentTool {
  const input = z.object(shape);
  return {
    name,
    description,
    input,
    async run(given) {
      const { data } = input.safeParse(given);
      return data ? run(data) : refused("the input does not fit the tool's parameters");
    },
  };
}
