// `faultline analyze` without its process and git: the CLI's parser and renderer around the engine.

import { findReports } from '../../src/adapters/files/find-reports.ts';
import { parseArguments } from '../../src/cli/arguments.ts';
import { render } from '../../src/cli/render.ts';
import { readOption } from '../../src/options/read.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { triage } from '../../src/triage/triage.ts';

export async function outputOf(path, ...flags) {
  const options = parseArguments('analyze', flags);
  const format = readOption(options, 'format');
  const triaged = await triage(await readRun(await findReports([path])), {
    noTriage: readOption(options, 'no-triage'),
  });
  return render(triaged, format, { toTerminal: false });
}

export const documentOf = async (path, ...flags) => JSON.parse(await outputOf(path, '--format', 'json', ...flags));
