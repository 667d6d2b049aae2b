// The least that an MCP host is: a sandboxed frame and the official bridge. `callTool` comes from the test.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.received = [];

window.openApp = async ({ html, result, capabilities, theme }) => {
  const frame = document.body.appendChild(document.createElement('iframe'));
  frame.sandbox = 'allow-scripts';
  frame.style = 'display: block; width: 100%; border: 0';
  document.body.style.margin = 0;

  const bridge = new AppBridge(null, { name: 'test', version: '1.0.0' }, capabilities, { hostContext: { theme } });
  const receive = async (params) => {
    window.received.push(params);
    return { isError: window.refuses };
  };
  if (capabilities.serverTools) bridge.oncalltool = (params) => window.callTool(params);
  if (capabilities.message) bridge.onmessage = receive;
  if (capabilities.openLinks) bridge.onopenlink = receive;
  bridge.onsizechange = ({ height }) => frame.setAttribute('height', height);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  window.bridge = bridge;
};
