import { relative } from 'node:path';
import { GitRepository } from '../adapters/git/repository.ts';
import { ToolError } from '../domain/tool-error.ts';
import { UserError } from '../domain/user-error.ts';

/** The repository whose top folder is the root. One around the root would reach outside it. */
export async function checkoutAt(root: string, base: string | undefined): Promise<GitRepository | undefined> {
  // Without git there is still a report to triage.
  const top = await GitRepository.rootOf(root).catch(() => undefined);
  if (top !== undefined && relative(root, top) === '') {
    return GitRepository.open(root, { base }).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      throw new ToolError('INVALID_ARGUMENT', error.problem.replace(/^--/, ''), error.remedy);
    });
  }
  if (base === undefined) return undefined;
  throw new ToolError(
    'INVALID_ARGUMENT',
    "There is nothing to compare with base, as the server's root is not the top folder of a git checkout.",
    'Leave base out, or start the server with --root at the checkout.',
  );
}
