// What `prove` ran and found: core/experiments, core/verdicts/proven.ts, triage/fixes and adapters/lab.
export const sentences = {
  '{n} run(s). {trials}.': '共运行{n}次。{trials}。',
  'Reverting this hunk makes the test pass.': '撤销这处改动后，测试通过。',
  'Reverting this hunk and {n} more makes the test pass.': '撤销这处改动和另外{n}处后，测试通过。',
  'Run again, the base branch fails in the same way.': '重新运行后，基准分支上也有同样的失败。',
  'It fails with the change and not without it.': '有此次变更时失败，没有时不失败。',
  'It fails with the change and not without it, first at {quote}.':
    '有此次变更时失败，没有时不失败，最早出现于{quote}。',
  'The test is new, and fails in the same way on the old app.': '该测试是新增的，在旧版应用上也以同样的方式失败。',
  'It comes and goes on the base branch too.': '它在基准分支上也时有时无。',
  'It comes and goes with the change, and never failed without it.': '有此次变更时它时有时无，没有时从未失败。',
  'Run again on the same commit, it passed.': '在同一个提交上重新运行后，它通过了。',

  'The patch could not be tried: {obstacle}.': '未能试用补丁：{obstacle}。',
  'A patch for the rename was tried and withdrawn: {quote} still fails there, at {quote2}.':
    '针对此次改名的补丁试用后已撤回：{quote}仍在原处失败，错误为{quote2}。',
  'With the patch {quote} gets further, and then fails at {quote2}.':
    '应用补丁后，{quote}走得更远，随后因{quote2}失败。',

  'No patches for stale tests could be drafted: {quote}.': '未能为过时的测试起草补丁：{quote}。',
  'The model could not be asked: {quote}.': '未能询问模型：{quote}。',

  '{stop}.': '{stop}。',
  "Stop it, and let Playwright's `webServer` start the app.": '请停止它，让 Playwright 的 `webServer` 来启动应用。',
  "No experiments were run: under {quote} a fork's code would run with this repository's secrets.":
    '没有进行实验：在{quote}下，复刻仓库的代码会带着本仓库的机密运行。',
  'Use `prove` under `pull_request`.': '请在 `pull_request` 下使用 `prove`。',
  'No experiments were run: `prove` needs a checkout with its dependencies installed.':
    '没有进行实验：`prove` 需要已检出代码并装好依赖。',
};

export const groups = {
  trials: { '{trial}{moreTrials}': '{trial}{moreTrials}' },
  moreTrials: { '; {trials}': '；{trials}', '': '' },
  trial: {
    '{version}{scope}: {outcome}': '{version}{scope}：{outcome}',
    '{quote} {version}{scope}: {outcome}': '测试{quote}，{version}{scope}：{outcome}',
  },
  // The first trial starts a sentence.
  version: {
    '{head}': '{head}',
    '{base}': '{base}',
    '{base} with the new tests': '{base}加上新测试',
    '{without} {quote}': '{without}{quote}',
    '{without} {n} hunk(s)': '{without}{n}处改动',
    '{quote}': '{quote}',
  },
  head: { head: '变更后', Head: '变更后' },
  base: { base: '变更前', Base: '变更前' },
  without: { without: '撤销', Without: '撤销' },
  scope: { ' with its file': '（连同所在文件）', ' with the whole suite': '（连同整个测试套件）', '': '' },
  outcome: {
    passes: '通过',
    fails: '失败',
    '{n} of {n2} fail': '{n2}次中{n}次失败',
    'no such test': '没有该测试',
    unresolved: '无结论',
    'unresolved ({obstacle})': '无结论（{obstacle}）',
  },
  obstacle: {
    '{quote}': '{quote}',
    '{stop}': '{stop}',
    skipped: '已跳过',
    'no usable report': '没有可用的报告',
    'not every test ran': '有测试没有运行',
    'the commit could not be fetched': '无法获取该提交',
    'the working directory does not exist there': '该提交中没有这个工作目录',
    'the set-up failed: {quote}': '准备步骤失败：{quote}',
    'not done after {n} min': '{n}分钟后仍未完成',
    'the test command wrote no report: {quote}': '测试命令没有生成报告：{quote}',
  },
  stop: {
    'Experiments could not be run: {quote}': '无法进行实验：{quote}',
    'Experiments need a POSIX shell, as on Linux, macOS or WSL': '实验需要 POSIX 环境，例如在 Linux、macOS 或 WSL 上',
    'The experiments used their budget of {n} min, so some causes have fewer runs or none':
      '实验用完了{n}分钟的预算，因此有些原因的运行次数较少，或没有运行',
    'Experiments cannot prove anything here: the tests run against {quote}, which is the same for every commit':
      '实验在这里无法证明任何事：测试访问的是{quote}，它对每个提交都一样',
    'Experiments cannot prove anything here: a server that they did not start is running at {quote}':
      '实验在这里无法证明任何事：{quote}上运行着一个并非由实验启动的服务器',
  },
};
