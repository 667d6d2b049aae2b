/** Bad input or usage. Entry points print it without a stack; any other error is our bug and keeps its stack. */
export class UserError extends Error {
  readonly problem: string;
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    super(`${problem} ${remedy}`);
    this.name = 'UserError';
    this.problem = problem;
    this.remedy = remedy;
  }
}
