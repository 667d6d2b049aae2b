import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ServerLog, ServerOutput } from '../../domain/server-output.ts';
import { type Message, say } from '../../messages/message.ts';
import { LogReader } from '../../server-output/log-reader.ts';
import { quote } from '../../text/text.ts';
import { matchGlob } from './glob.ts';

async function readServerLog(name: string, cwd: string): Promise<ServerLog> {
  const reader = new LogReader();
  for await (const chunk of createReadStream(resolve(cwd, name), 'utf8')) reader.write(chunk);
  return reader.end(name);
}

/** Files or globs. One that is missing is only a warning, since a server that never started wrote no log. */
export async function readServerLogs(paths: readonly string[], cwd = process.cwd()): Promise<ServerOutput> {
  const logs: ServerLog[] = [];
  const warnings: Message[] = [];
  const unreadable = (name: string) => (error: NodeJS.ErrnoException) => {
    warnings.push(say.serverOutput.unreadable(quote(name, 200), error.code ?? 'ENOENT'));
    return [];
  };
  for (const path of new Set(paths)) {
    const isGlob = /[*?[{]/.test(path) && !(await stat(resolve(cwd, path)).catch(() => false));
    for (const name of isGlob ? await matchGlob(path, cwd).catch(unreadable(path)) : [path])
      logs.push(...(await readServerLog(name, cwd).then((log) => [log], unreadable(name))));
  }
  return { logs, warnings };
}
