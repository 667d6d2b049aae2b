// The tools that run something, in the test runner's worktree. What they show informs the model and proves nothing.
// A patch is code that can read any file and print it, so the model hears how a run ended and none of its output.
import * as z from 'zod';
import type { ExperimentOutcome } from '../experiments/experiment.ts';
import { observe } from '../experiments/observe.ts';
import { runTests, type TestRun } from '../experiments/test-runner.ts';
import type { Material, Topic } from './inputs.ts';
import { vet } from './proposals.ts';
import { type AgentTool, refused, type ToolResult, tool } from './tool.ts';

const OUTCOMES: Readonly<Record<ExperimentOutcome, string>> = {
  passed: 'The test passed',
  same: 'The test failed in the same way',
  absent: 'The test does not exist there',
  unresolved: 'The run ended in another way',
};

export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** None without `prove`. */
export function runningTools({ cause, cluster }: Topic, material: Material, inTurn: InTurn): AgentTool[] {
  const { testRunner, change, secrets } = material;
  if (!testRunner || !change) return [];
  const [{ finding }] = cause.cases;

  const run = async (commit: string, edits: TestRun['edits']): Promise<ToolResult> => {
    const { test, capture } = finding;
    const answer = await runTests(testRunner, {
      commit,
      edits,
      test,
      scope: 'test',
      times: 1,
      address: capture.trace?.url,
    });
    if ('stop' in answer) return { outcome: String(answer.stop) };
    if ('problem' in answer)
      return {
        outcome:
          answer.problem.kind === 'unusable-report' ? 'The run left no usable report.' : 'The test could not be run.',
      };
    return { outcome: `${OUTCOMES[observe(finding, answer.run, secrets).outcome]}.` };
  };

  return [
    tool(
      'run_test',
      'Runs the failing test once: on head, with the change, or on base, without it.',
      { on: z.enum(['head', 'base']) },
      ({ on }) => inTurn(() => run(change[on], new Map())),
    ),
    tool(
      'try_patch',
      'Applies a unified diff of one file to a copy of head, and runs the failing test there.',
      { path: z.string(), diff: z.string() },
      async ({ path, diff }) => {
        const vetted = await vet({ file: path, diff }, cluster, material);
        if ('refusal' in vetted) return refused(vetted.refusal);
        return inTurn(() => run(change.head, new Map([[vetted.file, vetted.text]])));
      },
    ),
  ];
}
