import { type Fields, fieldsOf, pathOf, textOf } from './fields.ts';
import type { Report } from './report.ts';

/** A blob gives the config file from the root folder, and a JSON report gives its whole path. */
export function runnerConfigOf({ configFile, rootDir, webServer }: Fields): Report['config'] {
  const given = pathOf(configFile);
  if (!given) return undefined;
  const segments: string[] = [];
  for (const segment of (/^(?:\/|\w:)/.test(given) ? given : `${pathOf(rootDir)}/${given}`).split('/')) {
    if (segment === '..') segments.pop();
    else segments.push(segment);
  }
  const servers = [webServer]
    .flat()
    .map(fieldsOf)
    .map(({ command, cwd }) => ({ command: textOf(command), cwd: pathOf(cwd) }));
  return { file: segments.join('/'), servers: servers.filter(({ command }) => command) };
}
