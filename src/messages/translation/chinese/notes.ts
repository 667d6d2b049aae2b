// Gaps in a run, and what the triage lacked: core/reports, triage and the history folder.
export const sentences = {
  'No tests ran.': '没有运行任何测试。',
  'The run was interrupted.': '运行被中断。',
  'The run stopped early: {n} test(s) did not finish or did not start.':
    '运行提前停止：有{n}个测试没有完成或没有开始。',
  'Shard {n} of {n2} is missing.': '共{n2}个分片，缺少第{n}个。',
  'Shards {numbers} of {n} are missing.': '共{n}个分片，缺少第{numbers}个。',
  '{n} of {n2} shards are missing.': '共{n2}个分片，缺少其中{n}个。',
  'Shard {n} of {n2} is missing {matrixPart}.': '{matrixPart}共{n2}个分片，缺少第{n}个。',
  'Shards {numbers} of {n} are missing {matrixPart}.': '{matrixPart}共{n}个分片，缺少第{numbers}个。',
  '{n} of {n2} shards are missing {matrixPart}.': '{matrixPart}共{n2}个分片，缺少其中{n}个。',
  'The artifact {quote} is from an earlier attempt, and no newer report replaces it.':
    '构件{quote}来自更早的一次尝试，且没有更新的报告取代它。',
  'Run the tests again or, if their job was not re-run, grant `actions: read` so that this can be seen.':
    '请重新运行测试；如果测试作业并未重新运行，请授予 `actions: read` 以便确认。',
  'The jobs that this attempt ran again are unknown: {refusal}.': '无法得知本次尝试重新运行了哪些作业：{refusal}。',
  'Not searched for reports: {artifacts}.': '没有在这些构件中查找报告：{artifacts}。',
  'Set `artifact` to choose what is read.': '可设置 `artifact` 来指定读取哪些构件。',

  '{name} {fault}.': '{name}{fault}。',
  '{n} more cannot be used either.': '另有{n}个文件也无法使用。',
  'No file matches {name}.': '没有与{name}匹配的文件。',
  "The job's log has the cause.": '原因见作业日志。',
  'Run the tests again, and check that the job was not stopped and the disk was not full.':
    '请重新运行测试，并确认作业没有被中止、磁盘没有写满。',
  'Have the reporter write straight to a file, and pass that file unedited.':
    '请让报告器直接写入文件，并原样传入该文件。',
  "Pass the output of Playwright's html, json, blob or junit reporter, or of the json reporter of Vitest or Jest.":
    '请传入 Playwright 的 html、json、blob 或 junit 报告，或者 Vitest、Jest 的 json 报告。',
  'Check the pattern, and that the tests ran and wrote a report.': '请检查匹配模式，并确认测试已运行并生成了报告。',
  'Check the path, and that the tests ran and wrote a report.': '请检查路径，并确认测试已运行并生成了报告。',

  'There was no repository to read, so no failure could be tied to a commit.':
    '没有可读取的仓库，因此无法把失败关联到提交。',
  'There was no base to compare with, so no failure could be tied to a commit.':
    '没有可供比较的基准，因此无法把失败关联到提交。',
  'The repository is large: {n} source file(s) far from the change went unread.':
    '仓库很大：有{n}个与此次变更关系较远的源文件没有读取。',
  'The diff of {n} source file(s) was too large to read.': '有{n}个源文件的差异过大，无法读取。',
  'The {n} rarest kinds of failure were not held against the change.': '最少见的{n}类失败没有与此次变更对照。',

  "No recorded run is of the change's base or of a commit shortly before it, so history clears no failure.":
    '此次变更的基准提交及其之前不久的提交都没有运行记录，因此无法依据历史排除任何失败。',
  'Bring the branch up to date, and let the base branch run.': '请更新此分支，并让基准分支运行一次。',
  'The base, {quote}, has no recorded result yet, so what already fails is judged by the earlier {quote2}.':
    '基准提交{quote}还没有结果记录，因此依据更早的{quote2}判断哪些失败此前已存在。',
  'The history record {record} is damaged, so it was not used.': '{record}已损坏，因此没有使用。',
  'The history record {record} has version {n}, and this release reads version {n2}, so it was not used.':
    '{record}的版本是{n}，而当前发行版读取的是版本{n2}，因此没有使用。',
  'Upgrade Faultline.': '请升级 Faultline。',
  'Delete it.': '请删除它。',
  'Later runs will do without it.': '之后的运行将不再使用它。',
  'The checkout has uncommitted edits, so history records this run under no commit, and it will clear no failure.':
    '工作区有未提交的修改，因此本次运行的记录不属于任何提交，也不能用来排除失败。',
  'The history has no run of the base branch yet.': '历史中还没有基准分支的运行记录。',
  'Record one with `--history` and no `--base`.': '请使用 `--history` 且不带 `--base` 记录一次。',
};

export const groups = {
  numbers: { '{n}': '{n}', '{n}, {numbers}': '{n}、{numbers}', '{n} and {n2}': '{n}和{n2}' },
  matrixPart: { 'for {quote}': '{quote}', 'in part of the matrix': '矩阵中的部分作业' },
  artifacts: {
    '{quote}': '{quote}',
    '{quote}, {artifacts}': '{quote}、{artifacts}',
    '{quote} and {n} more': '{quote}及另外{n}个',
  },
  record: { 'of run {n}': '运行{n}的历史记录', '{quote}': '历史记录{quote}', '{name}': '历史记录{name}' },
  fault: {
    'does not exist': '不存在',
    'is empty': '是空的',
    'holds no test report': '中没有测试报告',
    'is cut off: it ends in the middle of the report': '不完整：报告在中途就结束了',
    'is {word}, but not a test report': '的内容是{word}，但不是测试报告',
    'counts {n} failed test(s) but lists {n2}': '统计了{n}个失败的测试，却列出了{n2}个',
    'says that the run failed, but names no failure': '表明运行失败，却没有列出任何失败',
    'has {n} event(s) that could not be read': '中有{n}个事件无法读取',
    'has other text before the report, which was skipped': '在报告之前有其他文本，已跳过',
    'has other text after the report, which was skipped': '在报告之后有其他文本，已跳过',
  },
};
