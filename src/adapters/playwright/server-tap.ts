// Part of the reporter. Playwright drops a web server's standard output unless the config asks for it, and tells a
// reporter of only one server. So the servers are watched as Node starts them.
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { channel } from 'node:diagnostics_channel';

type Started = SpawnOptions & { args?: string[] };
type Spawning = ChildProcess & { spawn?(options: Started): unknown };

export type ServerTap = Readonly<{
  onServer(server: Readonly<{ command: string; cwd: string }>): void;
  onOutput(type: 'stdout' | 'stderr', text: string): void;
}>;

function watch(child: ChildProcess, { shell, detached, cwd, args = [] }: Started, tap: ServerTap): void {
  // A listener on a stream that nobody reads yet would take the output from its owner.
  if (!shell || !(detached || process.platform === 'win32') || !child.stdout?.readableFlowing) return;
  tap.onServer({ command: args.at(-1) ?? '', cwd: String(cwd ?? process.cwd()) });
  for (const type of ['stdout', 'stderr'] as const)
    child[type]?.on('data', (chunk) => tap.onOutput(type, String(chunk)));
}

/** Until the function that is returned is called. Where Node works otherwise, it sees nothing. */
export function tapServers(tap: ServerTap): () => void {
  const children = channel('child_process');
  const onChild = (message: unknown) => {
    const child = (message as { process?: Spawning }).process;
    const spawn = child?.spawn;
    if (!child || !spawn) return;
    child.spawn = (options) => {
      child.once('spawn', () => watch(child, options, tap));
      return spawn.call(child, options);
    };
  };
  children.subscribe(onChild);
  return () => void children.unsubscribe(onChild);
}
