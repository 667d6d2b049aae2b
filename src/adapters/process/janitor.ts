import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Every process in a worktree inherits this, which finds even a server that left its process group. */
export const MARKER = 'FAULTLINE_EXPERIMENT';
/** The same for one command, so that it can be ended while another goes on. */
export const COMMAND_MARKER = 'FAULTLINE_PROCESS';

// $1 is the marker with its value. Linux shows environments in /proc; macOS through ps. A child that cleared its
// environment goes with its parent's process group.
const KILL_MARKED = `
marked() {
  if [ -d /proc/self ]; then grep -lsxzF -- "$1" /proc/[0-9]*/environ | cut -d/ -f3
  else ps axeww -o pid= -o command= | grep -F -- " $1" | grep -v -e marked -e grep | awk '{ print $1 }'; fi
}
for attempt in 1 2 3; do
  pids=$(marked "$1"); [ -z "$pids" ] && break
  for pid in $pids; do kill -9 "-$pid" "$pid" 2>/dev/null; done; sleep 0.1
done`;

/** Ends every process that the command with this mark started. */
export async function killMarked(mark: string): Promise<void> {
  await once(spawn('sh', ['-c', KILL_MARKED, 'sh', `${COMMAND_MARKER}=${mark}`], { stdio: 'ignore' }), 'close');
}

/**
 * Starts a process that waits for ours to end, however it ends, and then removes the folder and the processes
 * that run in it. No signal handler could do that after a crash or a SIGKILL. Returns a function that has it clean up now.
 */
export function startJanitor(folder: string): () => Promise<void> {
  const script = `read -r _\n${KILL_MARKED}\nrm -rf -- "$2"`;
  const janitor = spawn('sh', ['-c', script, 'sh', `${MARKER}=${folder}`, folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A janitor that could not start, or was killed, leaves a temporary folder behind. That is no reason to lose a result.
  const closed = once(janitor, 'close').catch(() => {});
  janitor.stdin?.on('error', () => {});
  return async () => {
    janitor.stdin?.end();
    await closed;
  };
}
