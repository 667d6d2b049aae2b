import { createInterface } from 'node:readline';

export const hasTerminal = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** The terminal does the line editing, so Ctrl-C stays a signal. Undefined at the end of input. */
function readLine(prompt: string): Promise<string | undefined> {
  process.stderr.write(prompt);
  if (process.stdin.readableEnded) return Promise.resolve(undefined);
  const lines = createInterface({ input: process.stdin, terminal: false });
  return new Promise<string | undefined>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(undefined));
  }).finally(() => lines.close());
}

/** An answer is the start of a choice, and Enter alone is the first. Undefined at the end of input. */
export async function choose<T extends string>(question: string, choices: readonly T[]): Promise<T | undefined> {
  const keys = choices.map((choice, rank) => (rank === 0 ? choice.toUpperCase() : choice)[0]).join('/');
  for (;;) {
    const answer = await readLine(`${question} [${keys}] `);
    if (answer === undefined) return void process.stderr.write('\n');
    const chosen = choices.find((choice) => choice.startsWith(answer.trim().toLowerCase()));
    if (chosen) return chosen;
  }
}
