// How a run ended: core/reports/runner-result.ts and core/document/run-evidence.ts.
export const sentences = {
  'The project {quote} failed, and {n} test(s) that depended on it did not run.':
    '项目{quote}失败，依赖它的{n}个测试没有运行。',
  'The project {quote} failed, and {n} test(s) that probably depended on it did not run.':
    '项目{quote}失败，很可能依赖它的{n}个测试没有运行。',
  '{name} counts {n} test(s) but lists {n2}.': '{name}统计了{n}个测试，却只列出了{n2}个。',
  '{quote} was still running when time ran out.': '超时发生时，{quote}仍在运行。',
  'Failed once, and its last retry was skipped, so it never passed.': '失败一次，最后一次重试被跳过，因此从未通过。',
  'Failed {n} times, and its last retry was skipped, so it never passed.':
    '失败{n}次，最后一次重试被跳过，因此从未通过。',
};

export const groups = {};
