// Turns a file of scenes into small apps, each as it is before and after its pull request.
// "=== stale ID | MESSAGE" starts a change that is meant, and "=== bug" one that is not. «old→new» marks the edit.
// The parts `top`, `hooks` and `view` make a Preact page, `imports` and `steps` its test. Any other part is a file.
import { readFileSync } from 'node:fs';

const MARK = /«([^«→»]*)→([^«→»]*)»/g;

const indented = (text, width) => text.replace(/^(?=.)/gm, ' '.repeat(width));

const FIXTURES = `import { test as base } from '@playwright/test';

export const test = base.extend({
  extraHTTPHeaders: ({}, use, { file }) => use({ 'x-app': file.split('/').at(-3) }),
});
export { expect } from '@playwright/test';
`;

/** Edits that every pull request also has, and that break nothing. */
const BYSTANDER = `const YEAR = «2024→2025»;

export function Footer() {
  return <footer className="«foot→foot muted»">«Made with care→Built with care» in {YEAR}</footer>;
}
`;

function filesOf({ top = '', hooks = '', view = '<p>Ready</p>', imports = '', steps, ...others }) {
  const files = {
    'package.json': '{ "type": "module" }\n',
    'src/main.jsx': `import { render } from 'preact';
import { Footer } from './footer.jsx';
import { Screen } from './screen.jsx';

render(<><Screen /><Footer /></>, document.body);
`,
    'src/screen.jsx': `import { useState } from 'preact/hooks';
${top}

export function Screen() {
${indented(hooks, 2)}
  return (
    <main>
${indented(view, 6)}
    </main>
  );
}
`,
    'src/footer.jsx': BYSTANDER,
    'e2e/fixtures.ts': FIXTURES,
    'e2e/screen.spec.ts': `import { expect, test } from './fixtures';
${imports}
test('works', async ({ page }) => {
  await page.goto('/');
${indented(steps, 2)}
});
`,
  };
  if (others['src/locales/en.json'])
    files['src/i18n.js'] = "import en from './locales/en.json';\n\nexport const t = (key) => en[key] ?? key;\n";
  for (const [file, text] of Object.entries(others)) files[file] = `${text}\n`;
  return files;
}

function sceneOf(text) {
  const [head, ...sections] = text.trimEnd().split(/\n--- /);
  const [, kind, id, message] = /^(\w+) (\S+) \| (.*)/.exec(head);
  const parts = Object.fromEntries(sections.map((section) => /^(.*)\n([\s\S]*)/.exec(section).slice(1)));
  const side = (which) => {
    const files = filesOf(
      Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.replace(MARK, which)])),
    );
    return Object.entries(files).flatMap(([file, body]) => (body.trim() ? [[file, body.replace(MARK, which)]] : []));
  };
  return { id, kind, message, base: side('$1'), head: side('$2') };
}

export const scenesIn = (file) => readFileSync(file, 'utf8').split(/^=== /m).slice(1).map(sceneOf);
