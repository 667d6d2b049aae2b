// The table of options, against action.yml and the docs, both ways.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { flagOf, isLlmOption, OPTIONS, optionsOf, variableOf } from '../../src/options/table.ts';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const manifest = parse(read('action.yml'));
const pages = readdirSync(new URL('docs', root))
  .filter((name) => name.endsWith('.md'))
  .map((name) => read(`docs/${name}`));

const names = Object.keys(OPTIONS);
const flagNames = names.filter((name) => OPTIONS[name].of.some((place) => place !== 'action'));
const sorted = (items) => [...new Set(items)].sort();

/** Each name in the first column of the tables whose first heading fits, if its row says something of it. */
const documented = (heading) =>
  pages
    .flatMap((page) => page.match(/(?:^\|.*\n)+/gm) ?? [])
    .map((table) =>
      table
        .trim()
        .split('\n')
        .map((row) =>
          row
            .split('|')
            .slice(1, -1)
            .map((cell) => cell.trim()),
        ),
    )
    .filter(([[first]]) => heading.test(first))
    .flatMap(([headings, , ...rows]) =>
      rows
        .filter(([, ...rest]) => rest.join(''))
        .flatMap((cells) =>
          [...cells[0].matchAll(/`(?:--)?([\w-]+)[^`*]*`/g)].map(([, name]) => ({
            name,
            default: cells[headings.indexOf('Default')]?.replaceAll('`', ''),
          })),
        ),
    );
const namesIn = (heading) => sorted(documented(heading).map(({ name }) => name));

describe('action.yml', () => {
  test("has the table's inputs and no others", () => {
    expect(sorted(Object.keys(manifest.inputs))).toEqual(sorted(optionsOf('action')));
  });

  test("declares or describes the table's defaults and no others", () => {
    const defaultIn = (input) =>
      input.default?.startsWith('${{')
        ? undefined
        : (input.default ?? /By default ([\d.]*\d|\w+(?=, and with run))/.exec(input.description)?.[1]);
    const inputs = optionsOf('action');
    expect(inputs.map((name) => [name, defaultIn(manifest.inputs[name])])).toEqual(
      inputs.map((name) => [name, OPTIONS[name].default]),
    );
    expect(inputs.map((name) => /and with run (\w+)\./.exec(manifest.inputs[name].description)?.[1])).toEqual(
      inputs.map((name) => OPTIONS[name].withRun),
    );
  });
});

describe('the docs', () => {
  const OPTION_TABLES = /^(Input|Flag|Flag and input|Setting)$/;

  test('have a row for each input', () => {
    expect(namesIn(/^(Input|Flag and input|Setting)$/)).toEqual(expect.arrayContaining(optionsOf('action')));
  });

  test('have a row for each output, and no other', () => {
    expect(namesIn(/^Output$/)).toEqual(sorted(Object.keys(manifest.outputs)));
  });

  test('have no row for an option that does not exist', () => {
    expect(namesIn(OPTION_TABLES).filter((name) => !names.includes(name))).toEqual([]);
  });

  test('give the default of each option that takes a value', () => {
    const rows = documented(OPTION_TABLES).filter(({ name }) => OPTIONS[name]?.takes && OPTIONS[name].default);
    const worded = ({ default: plain, withRun }) => [plain, `${plain}; with run, ${withRun}`];
    expect(rows).toEqual(rows.map(({ name }) => ({ name, default: expect.toBeOneOf(worded(OPTIONS[name])) })));
    expect(sorted(rows.map(({ name }) => `--${name}`))).toEqual(
      sorted(flagNames.filter((name) => OPTIONS[name].takes && OPTIONS[name].default).map(flagOf)),
    );
  });

  test('name every flag in cli.md, and no other', () => {
    // Those that are not ours are Playwright's and npm's.
    const others = ['--help', '--version', '--only-changed', '--allow-git'];
    const flags = read('docs/cli.md')
      .replace(/^(npx|npm install) .*/gm, '')
      .match(/--[a-z][a-z-]+/g);
    expect(sorted(flags)).toEqual(sorted([...flagNames.map(flagOf), ...others]));
  });

  test("name every variable in cli.md, where one sentence covers the model's, and no other", () => {
    const withVariable = names.filter((name) => OPTIONS[name].hasVariable);
    const variables = read('docs/cli.md').match(/FAULTLINE_\w+/g);
    expect(withVariable.map(variableOf)).toEqual(expect.arrayContaining(variables));
    expect(variables).toEqual(
      expect.arrayContaining(withVariable.filter((name) => !isLlmOption(name)).map(variableOf)),
    );
  });
});

test('every flag has help', () => expect(flagNames.filter((name) => !OPTIONS[name].help)).toEqual([]));
