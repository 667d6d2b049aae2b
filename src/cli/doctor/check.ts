import { UserError } from '../../domain/user-error.ts';

/** From the best to the worst. Yellow is incomplete, and red is failing. */
export const STATUSES = ['green', 'yellow', 'red'] as const;

export type CheckResult = Readonly<
  { status: 'green'; summary: string } | { status: 'yellow' | 'red'; summary: string; remedy: string }
>;
export type Check = Readonly<{ name: string }> & CheckResult;

export const green = (summary: string): CheckResult => ({ status: 'green', summary });
export const yellow = (summary: string, remedy: string): CheckResult => ({ status: 'yellow', summary, remedy });
export const red = (summary: string, remedy: string): CheckResult => ({ status: 'red', summary, remedy });

/** What would stop `analyze` is red. A look that finds nothing to judge gives no check. */
export async function check(name: string, look: () => Promise<CheckResult | undefined>): Promise<Check[]> {
  const result = await look().catch((error: unknown) =>
    error instanceof UserError ? red(error.problem, error.remedy) : Promise.reject(error),
  );
  return result ? [{ name, ...result }] : [];
}
