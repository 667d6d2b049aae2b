import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { useBrowser } from '../explorer/browser.ts';

export const FULL_HOST = { serverTools: {}, message: { text: {} }, openLinks: {} };

export async function appOf(client) {
  const { tools } = await client.listTools();
  const uri = tools.find(({ name }) => name === 'test_report_show')._meta.ui.resourceUri;
  return (await client.readResource({ uri })).contents[0];
}

/** Opens the server's App in a host page. `intercept` stands between the App's calls and the server. */
export function useHost() {
  const newPage = useBrowser();
  const entryPoints = [join(import.meta.dirname, 'host-page.js')];
  const [script] = buildSync({ entryPoints, bundle: true, write: false }).outputFiles;
  return async ({ client, reportId }, { view, capabilities = FULL_HOST, theme, intercept, ...options } = {}) => {
    const { page, requests } = await newPage({ viewport: { width: 760, height: 1100 }, ...options });
    const calls = [];
    await page.exposeFunction('callTool', (params) => {
      calls.push(params.arguments.query);
      const answer = () => client.callTool(params);
      return intercept ? intercept(params.arguments.query, answer) : answer();
    });
    await page.addScriptTag({ content: script.text });
    const result = await client.callTool({ name: 'test_report_show', arguments: { reportId, view } });
    const html = (await appOf(client)).text;
    await page.evaluate((given) => window.openApp(given), { html, result, capabilities, theme });
    await page.frameLocator('iframe').locator('main, .empty:not(:has-text("Waiting"))').first().waitFor();
    return { page, app: page.frames()[1], calls, requests };
  };
}
