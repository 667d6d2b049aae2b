// Runs the specs of shapes.ts in this process. It knows `test`, `expect(a).toBe(b)`, named imports and exported functions.
import { posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { memoryFile, memoryReport, notToBe } from '../support/memory-reports.ts';
import { filesIn } from './memory-workspace.ts';

const ROOT = '/ci/app';

const expect = (received) => ({
  toBe(expected) {
    if (received !== expected) throw Object.assign(new Error(), { message: notToBe(expected, received) });
  },
});

const failureOf = ({ name, message, stack }) => ({
  error: message.startsWith(`${name}: `) ? message : `${name}: ${message}`,
  at: [...stack.matchAll(/memory:([^:\s]+:\d+)/g)].map(([, frame]) => frame),
});

function load(files, path, playwright) {
  const names = [...files[path].matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
  const code = files[path].replace(/^import (.*) from (.*);/gm, 'const $1 = require($2);').replace(/^export /gm, '');
  const require = (name) => (name.startsWith('.') ? load(files, posix.join(path, '..', name), playwright) : playwright);
  return compileFunction(`${code}\nreturn { ${names} };`, ['require'], { filename: `memory:${path}` })(require);
}

function resultsOf(files, only) {
  const declared = [];
  try {
    for (const path of Object.keys(files).filter((file) => file.endsWith('.spec.js'))) {
      const file = posix.basename(path);
      if (!only || only.includes(file))
        load(files, path, { expect, test: (title, body) => declared.push({ file, title, body }) });
    }
  } catch (error) {
    return { tests: [], errors: [failureOf(error)] };
  }
  const tests = declared.map(({ body, ...test }) => {
    try {
      body();
      return test;
    } catch (error) {
      return { ...test, ...failureOf(error) };
    }
  });
  return { tests, errors: [] };
}

/** The report of these files' tests, whose `testDir` is `tests`, as if they ran in `root`. */
export async function reportOn(files, root, { tests, errors } = resultsOf(files)) {
  const bytes = await memoryReport(tests, { errors, files }).bytes();
  const report = JSON.parse(String(bytes).replaceAll(ROOT, root));
  return JSON.stringify({ ...report, config: { ...report.config, rootDir: `${root}/tests` } });
}

/**
 * The `TestRunner` port. `script({ files, tests, number })` may put other `tests` in place of those of a run, give it a
 * `problem`, or add fields of `RunDetails`. `sizes` has the number of tests in each run.
 */
export function memoryRunner(script = () => ({})) {
  const sizes = [];
  return {
    sizes,
    async run({ commit, files: only }) {
      const files = filesIn(commit);
      const found = resultsOf(files, only);
      const { tests = found.tests, problem, ...more } = script({ files, ...found, number: sizes.length + 1 }) ?? {};
      sizes.push(tests.length);
      if (problem) return { problem };
      return {
        reports: [memoryFile('report.json', await reportOn(files, ROOT, { ...found, tests }))],
        root: ROOT,
        subfolder: '',
        succeeded: ![...tests, ...found.errors].some(({ error }) => error),
        ...more,
      };
    },
  };
}
