import { UserError } from '../domain/user-error.ts';
import { trendsOf } from '../history/trends.ts';
import { readOption } from '../options/read.ts';
import { renderTrends } from '../outputs/trends-text.ts';
import { parseArguments } from './arguments.ts';
import { readFolder } from './history-folder.ts';
import { deliver, warn } from './terminal.ts';

const PIPED_WIDTH = 160;

export async function showHistory(args: string[]): Promise<number> {
  const options = parseArguments('history', args);
  const { paths, one } = options;
  const [folder, format, output] = [one('history'), readOption(options, 'list-format'), one('output')];
  if (folder === undefined || paths.length > 0)
    throw new UserError(
      'history takes its folder from --history, and no other path.',
      'Name the folder that "faultline analyze --history DIR" writes to.',
    );
  const { history, paths: records, problems } = await readFolder(folder);
  if (records.length === 0) {
    throw new UserError(
      problems.join(' ') || `--history "${folder}" holds no history record.`,
      'Record runs with "faultline analyze --history DIR", or unzip a faultline-history artifact there.',
    );
  }
  warn(problems.map(String));
  const trends = trendsOf(history);
  const width = (output === undefined && process.stdout.columns) || PIPED_WIDTH;
  await deliver(format === 'json' ? `${JSON.stringify(trends, null, 2)}\n` : renderTrends(trends, width), output);
  return 0;
}
