// What was seen: core/evidence and core/document/evidence.ts.
export const sentences = {
  '{request}.': '{request}。',
  'While the page loaded, {request}.': '页面加载时，{request}。',
  'While the page loaded, and perhaps on every run, {request}.': '页面加载时（也许每次运行都如此），{request}。',
  'The page threw {quote}.': '页面抛出了{quote}。',
  'The server threw {quote}.': '服务器抛出了{quote}。',
  'An alert on the page said {quote}.': '页面上的提示显示{quote}。',
  'The console logged {quote}.': '控制台输出了{quote}。',
  'The test got status {n}.': '测试收到了状态码{n}。',
  'The test saw {quote}.': '测试看到了{quote}。',
  'The app passed on a {n}, which another test got straight from {quote}.':
    '应用转发了{n}，而另一个测试直接从{quote}收到了同样的状态码。',
  '{quote} took the click.': '{quote}截获了点击。',
  'The locator found {quote}.': '定位器找到了{quote}。',
  'Tagged {quote}.': '带有标签{quote}。',
  'Tagged {quote}, which a direct link to the change overrules.': '带有标签{quote}，但与此次变更的直接关联推翻了它。',
  'The baseline shows the same failure.': '基线中有同样的失败。',
  'In the baseline the test failed in the same way, then passed.': '在基线中，该测试以同样的方式失败，随后通过。',
  'The test fails in the baseline too, but in another way, so this failure is new.':
    '该测试在基线中也失败，但方式不同，因此这个失败是新出现的。',
  'The test passes in the baseline.': '该测试在基线中通过。',
  'The test has passed at once in every recent run of the base branch.': '该测试在基准分支最近的每次运行中都一次通过。',
  'Failed once, then passed on the same commit.': '失败一次后，在同一个提交上通过。',
  'Failed {n} times, then passed on the same commit.': '失败{n}次后，在同一个提交上通过。',
  'Passed {n} of {n2} repeats on the same commit.': '在同一个提交上重复运行{n2}次，通过{n}次。',
  'Failed all {n} repeats.': '{n}次重复运行全部失败。',
  'Failed both attempts.': '两次尝试都失败。',
  'Failed all {n} attempts.': '{n}次尝试全部失败。',
  'Ran once, so no retry shows whether the failure repeats.': '只运行了一次，没有重试，无法得知失败是否会重现。',
  'The file {quote} failed outside its tests.': '文件{quote}在其测试之外出错。',
  'This error hit {n} test file(s).': '该错误影响了{n}个测试文件。',
  'The last step was {quote}.': '最后一步是{quote}。',
  'The report has {n} screenshot(s) of the failure.': '报告中有{n}张失败时的截图。',
  "{n} of the run's {n2} tests fail for this one reason.": '本次运行的{n2}个测试中，有{n}个因这同一个原因失败。',
  "The report does not hold the web server's output.": '报告中没有 Web 服务器的输出。',
  "It is in the job's log when `webServer.stderr` is `'pipe'`.":
    "`webServer.stderr` 为 `'pipe'` 时，可在作业日志中看到。",
  'The report names {quotes}, which could not be read.': '报告提到了{quotes}，但无法读取。',
  'Upload `test-results/` with the report, or use the HTML reporter.':
    '请将 `test-results/` 与报告一起上传，或使用 HTML 报告器。',
  'No trace of this test, so its requests and page errors are unknown.':
    '该测试没有跟踪记录，因此无法得知它的请求和页面错误。',
  'No trace of the failed attempt, so its requests and page errors are unknown.':
    '失败的那次尝试没有跟踪记录，因此无法得知它的请求和页面错误。',
  'Set {quote}.': '请设置{quote}。',
};

export const groups = {
  request: {
    '{quote} answered {n}': '{quote}返回了{n}',
    '{quote} answered {n}: {quote2}': '{quote}返回了{n}：{quote2}',
    '{quote} answered {n}, yet the test was sent back to sign in': '{quote}返回了{n}，测试却被送回了登录页',
    '{quote} failed: {quote2}': '{quote}失败：{quote2}',
    '{quote} had not been answered when the test gave up': '{quote}直到测试放弃时仍未得到响应',
  },
  quotes: { '{quote}': '{quote}', '{quote}{moreQuotes}': '{quote}{moreQuotes}' },
  moreQuotes: { ', {quotes}': '、{quotes}', ' and {quotes}': '和{quotes}', ' and {n} more': '以及另外{n}个' },
};
