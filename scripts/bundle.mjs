// Builds the action and the CLI into one folder that runs with no node_modules.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { explorerPlugin } from './explorer-plugin.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

// Bundled CommonJS calls require(). The alias avoids a clash with the Azure client's own createRequire import.
const REQUIRE_SHIM =
  "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);";

export async function bundle(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'src/cli/main.ts', action: 'src/action/main.ts' },
    outdir,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    legalComments: 'eof',
    banner: { js: REQUIRE_SHIM },
    // write-file-atomic hashes it into a temporary file's name, and a module has none.
    define: { __filename: 'import.meta.url' },
    plugins: [explorerPlugin],
    logLevel: 'warning',
  });
  writeFileSync(join(outdir, 'package.json'), '{ "type": "module" }\n');
  chmodSync(join(outdir, 'cli.js'), 0o755);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundle(process.argv[2] ?? join(root, 'dist'));
