// A stack that V8 really printed for a minified bundle, with the map that esbuild left for it.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { notFound } from '../support/captures.ts';
import { analyze, scratch } from '../support/cli.ts';
import { reportText } from '../support/memory-reports.ts';
import { project } from '../triage/project.ts';

const APP = {
  '.gitignore': 'dist\n',
  'src/main.js': "const port = 1;\nimport { first } from './rows.js';\nconsole.log(port, first([]));\n",
  'src/rows.js': '// Rows\n\nexport function first(rows) {\n  const [row] = rows;\n  return row?.id;\n}\n',
};

function causeWith(sourcemap, damage = (_folder) => {}) {
  const repo = project(scratch(), APP);
  repo.git('checkout', '--quiet', '-b', 'topic');
  const faulty = repo.commit('Tidy', { 'src/rows.js': ['row?.id', 'row[0]'] });
  // The bundle is named like this file, and throws on its own line 1.
  repo.commit('Move the port', { 'src/main.js': ['= 1', '= 2'] });
  const outfile = join(repo.folder, 'dist/main.js');
  buildSync({ entryPoints: [join(repo.folder, 'src/main.js')], bundle: true, minify: true, sourcemap, outfile });
  const { stderr } = spawnSync(process.execPath, [outfile], { encoding: 'utf8' });
  damage(repo.folder);

  const report = join(scratch(), 'report.json');
  writeFileSync(report, reportText([{ title: 'lists', error: notFound("getByText('Total')"), output: stderr }]));
  return { faulty, cause: analyze([report, '--repo', repo.folder, '--base', 'main']).clusters[0] };
}

test.each(['linked', 'inline', 'external'])('a map that is %s leads to the line that threw', (sourcemap) => {
  const { cause, faulty } = causeWith(sourcemap);
  expect(cause.fromChange).toBe(true);
  expect(cause.suspects[0]).toMatchObject({ commit: faulty, file: 'src/rows.js', lines: [5, 5], grade: 'likely' });
});

test.each([
  ['no map', false, undefined],
  ['a damaged map', 'linked', (folder) => writeFileSync(join(folder, 'dist/main.js.map'), '{"version":3,')],
])("with %s, the bundle's line is not taken for its namesake's", (_, sourcemap, damage) => {
  expect(causeWith(sourcemap, damage).cause).toMatchObject({ fromChange: null, suspects: [] });
});
