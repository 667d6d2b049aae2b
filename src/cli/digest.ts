import { findReports } from '../adapters/files/find-reports.ts';
import { readServerLogs } from '../adapters/files/server-logs.ts';
import { UserError } from '../domain/user-error.ts';
import { digest } from '../triage/digest.ts';
import { parseArguments, reportPathsIn } from './arguments.ts';
import { progress, save, secretsInEnvironment, warn } from './terminal.ts';

export async function writeDigest(args: string[]): Promise<number> {
  const options = parseArguments('digest', args);
  const [paths, output] = [reportPathsIn(options), options.one('output')];
  if (output === undefined)
    throw new UserError('digest needs --output.', 'Name the file to write, such as "--output digest.json".');
  const result = await digest({
    reports: await findReports(paths),
    output: await readServerLogs(options.all('server-log')),
    secrets: secretsInEnvironment(),
    progress,
  });
  warn(new Set(result.reports.flatMap(({ gaps = [], warnings = [] }) => [...gaps, ...warnings])));
  await save(`${JSON.stringify(result)}\n`, output);
  return 0;
}
