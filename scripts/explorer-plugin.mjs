// Lets Node code import a page of src/explorer as text: `import { script, style } from 'explorer:report'`.
// The pages are built with esbuild, since Rolldown does not bundle CSS.
import { build } from 'esbuild';

const BROWSERS = ['chrome123', 'firefox128', 'safari17.5'];

export async function buildPage(name, absWorkingDir) {
  const { outputFiles } = await build({
    absWorkingDir,
    entryPoints: [`src/explorer/${name}/main.tsx`],
    outdir: name,
    write: false,
    bundle: true,
    minify: true,
    format: 'iife',
    target: BROWSERS,
    legalComments: 'eof',
    logLevel: 'warning',
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
  return { script: textOf('.js'), style: textOf('.css') };
}

const PAGE = /^\0?explorer:/;

export const explorerPlugin = (root) => ({
  name: 'explorer',
  resolveId: { filter: { id: PAGE }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: PAGE },
    handler: async (id) => ({ code: JSON.stringify(await buildPage(id.replace(PAGE, ''), root)), moduleType: 'json' }),
  },
});
