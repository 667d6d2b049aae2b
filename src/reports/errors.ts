import { LIMITS } from '../domain/report-file.ts';
import { UserError } from '../domain/user-error.ts';
import { type Message, say } from '../messages/message.ts';

export const empty = (name: string): UserError => new UserError(say.reports.empty(name), say.reports.writeAgain);

export const cutOff = (name: string): UserError => new UserError(say.reports.cutOff(name), say.reports.writeAgain);

export const damaged = (name: string, damage: Message): UserError =>
  new UserError(say.reports.damaged(name, damage), say.reports.passUnedited);

export function checkNesting(name: string, depth: number): void {
  if (depth > LIMITS.nesting)
    throw new UserError(say.reports.nestedTooDeep(name, LIMITS.nesting), say.reports.lookForRecursion);
}
