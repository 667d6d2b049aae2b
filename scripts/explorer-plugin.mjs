// Lets Node code import a page of src/explorer as text: `import { script, style } from 'explorer:report'`.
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

export const explorerPlugin = {
  name: 'explorer',
  setup({ onResolve, onLoad, initialOptions }) {
    onResolve({ filter: /^explorer:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'explorer' }));
    onLoad({ filter: /./, namespace: 'explorer' }, async ({ path }) => ({
      contents: JSON.stringify(await buildPage(path, initialOptions.absWorkingDir)),
      loader: 'json',
    }));
  },
};
