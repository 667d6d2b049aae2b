// Which of a trace's requests are evidence, and which may head a cause.

import { expect, test } from 'vitest';
import { carriedError } from '../../src/evidence/carried-error.ts';
import { notFound, request, traceOf, triageCaptured } from '../support/captures.ts';
import { memoryRepository } from '../support/memory-repository.ts';

const FAILED = { title: 'shows the weekly chart', error: notFound("getByTestId('chart')") };
const causeOf = async (trace, others = []) => (await triageCaptured([{ ...FAILED, trace }, ...others])).clusters[0];

test("the app's own /api/metrics is data, and another site's is telemetry", async () => {
  expect((await causeOf(traceOf([request('GET /api/metrics', 500)]))).title).toContain('/api/metrics');
  const other = await causeOf(traceOf([request('POST https://in.stats.example/metrics', 500)]));
  expect(JSON.stringify(other)).not.toContain('stats.example');
});

test('a request that fails in a passing test too is not the headline', async () => {
  const trace = traceOf([request('GET /api/banner', 500)]);
  expect((await causeOf(trace)).title).toContain('/api/banner');
  expect((await causeOf(trace, [{ title: 'passes', trace }])).title).not.toContain('/api/banner');
});

test('nor is one that failed while the page loaded, when the test went on to work there', async () => {
  const cause = await causeOf(traceOf([request('GET /api/avatar', 404, { age: 2 })], { age: 2 }));
  expect(cause.title).not.toContain('/api/avatar');
});

test('a refusal that one passing test asks for is still evidence in another', async () => {
  const trace = traceOf([request('POST /api/chart', 422)], { age: 2 });
  const passing = [
    { title: 'refuses an empty range', trace },
    ...['x', 'y'].map((title) => ({ title, trace: traceOf() })),
  ];
  expect((await causeOf(trace, passing)).title).toContain('422');
});

test.each([
  ['a 200', request('POST /graphql', 200, { body: 'Unknown field "week"' })],
  ['a socket', request('GET ws://localhost:3000/live', 101, { kind: 'asset', body: 'Unknown field "week"' })],
])('an error that arrives in %s is quoted', async (_, carrier) => {
  expect(JSON.stringify(await causeOf(traceOf([carrier])))).toContain('Unknown field');
});

test.each([
  ['GraphQL', '{"data":null,"errors":[{"message":"No week"}]}', 'No week'],
  ['JSON-RPC', '[{"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"No week"}}]', 'No week'],
  ['a flag', '{"ok":false,"message":"No week"}', 'No week'],
  ['Socket.IO', '42["error",{"message":"No week"}]', 'No week'],
  ['an empty list of errors', '{"data":{"week":1},"errors":[]}', undefined],
  ['a record that is about an error', '[{"id":7,"error":"Disk full"}]', undefined],
  ['text', 'no error here', undefined],
])('the error in %s', (_, body, message) => {
  expect(carriedError(body)).toBe(message);
});

test.each([
  ['shares no word with the test', 'https://cdn.example/schema.json', {}, undefined, null],
  ['shares a word with the test', 'https://cdn.example/chart/schema.json', {}, undefined, null],
  ['the page complains of', 'https://cdn.example/chart/schema.json', {}, '- alert: The chart is not available', false],
  ['the test itself sent', 'https://cdn.example/chart/schema.json', { direct: true }, undefined, false],
])('a failed request to a third party that %s', async (_, url, more, snapshot, fromChange) => {
  const repository = memoryRepository({ 'src/sum.js': 'export const sum = (a, b) => a + b;\n' });
  repository.commit('Tidy', { 'src/sum.js': ['a + b', 'a - b'] });
  const trace = traceOf([request(`GET ${url}`, 0, { failure: 'net::ERR_NAME_NOT_RESOLVED', ...more })], { age: 2 });
  const { clusters } = await triageCaptured([{ ...FAILED, trace, snapshot }], { repository });
  expect(clusters).toMatchObject([{ fromChange }]);
});
