// Builds the action and the CLI into one folder that runs with no node_modules.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { explorerPlugin } from './explorer-plugin.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

export async function bundle(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    cwd: root,
    input: { cli: 'src/cli/main.ts', action: 'src/action/main.ts', reporter: 'src/adapters/playwright/reporter.ts' },
    platform: 'node',
    transform: { target: 'node20' },
    plugins: [explorerPlugin(root)],
    output: {
      dir: outdir,
      chunkFileNames: 'chunks/[name]-[hash].js',
      format: 'cjs',
      dynamicImportInCjs: false,
      strict: true,
      minify: true,
      comments: { legal: true, annotation: false, jsdoc: false },
    },
  });
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundle(process.argv[2] ?? join(root, 'dist'));
