import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { withPathsResolved } from '../../src/adapters/fix/paths-in-command.ts';
import { scratch } from '../support/cli.ts';

test("a relative path in the agent's command is read from where it was typed, and leads into the copy if it can", () => {
  const top = realpathSync(scratch());
  const tracked = ['tool.sh', 'web/app.js'].flatMap((file) => [`repo/${file}`, `work/copy/${file}`]);
  for (const file of [...tracked, 'my agent.js', 'repo/ignored.sh', 'repo/web/node']) {
    mkdirSync(dirname(join(top, file)), { recursive: true });
    writeFileSync(join(top, file), '');
  }
  const typedIn = (folder, command) =>
    withPathsResolved(command, join(top, folder), join(top, 'repo'), join(top, 'work/copy')).replaceAll(top, '');
  expect(typedIn('repo', 'node "../my agent.js" && ./ignored.sh')).toBe("node '/my agent.js' && '/repo/ignored.sh'");
  expect(typedIn('repo/web', 'node ../tool.sh app.js')).toBe("node '/work/copy/tool.sh' '/work/copy/web/app.js'");
  expect(typedIn('.', 'sh repo/tool.sh')).toBe("sh '/work/copy/tool.sh'");
  const untouched = `./tool.sh . web/app.js -p 'read ignored.sh first' "$(cat "$FILE")" > ignored.sh`;
  expect(typedIn('repo', untouched)).toBe(untouched);
});
