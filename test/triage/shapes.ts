// The smallest project that can fail: one function, and one test of it.
import { notToBe } from '../support/memory-reports.ts';

export const APP = 'src/shapes.js';
export const SPEC = 'tests/shapes.spec.js';
export const SHAPES = 'export function area(width, height) {\n  return width * height;\n}\n';
export const BREAK = { [APP]: ['width * height', 'width + height'] };

/** The body starts on line 4. */
export const spec = (body, from = '../src/shapes.js') =>
  `import { expect, test } from '@playwright/test';\nimport { area } from '${from}';\n\n${body}\n`;

export const areaTest = (title = 'measures') =>
  `test(${JSON.stringify(title)}, () => {\n  expect(area(2, 3)).toBe(6);\n});`;

export const FILES = { 'package.json': '{ "type": "module" }\n', [APP]: SHAPES, [SPEC]: spec(areaTest()) };

/** That test in a report. */
export const PASSED = { file: SPEC, title: 'measures' };
export const FAILED = { ...PASSED, error: notToBe(6, 5), at: `${SPEC}:5` };
