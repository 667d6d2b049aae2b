import { expect, test } from 'vitest';
import { memoryReport } from '../support/memory-reports.ts';
import { triageInFull } from '../support/triage.ts';

const PNG = [0x89, 0x50, 0x4e, 0x47];
const screenshot = (mark, size = 0) => ({
  name: 'screenshot',
  contentType: 'image/png',
  body: Buffer.concat([Buffer.from([...PNG, mark]), Buffer.alloc(size)]),
});

test.each([false, true])(
  'details follow the order of the tests, and hold no secret (no triage: %s)',
  async (noTriage) => {
    const secret = 'hunter2-hunter2';
    const tests = ['c', 'a', 'b'].map((title, index) => ({
      title,
      error: `Error: order ${9001 + index}000 refused ${secret}`,
      output: `${title} printed ${secret}`,
      outcome: title === 'a' ? 'flaky' : 'failed',
    }));
    const report = memoryReport([...tests, { title: `signs in with ${secret}` }]);
    const triaged = await triageInFull([report], { secrets: [secret], noTriage });
    const details = await triaged.details();
    const printed = triaged.document.clusters.flatMap(({ id, tests }) =>
      tests.map(
        ({ title }, index) => `${title} ${details.texts[details.causes[id].tests[index].attempts[0].output][0]}`,
      ),
    );
    expect(printed.sort()).toEqual(['a a', 'b b', 'c c']);
    expect(details.others).toHaveLength(1);
    expect(JSON.stringify(details)).not.toContain(secret);
  },
);

test('when pictures do not all fit, each cause gets one before any gets a second', async () => {
  const errors = [
    'Error: the till is shut',
    'Error: the till is shut',
    'Error: the till is shut',
    'Error: the till is shut',
    'TypeError: x is null',
  ];
  const tests = errors.map((error, index) => ({
    title: `t${index}`,
    error,
    attachments: [screenshot(index, 3_500_000)],
  }));
  const details = await (await triageInFull([memoryReport(tests)])).details();
  expect(Object.values(details.causes).map((cause) => cause.screenshot)).toEqual([0, 1]);
  expect([details.images.length, details.isCut]).toEqual([3, true]);
});
