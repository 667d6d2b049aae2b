import { UserError } from '../../domain/user-error.ts';

/** From the best to the worst. Yellow is incomplete, and red is failing. */
export const STATUSES = ['green', 'yellow', 'red'] as const;

export type Finding = Readonly<
  { status: 'green'; summary: string } | { status: 'yellow' | 'red'; summary: string; remedy: string }
>;
export type Check = Readonly<{ name: string }> & Finding;

export const green = (summary: string): Finding => ({ status: 'green', summary });
export const yellow = (summary: string, remedy: string): Finding => ({ status: 'yellow', summary, remedy });
export const red = (summary: string, remedy: string): Finding => ({ status: 'red', summary, remedy });

/** What would stop `analyze` is red. A look that finds nothing to judge gives no check. */
export async function check(name: string, look: () => Promise<Finding | undefined>): Promise<Check[]> {
  const finding = await look().catch((error: unknown) =>
    error instanceof UserError ? red(error.problem, error.remedy) : Promise.reject(error),
  );
  return finding ? [{ name, ...finding }] : [];
}
