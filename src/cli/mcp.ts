import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { openRoot } from '../adapters/files/root.ts';
import { UserError } from '../domain/user-error.ts';
import { Library } from '../mcp/library.ts';
import { createServer } from '../mcp/server.ts';
import { parseArguments } from './arguments.ts';
import { secretsInEnvironment, warn } from './terminal.ts';

/** Returns once the server listens. The process ends when the host closes its standard input. */
export async function serveMcp(args: string[]): Promise<number> {
  const { paths, one } = parseArguments('mcp', args);
  const folder = one('root');
  // A host starts its servers in a folder of its own choosing, so the current one means nothing.
  if (folder === undefined || paths.length > 0)
    throw new UserError(
      'mcp takes its folder from --root, and no other path.',
      'Name the folder that holds your test reports: "faultline mcp --root DIR".',
    );
  const library = new Library(await openRoot(folder), secretsInEnvironment());
  // A failure of standard output is reported where every command's is.
  const onerror = ({ message, syscall }: NodeJS.ErrnoException) => warn(syscall === 'write' ? [] : [message]);
  serveStdio(() => createServer(library), { onerror });
  return 0;
}
