import type { FilePatch } from '../domain/change.ts';

const SETUP_FILE = /^\.github\/|(^|\/)(package\.json|dockerfile|\.nvmrc)$/i;
const BROWSER_LINE =
  /^[-+].{0,200}(playwright(\/test)?["@: ]|executablePath|channel|browserName|devices\[|headless|node-version|runs-on|FROM )/m;

export const isPlaywrightConfig = (path: string): boolean => /playwright[\w.-]*\.config\./.test(path);

/** Whether a patch changes which browser or Node the tests run on, or how it is installed. */
export const editsRunner = ({ path, patch = '' }: FilePatch): boolean =>
  (SETUP_FILE.test(path) || isPlaywrightConfig(path.toLowerCase())) && BROWSER_LINE.test(patch);
