// A tiny project for `faultline fix`. Its tests need no browser, which keeps a run short.
const PADDING = '\n// One.\n// Two.\n// Three.\n// Four.\n// Five.\n\n';
export const SHAPES = `export function area(width, height) {\n  return width * height;\n}\n${PADDING}export function border(width, height) {\n  return 2 * (width + height);\n}\n`;
export const spec = (imports, from, body) =>
  `import { expect, test } from '@playwright/test';\nimport { ${imports} } from '../src/${from}.js';\n\n${body}\n`;
export const check = (title, assertion) => `test('${title}', () => {\n  ${assertion};\n});\n`;

export const SPEC = 'tests/shapes.spec.js';
export const FILES = {
  'package.json': '{ "type": "module" }\n',
  'playwright.config.js': "export default { testDir: 'tests', workers: 1 };\n",
  'src/shapes.js': SHAPES,
  [SPEC]: spec(
    'area, border',
    'shapes',
    check('measures', 'expect(area(2, 3)).toBe(6)') + check('fences', 'expect(border(2, 3)).toBe(10)'),
  ),
};
export const WORDS = {
  'src/words.js': 'export function shout(word) {\n  return word.toUpperCase();\n}\n',
  'tests/words.spec.js': spec('shout', 'words', check('shouts', "expect(shout('Hi')).toBe('HI')")),
};

export const BASE = ['--base', 'main'];
export const BREAK = { 'src/shapes.js': ['width * height', 'width - height'] };
export const MEND = { 'src/shapes.js': ['width - height', 'height * width'] };
export const ACCOUNT = 'ROOT CAUSE: It subtracts.\nFIX: Multiply.\nWHY: An area is a product.';
