import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Progress } from '../domain/progress.ts';
import { UserError } from '../domain/user-error.ts';
import type { Message } from '../messages/message.ts';
import { redact, secretsIn } from '../redaction/redact.ts';
import { oneLine } from '../text/printable.ts';

const CLEAR_LINE = '\r\u001b[K';

/** Shows the current stage on a terminal, and nothing in a pipe or a log. */
export const progress: Progress = {
  async stage(title, work) {
    if (!process.stderr.isTTY) return work();
    process.stderr.write(`${CLEAR_LINE}${title}…`);
    try {
      return await work();
    } finally {
      process.stderr.write(CLEAR_LINE);
    }
  },
};

export const secretsInEnvironment = (): string[] => secretsIn(process.env);

export function warn(warnings: Iterable<string>): void {
  for (const warning of warnings) process.stderr.write(`faultline: warning: ${oneLine(warning, 2000)}\n`);
}

export function tell(lines: readonly (string | Message)[]): void {
  for (const line of lines)
    process.stderr.write(`faultline: ${oneLine(redact(`${line}`, secretsInEnvironment()), 2000)}\n`);
}

export async function save(text: string, file: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new UserError(
      `--output "${file}" cannot be written (${(error as NodeJS.ErrnoException).code}).`,
      'Name a file in a folder that you can write to.',
    );
  }
}

/** Writes to the file, or else to standard output. A result that cannot be saved is printed, so it is not lost. */
export async function deliver(text: string, file: string | undefined): Promise<void> {
  if (file === undefined) return void process.stdout.write(text);
  await save(text, file).catch(({ problem, remedy }: UserError) => {
    process.stdout.write(text);
    throw new UserError(`${problem} The result went to standard output.`, remedy);
  });
}
