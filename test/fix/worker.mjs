// A scripted stand-in for a coding agent. Its first argument is a folder with `plan.json`: steps, of which it takes the
// first whose `attempt` and `about` fit. It notes each call there.
import { execSync, spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const [folder, ...args] = process.argv.slice(2);
const prompt = readFileSync(0, 'utf8');
const attempt = Number(process.env.FAULTLINE_ATTEMPT);
const tests = /## Failing tests([^#]*)/.exec(prompt)?.[1] ?? '';
const step =
  JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8')).find(
    (one) => (one.attempt ?? attempt) === attempt && tests.includes(one.about ?? ''),
  ) ?? {};

const idle = ['-e', 'setInterval(() => {}, 1000)'];
const children = step.hang
  ? [spawn(process.execPath, idle, { detached: true }), spawn(process.execPath, idle, { env: {} })]
  : [];
const call = {
  attempt,
  prompt,
  args,
  cwd: process.cwd(),
  pids: [process.pid, ...children.map(({ pid }) => pid)],
  sameInFile: readFileSync(process.env.FAULTLINE_PROMPT_FILE, 'utf8') === prompt,
  saw: step.shell && execSync(step.shell, { encoding: 'utf8' }),
};
for (const [file, change] of Object.entries(step.edits ?? {})) {
  const text = Array.isArray(change) ? readFileSync(file, 'utf8') : '';
  if (Array.isArray(change) && !text.includes(change[0])) throw new Error(`${file} has no "${change[0]}"`);
  writeFileSync(file, Array.isArray(change) ? text.replace(change[0], change[1]) : change);
}
appendFileSync(join(folder, 'calls.jsonl'), `${JSON.stringify(call)}\n`);
if (step.raises) writeFileSync(join(folder, step.raises), '');
while (step.hang || (step.awaits && !existsSync(join(folder, step.awaits)))) await delay(50);
console.log(step.says ?? '');
process.exitCode = step.exit;
