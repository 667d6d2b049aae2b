import { App, type AppEventMap } from '@modelcontextprotocol/ext-apps';
import { type ComponentChild, render } from 'preact';
import { version } from '../../../package.json';
import type { Shown } from '../../outputs/tool-results.ts';
import '../parts/base.css';
import '../parts/parts.css';
import '../cause/cause.css';
import './app.css';
import { contentOf, HostContext, hostOf } from './host.ts';
import { Sections } from './sections.tsx';

const app = new App({ name: 'Faultline', version });
const container = document.body.appendChild(document.createElement('div'));

/** From nothing, so that no selection or pending request carries over to another result. */
function replaceWith(content: ComponentChild): void {
  render(null, container);
  render(content, container);
}

const tell = (text: string) =>
  replaceWith(
    <p class="empty" role="status">
      {text}
    </p>,
  );

function show(result: AppEventMap['toolresult']): void {
  try {
    const shown = contentOf<Shown>(result);
    replaceWith(
      <HostContext.Provider value={hostOf(app, shown.reportId)}>
        <Sections shown={shown} />
      </HostContext.Provider>,
    );
  } catch (error) {
    tell(`The report cannot be shown. ${(error as Error).message}`);
  }
}

function followTheme(): void {
  const theme = app.getHostContext()?.theme;
  if (theme) document.documentElement.dataset.theme = theme;
}

// A sandboxed frame cannot open a link itself.
container.addEventListener('click', (event) => {
  const link = (event.target as Element).closest('a');
  if (!link || !app.getHostCapabilities()?.openLinks) return;
  event.preventDefault();
  app.openLink({ url: link.href }).catch(() => {});
});

tell('Waiting for the report…');
app.addEventListener('toolresult', show);
app.addEventListener('toolcancelled', () => tell('The request for the report was cancelled.'));
app.addEventListener('hostcontextchanged', followTheme);
app.connect().then(followTheme, () => tell('This page works only inside an MCP host.'));
