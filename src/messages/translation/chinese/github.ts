// What GitHub withheld or refused: action and adapters/github.
export const sentences = {
  '{setback}: {refusal}.': '{setback}：{refusal}。',
  'Run this job again.': '请重新运行此作业。',
  'Run this job again when it has reset.': '请在限额重置后重新运行此作业。',
  'Check the `github-token` input.': '请检查 `github-token` 输入。',
  "Add it to the job's `permissions`.": '请把它加入作业的 `permissions`。',
  'Check that it exists and that the token may reach it.': '请确认它存在，且令牌有权访问。',
  'Run Faultline from a `workflow_run` workflow instead.': '请改在 `workflow_run` 工作流中运行 Faultline。',
  'The pull request has moved on since this run, so its comment was left alone.':
    '本次运行之后拉取请求已有更新，因此没有改动它的评论。',
  'Another job has findings for this commit, which this result does not clear.':
    '另一个作业在此提交上发现了问题，本结果不会将其清除。',
  'This is the result of the job {quote}.': '以上是作业{quote}的结果。',
  'The job {quote} reports too.': '作业{quote}也有报告。',
  'Further jobs with findings, in their own summaries: {n}.': '另有{n}个作业发现了问题，详见各自的摘要。',
  'Faultline stopped on a bug of its own.': 'Faultline 因自身的缺陷而停止。',
  "Please report it with the step's log.": '请附上该步骤的日志报告此问题。',

  'The run has no artifacts, so no test report.': '本次运行没有构件，因此没有测试报告。',
  "No test report was found in the run's artifacts: {quotes}.": '在本次运行的构件中没有找到测试报告：{quotes}。',
  'Upload `playwright-report/` as an artifact before this step, also when tests fail, or set `report-path` to where the report is.':
    '请在此步骤之前将 `playwright-report/` 上传为构件（测试失败时也要上传），或将 `report-path` 设为报告所在的位置。',
  'If one of these holds it, name that one in `artifact`.': '如果报告在其中某个构件里，请在 `artifact` 中指定它。',
  "The input `artifact` is {quote}, which matches none of the run's artifacts: {quotes}.":
    '输入 `artifact` 为{quote}，与本次运行的构件都不匹配：{quotes}。',
  'Correct the name, and check that the upload comes before this step.': '请更正名称，并确认上传发生在此步骤之前。',
  'The artifact {quote} has expired.': '构件{quote}已过期。',
  "On GitHub Enterprise Server, a run's artifacts cannot be read while it runs.":
    '在 GitHub Enterprise Server 上，运行期间无法读取它的构件。',
  'Set `report-path` to where the report is.': '请将 `report-path` 设为报告所在的位置。',
  'Run the tests again.': '请重新运行测试。',

  'No pull request belongs to the triggering run, so there is no change to compare and no comment.':
    '触发本次诊断的运行不属于任何拉取请求，因此没有可比较的变更，也没有评论。',
  "GitHub lists {n} of the change's {n2} commits, so a suspect's commit may be wrong.":
    '此次变更有{n2}个提交，GitHub 只列出了{n}个，因此可疑改动所属的提交可能有误。',
  "The change has too many commits to read them all, so a lesser suspect's commit may be wrong.":
    '此次变更的提交太多，无法全部读取，因此次要的可疑改动所属的提交可能有误。',
  'GitHub lists only the first {n} changed files, so a cause in any later one is missed.':
    'GitHub 只列出前{n}个变更的文件，之后的文件中的原因会被遗漏。',
  '`faultline analyze` on a clone sees them all.': '在克隆的仓库上运行 `faultline analyze` 可以看到全部文件。',
  "{n} source file(s) could not be read from GitHub's archive of the repository, so a suspect may be missed.":
    '有{n}个源文件无法从 GitHub 的仓库归档中读取，因此可能遗漏可疑改动。',
  'Check out the tested commit before this step.': '请在此步骤之前检出被测试的提交。',

  '{noHistory}, so the report of its latest run stands in.': '{noHistory}，因此改用它最近一次运行的报告。',
  '{noHistory}, so what already fails there is unknown.': '{noHistory}，因此无法得知那里已有哪些失败。',
  'Run this workflow on `push` to it too.': '请让此工作流在向它 `push` 时也运行。',
  'Run {n} of the base branch has no usable report.': '基准分支的运行{n}没有可用的报告。',
  'The correction {quote} names no verdict.': '更正{quote}没有给出有效的结论。',
  'Use one of: {words}.': '可用的值：{words}。',
};

export const groups = {
  words: { '{word}': '{word}', '{word}, {words}': '{word}、{words}' },
  noHistory: {
    '{quote} has no history yet': '{quote}还没有历史记录',
    '{quote} has no history: its records have expired': '{quote}的历史记录已过期',
  },
  setback: {
    'The check run could not be written': '无法写入检查结果',
    'The comment could not be written': '无法写入评论',
    "The run's artifacts could not be listed": '无法列出本次运行的构件',
    'The artifact {quote} could not be downloaded': '无法下载构件{quote}',
    'The pull request could not be found': '找不到拉取请求',
    "The pull request's files could not be listed": '无法列出拉取请求的文件',
    'The start of the push is unknown': '无法得知此次推送的起点',
    'The change could not be read, so no suspects are named': '无法读取此次变更，因此没有列出可疑改动',
    "Commits could not be read, so a suspect's commit may be wrong": '无法读取提交，因此可疑改动所属的提交可能有误',
    'Source files could not be read from GitHub, so a suspect may be missed':
      '无法从 GitHub 读取源文件，因此可能遗漏可疑改动',
    "Source files could not be read from GitHub, so the checkout's were used and lines may be off":
      '无法从 GitHub 读取源文件，因此改用了已检出的文件，行号可能有偏差',
    'History could not be read': '无法读取历史记录',
    "The base's commits could not be read, so history clears no failure":
      '无法读取基准分支的提交，因此无法依据历史排除任何失败',
    'Corrections could not be read': '无法读取人工更正',
    "The merged pull request's corrections could not be read": '无法读取已合并的拉取请求中的人工更正',
  },
  refusal: {
    "GitHub's rate limit is used up": 'GitHub 的速率限额已用完',
    'GitHub did not accept the token': 'GitHub 不接受该令牌',
    'the token lacks {quote}': '令牌缺少{quote}权限',
    "a fork's token lacks {quote}": '复刻仓库的令牌缺少{quote}权限',
    'the request to GitHub failed with {quote}': '对 GitHub 的请求失败，错误为{quote}',
    'GitHub answered {n}, {quote}': 'GitHub 返回了{n}，{quote}',
  },
};
