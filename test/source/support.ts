import { roleOf } from '../../src/domain/roles.ts';
import { buildGraph } from '../../src/source/graph.ts';

/** A value that is not text becomes JSON. */
export const graphOf = (files, focus = undefined) =>
  buildGraph(
    new Map(
      Object.entries(files).map(([file, text]) => [file, typeof text === 'string' ? text : JSON.stringify(text)]),
    ),
    roleOf,
    focus,
  );

export const filesWith = (text, ...paths) => Object.fromEntries(paths.map((path) => [path, text]));

export const filesOf = (units) => [...new Set(units.map(({ file }) => file))];
