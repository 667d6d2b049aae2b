// Whether a model is asked, and by which route. Nothing here makes a request.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { endpointIn, MissingKey } from '../../src/adapters/llm/settings.ts';
import { fetchWithProxy, isProxied, proxyFor } from '../../src/adapters/proxy.ts';
import { word } from '../../src/messages/message.ts';
import { hasEnglish } from '../messages/english-left.ts';

function endpointAt(address, key = '') {
  const settings = { 'llm-base-url': address, 'llm-model': 'm', 'llm-api-key': key };
  return endpointIn({ valueOf: (name) => settings[name], nameOf: (name) => name });
}

describe('an empty key', () => {
  test.each([
    'https://api.openai.com/v1',
    'https://EU.api.openai.com./v1',
    'https://team.openai.azure.com',
    'https://team.openai.azure.us/openai/v1?api-key=',
    'https://team.cognitiveservices.azure.com/openai/v1/',
    'https://team.services.ai.azure.com/openai/v1',
    'https://westus.api.cognitive.microsoft.com/openai/v1',
  ])('leaves no endpoint at %s', (address) => {
    expect(() => endpointAt(address)).toThrow(MissingKey);
    expect(() => endpointAt(address, ' \n')).toThrow(MissingKey);
    expect(endpointAt(address, 'made-up')).toMatchObject({ apiKey: 'made-up' });
  });

  test.each([
    'http://localhost:11434',
    'http://models.westus.cloudapp.azure.com:8000',
    'https://notopenai.com/v1',
    'https://team.openai.azure.com/?api-key=made-up',
  ])('will do for %s', (address) => {
    expect(endpointAt(address)).toMatchObject({ baseUrl: new URL(address), apiKey: undefined });
  });

  test('is explained in Chinese too', async () => {
    const { message, messages } = await (async () => endpointAt('https://api.openai.com'))().catch((error) => error);
    expect(message).toMatch(/^Nothing was sent.*Dependabot/);
    expect(hasEnglish(word(messages.both, 'zh'))).toBe(false);
  });
});

describe('the proxy', () => {
  const PROXY = 'http://127.0.0.1:3128/';
  const setVariables = (variables) => {
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  };
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  });
  afterEach(() => void vi.unstubAllEnvs());

  test.each([
    [{}, 'https://llm.corp.test', undefined],
    [{ HTTPS_PROXY: PROXY }, 'https://llm.corp.test', PROXY],
    [{ https_proxy: PROXY }, 'https://llm.corp.test', PROXY],
    [{ HTTP_PROXY: PROXY }, 'http://llm.corp.test', PROXY],
    [{ http_proxy: PROXY }, 'http://llm.corp.test', PROXY],
    [{ HTTPS_PROXY: PROXY }, 'http://llm.corp.test', undefined],
    [{ HTTPS_PROXY: 'localhost:3128' }, 'https://llm.corp.test', 'http://localhost:3128'],
    [{ HTTPS_PROXY: PROXY, NO_PROXY: 'other.test, corp.test' }, 'https://llm.corp.test', undefined],
    [{ HTTPS_PROXY: PROXY, no_proxy: '*' }, 'https://llm.corp.test', undefined],
    [{ HTTPS_PROXY: PROXY, no_proxy: 'llm.corp.test:8443' }, 'https://llm.corp.test', PROXY],
    [{ HTTP_PROXY: PROXY }, 'http://localhost:11434', undefined],
  ])('with %j, for %s, is %s', (variables, target, proxy) => {
    setVariables(variables);
    expect(proxyFor(new URL(target))).toBe(proxy);
  });

  test.each(['socks5://ada:made-up@127.0.0.1:1080', 'ada:made-up@no such host'])(
    'is refused, and not quoted, when it is %s',
    async (proxy) => {
      setVariables({ HTTPS_PROXY: proxy });
      const target = 'https://model.localhost/';
      const error = await fetchWithProxy(target, {}).catch((error) => error);
      expect(error.cause).toEqual({ code: 'the proxy is not an http or https address' });
      expect(isProxied(new URL(target))).toBe(true);
    },
  );
});
