import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../properties/support.ts';
import { unitReport } from '../reports/support.ts';
import { scratch } from '../support/cli.ts';
import { connect, useSharedServer } from './client.ts';
import { appOf } from './host.ts';

const withReport = useSharedServer();
const LIST = { type: 'failure-list' };
const FAILURES = Array.from({ length: 130 }, (_, index) => ({
  title: `case ${index}`,
  file: `/ci/${index % 2 ? 'odd' : 'even'}.test.ts`,
  message: `Error: ${index % 3 ? 'the basket is empty' : 'connect ECONNREFUSED 127.0.0.1:5432'}`,
}));
const REPORT = unitReport([...FAILURES, { title: 'passes' }]);
const guessing = (...groups) => ({ sections: [LIST, { type: 'hypotheses', groups }] });

test('offers three tools, and an App under 1 MiB that holds no report data', async () => {
  const [empty, used] = [await connect(scratch()), await withReport(REPORT)];
  await used.show();
  const { tools } = await used.client.listTools();
  expect(
    tools.map(({ name, inputSchema, annotations }) => [name, inputSchema.required, annotations.readOnlyHint]),
  ).toEqual([
    ['test_report_import', ['relativePath'], false],
    ['test_report_query', ['reportId', 'query'], true],
    ['test_report_show', ['reportId'], true],
  ]);
  for (const [name, { type }] of tools.flatMap(({ inputSchema }) => Object.entries(inputSchema.properties)))
    expect(type, name).toBeDefined();
  expect(JSON.stringify(tools[2].inputSchema.properties.view)).toContain('hypotheses');

  const app = await appOf(used.client);
  expect(app).toMatchObject({ uri: expect.stringMatching(/^ui:\/\//), mimeType: 'text/html;profile=mcp-app' });
  expect(Buffer.byteLength(app.text)).toBeLessThan(2 ** 20);
  expect(app).toEqual(await appOf(empty.client));
  expect((await empty.about(used.reportId).show()).error.code).toBe('REPORT_UNAVAILABLE');
});

test('a valid view arranges the page, comes back with its digest, and changes no fact', async () => {
  const { show, rows, summary, failures } = await withReport(REPORT);
  const fixed = await show();
  expect(fixed).toMatchObject({ viewSource: 'fixed', summary, failures });
  expect(fixed.viewFallbackReason).toBeUndefined();

  const last = (await rows()).at(-1);
  const list = { ...LIST, columns: ['file', 'title'], groupBy: 'file', filter: { text: 'basket' } };
  const shown = await show({
    sections: [
      { type: 'hypotheses', groups: [{ title: 'No \u001b[1mdatabase', failureIds: [last.id] }] },
      list,
      { type: 'evidence', failureIds: [last.id] },
    ],
  });
  expect(shown).toMatchObject({ viewSource: 'model', summary, cited: { items: [last] } });
  expect(shown.view.sections.slice(0, 2)).toEqual([
    { type: 'hypotheses', author: 'model', groups: [{ title: 'No database', failureIds: [last.id] }] },
    list,
  ]);
  const grouped = await rows({ text: 'basket', groupBy: 'file' });
  expect(shown.failures.items).toEqual(grouped.slice(0, 25));
  expect(grouped.filter(({ file }, index) => file !== grouped[index - 1]?.file)).toHaveLength(2);
  expect(shown.viewDigest).toBe(createHash('sha256').update(JSON.stringify(shown.view)).digest('hex'));
  expect(await show(shown.view)).toEqual(shown);
});

test('an invalid view gives way to the fixed one, with the reason', async () => {
  const { show, rows } = await withReport(REPORT);
  const fixed = await show();
  const ids = (await rows()).map(({ id }) => id);
  const [passed] = await rows({ collection: 'assertions', status: 'passed' });
  const [foreign] = (await withReport(`${REPORT} `)).failures.items;
  const group = { title: 'A guess', failureIds: [ids[0]] };
  const wordy = (rationale) => guessing(...Array(4).fill({ ...group, rationale }));

  for (const view of [guessing(...Array(8).fill(group)), guessing({ ...group, failureIds: ids.slice(0, 128) })])
    expect((await show(view)).viewSource).toBe('model');
  expect((await show(wordy('x'.repeat(1_900)))).viewSource).toBe('model');
  for (const [view, reason] of [
    ['<script>alert(1)</script>', 'expected object'],
    [{ sections: [{ type: 'summary' }] }, 'lacks the failure-list'],
    [{ sections: [LIST, LIST] }, 'twice'],
    [{ sections: Array(6).fill(LIST) }, '5'],
    [{ sections: [LIST, { type: 'html', html: '<b>' }] }, 'sections.1.type'],
    [{ sections: [LIST, { type: 'status-counts', failed: 0 }] }, '"failed"'],
    [{ sections: [{ ...LIST, columns: ['file'] }] }, 'must hold title'],
    [{ sections: [LIST, { type: 'hypotheses', author: 'faultline', groups: [group] }] }, 'author'],
    [guessing(...Array(9).fill(group)), '8'],
    [guessing(group, { ...group, failureIds: ids.slice(0, 128) }), '129 references'],
    [guessing({ ...group, failureIds: [passed.id] }), 'not a failure of this report'],
    [{ sections: [LIST, { type: 'evidence', failureIds: [foreign.id] }] }, foreign.id],
    [wordy('x'.repeat(2_000)), 'over the limit of 8000'],
    [wordy('"'.repeat(950)), 'no room'],
  ]) {
    const shown = await show(view);
    expect(shown).toMatchObject({ viewSource: 'fixed', view: fixed.view, viewDigest: fixed.viewDigest });
    expect(shown.viewFallbackReason).toContain(reason);
    expect(shown.failures).toEqual(fixed.failures);
  }
});

test('whatever the view, the result is within the limit and has a failure to read', async () => {
  const quotes = '"'.repeat(400);
  const tests = FAILURES.map(({ title }) => ({
    title: title + quotes,
    file: quotes,
    suite: [quotes],
    message: quotes,
  }));
  const { show, rows } = await withReport(unitReport(tests));
  const ids = (await rows()).map(({ id }) => id);
  const group = fc.record({
    title: fc.string({ minLength: 1 }),
    rationale: fc.tuple(fc.constantFrom('a', '"', '\n'), fc.nat(1_200)).map(([unit, length]) => unit.repeat(length)),
    failureIds: fc.subarray(ids, { minLength: 1, maxLength: 18 }),
  });
  const views = fc.array(group, { minLength: 1, maxLength: 8 }).map((groups) => guessing(...groups));
  const sources = new Set();
  await fc.assert(
    fc.asyncProperty(fc.oneof(views, views, fc.jsonValue()), async (view) => {
      const { failures, truncated, viewSource } = await show(view);
      expect(failures.items.length).toBeGreaterThan(0);
      expect(truncated).toBe(true);
      sources.add(viewSource);
    }),
    { seed: SEED, numRuns: 60 },
  );
  expect(sources.size).toBe(2);
});
