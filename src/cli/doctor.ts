import { UserError } from '../domain/user-error.ts';
import { readOption } from '../options/read.ts';
import { redact } from '../redaction/redact.ts';
import { oneLine } from '../text/printable.ts';
import { parseArguments } from './arguments.ts';
import { openRepository } from './checkout.ts';
import { type Check, check, STATUSES } from './doctor/check.ts';
import { lookAtLlm } from './doctor/llm.ts';
import { lookAtConfig, lookAtHistory, lookAtNode, lookAtRepository, lookAtTraces } from './doctor/project.ts';
import { deliver, secretsInEnvironment } from './terminal.ts';

type Status = Check['status'];

const COLOURS: Readonly<Record<Status, number>> = { green: 32, yellow: 33, red: 31 };
const MEANINGS: Readonly<Record<Status, string>> = {
  green: 'Everything is set up.',
  yellow: 'Faultline works, but the set-up is incomplete.',
  red: 'Something is failing.',
};

function textOf(status: Status, checks: readonly Check[]): string {
  const isColoured = process.stdout.isTTY && process.stdout.hasColors();
  const light = (of: Status) => (isColoured ? `\u001b[${COLOURS[of]}m${of.padEnd(8)}\u001b[0m` : of.padEnd(8));
  const rows = checks.flatMap((one) => [
    `${light(one.status)}${one.name.padEnd(12)}${oneLine(one.summary, 600)}`,
    ...('remedy' in one ? [`${' '.repeat(20)}${oneLine(one.remedy, 1000)}`] : []),
  ]);
  return [...rows, '', `${light(status)}${MEANINGS[status]}`].join('\n');
}

export async function doctor(args: string[]): Promise<number> {
  const options = parseArguments('doctor', args);
  const { paths, one } = options;
  if (paths.length > 0) throw new UserError('doctor takes no path.', 'Name the checkout with --repo.');
  const format = readOption(options, 'list-format');
  const opening = openRepository(options);
  const repository = await opening.catch(() => undefined);
  const found = await Promise.all([
    check('node', lookAtNode),
    check('repository', () => opening.then(lookAtRepository)),
    check('config', () => lookAtConfig(one('config'), repository)),
    check('traces', () => lookAtTraces(repository)),
    check('history', () => lookAtHistory(one('history'))),
    check('model', () => lookAtLlm(options, repository?.root)),
  ]);
  const secrets = secretsInEnvironment();
  const checks = found.flat().map((one) => ({ ...one, summary: redact(one.summary, secrets) }));
  const status = STATUSES.findLast((worst) => checks.some((one) => one.status === worst)) ?? 'green';
  const json = JSON.stringify({ schemaVersion: 1, status, checks }, null, 2);
  await deliver(`${format === 'json' ? json : textOf(status, checks)}\n`, undefined);
  return status === 'red' ? 1 : 0;
}
