// Summaries, root causes and next steps: core/document/diagnosis.ts, core/verdicts and core/history.
export const sentences = {
  'The test run hit an error outside any test.': '本次运行在测试之外出错。',
  '{n} test(s) failed.': '{n}个测试失败。',
  '{n} test(s) passed only on a retry.': '{n}个测试重试后才通过。',
  'Something in the app is broken.': '应用中有功能坏了。',
  'The app was changed, apparently on purpose, and the test still expects the old version.':
    '应用有了改动，看起来是有意的，而测试仍按旧版本检查。',
  'The test itself has a mistake.': '测试本身有误。',
  'The sample data that the test relies on has changed.': '测试依赖的样例数据变了。',
  'The test fails only some of the time, which can hide a real timing problem.':
    '测试只是偶尔失败，这可能掩盖真实的时序问题。',
  'The app, or a service that it needs, was down or set up wrongly.': '应用或它依赖的服务不可用，或配置有误。',
  'The machine that runs the tests had a problem.': '运行测试的机器出了问题。',
  'The evidence does not show why.': '现有证据无法说明原因。',
  'The likely source is the commit {quote}.': '问题很可能来自提交{quote}。',
  'The possible source is the commit {quote}.': '问题可能来自提交{quote}。',
  'This change did not cause it.': '这不是此次变更造成的。',
  'This change did not cause it: it was already failing.': '这不是此次变更造成的：它此前就已失败。',
  'Whether this change caused it is not known.': '尚不清楚是否由此次变更造成。',

  'The test {quote} failed.': '测试{quote}失败。',
  'The test {quote} failed: {symptom}.': '测试{quote}失败：{symptom}。',
  'The failure leads straight to the change in {quote}.': '该失败直接指向{quote}中的改动。',
  'The run reported {quote}.': '本次运行报告了{quote}。',
  'The error matches the pattern {quote} of the config file.': '该错误符合配置文件中的模式{quote}。',

  "The test's author tagged this failure {quote}, and no direct link to the change says otherwise.":
    '测试的作者将此失败标记为{quote}，也没有与此次变更的直接关联能推翻这一点。',
  'The error comes from the runner, not from the app or the test.': '错误来自运行器，而不是应用或测试。',
  'It passed on a retry, but the step that failed is one that this change writes.':
    '它重试后通过了，但失败的那一步正是此次变更写的。',
  'It passed on a retry, but it never flaked on the base branch, and the change is on its path.':
    '它重试后通过了，但在基准分支上从未出现不稳定，而此次变更就在它的执行路径上。',
  'The same commit failed and then passed.': '同一个提交先失败，后通过。',
  'The change alters timing in {quote}, which the test runs, so it may have added the race.':
    '此次变更改变了{quote}中的时序，而测试会运行这段代码，因此竞态可能是它引入的。',
  'On the base branch this test failed in the same way and then passed.':
    '在基准分支上，该测试也曾以同样的方式失败，随后通过。',
  'This looks like an outage, but the change also rewrites logic on that path, in {quote}.':
    '这看起来是服务故障，但此次变更也在{quote}中改写了该路径上的逻辑。',
  'Repeated on the same commit, it both passed and failed.': '在同一个提交上重复运行，它有时通过，有时失败。',
  'The app or a service that it needs is down, and the change may have stopped it from starting or crashed it.':
    '应用或它依赖的服务不可用，而此次变更可能使它无法启动或崩溃。',
  'The app or a service that it needs is down.': '应用或它依赖的服务不可用。',
  'No edit looks able to stop it, but that does not rule the change out.':
    '没有哪处改动看起来会使它停止，但这不足以排除此次变更。',
  'Run again, the base branch fails too, but that clears nothing: the service may have been down for both runs.':
    '重新运行后，基准分支也失败，但这不能排除此次变更：两次运行时该服务可能都不可用。',
  "Start the app with this change, and read the server's output.": '带着此次变更启动应用，并查看服务器的输出。',
  'A service is down or misconfigured.': '某个服务不可用或配置有误。',
  'A service is down or misconfigured, and the change touches neither its address nor its credentials.':
    '某个服务不可用或配置有误，而此次变更没有改动它的地址或凭据。',
  'But the change also edits that path, in {quote}.': '但此次变更也在{quote}中改动了该路径。',
  'But part of the change could not be read.': '但此次变更有一部分无法读取。',
  'The change leaves the logic on that path as it was.': '此次变更没有改动该路径上的逻辑。',
  'The error message alone says what is wrong.': '错误信息本身已说明了问题。',
  "The test's own code threw.": '测试自身的代码抛出了异常。',
  'The base branch fails in the same way, and what the test looks for is written nowhere in the app.':
    '基准分支上也有同样的失败，而且应用中根本没有测试要找的内容。',
  'The base branch fails in the same way.': '基准分支上也有同样的失败。',
  'The test code that fails is new or edited.': '失败的测试代码是新增或刚修改的。',
  'The change edits data that the test depends on.': '此次变更修改了测试依赖的数据。',
  'Going by the commit message, the change is deliberate.': '从提交信息看，此次变更是有意的。',
  'It looks deliberate, but the commit message does not say so.': '这看起来是有意的，但提交信息没有说明。',
  'The change adds something to the page that the test does not know about.':
    '此次变更在页面上添加了测试没有考虑到的内容。',
  'Nothing points to a cause outside the change.': '没有迹象表明原因在此次变更之外。',
  'The test fails on the base branch too, though not in quite the same way, and nothing ties the difference to the change.':
    '该测试在基准分支上也失败，只是方式不完全相同，而没有证据表明这一差异与此次变更有关。',
  'The app threw an error.': '应用抛出了错误。',
  'The app threw an error, but nothing ties it to the change.': '应用抛出了错误，但没有证据表明它与此次变更有关。',
  'Nothing ties the failure to the change, and nothing clears the change either.':
    '没有证据表明失败与此次变更有关，也没有证据能排除它。',
  'The report alone does not say why.': '仅凭报告无法得知原因。',
  '{quote} set the verdict to {quote2}.': '{quote}将结论设为{quote2}。',
  'The five most similar past failures all turned out to be {quote}, and nothing ties this one to the change.':
    '以往最相似的五次失败最终都判定为{quote}，而且没有证据表明这一次与此次变更有关。',

  'The handler of {quote} calls another service, in {quote2}.': '{quote}的处理函数在{quote2}中调用了另一个服务。',
  'The element is behind a switch, {quote}, that the environment may have turned off.':
    '该元素受开关{quote}控制，而环境可能关闭了这个开关。',
  'The test takes its credentials from {quote}, and the app refused them.': '测试从{quote}读取凭据，而应用拒绝了它们。',
  'The test could not use a folder on the runner ({quote}).': '测试无法使用运行器上的某个目录（{quote}）。',
  'The server could not use a folder ({quote}).': '服务器无法使用某个目录（{quote}）。',

  'Fix it on the base branch, then merge that in.': '请在基准分支上修复，再合并进来。',
  'Nothing here needs to change for it.': '这里无需为此做任何改动。',
  'Run the test on the base branch: if it passes there, the change caused it.':
    '在基准分支上运行该测试：如果通过，就是此次变更造成的。',
  'Fix or revert the hunk, then run the test again.': '修复或撤销这处改动，然后重新运行测试。',
  'Revert the hunk locally and run the test: a pass confirms it.': '在本地撤销这处改动并运行测试：如果通过，即可证实。',
  'If the change is intended, {update}.': '如果此次变更是有意的，请{update}。',
  'If not, restore the old behaviour.': '否则请恢复原来的行为。',
  'If the new data is intended, {update}.': '如果新数据是有意的，请{update}。',
  'If not, restore the record.': '否则请恢复该记录。',
  'Correct the test code.': '修正测试代码。',
  'If it is right, the app does not yet do what it asks.': '如果测试没有错，那就是应用还没有实现它要求的行为。',
  'Run the test with `--repeat-each 20` to find the race.': '用 `--repeat-each 20` 运行该测试，找出竞态。',
  'Check that the feature is turned on where the tests run, then re-run the job.':
    '确认测试环境已开启该功能，然后重新运行作业。',
  "Check the job's secrets and variables, then re-run it.": '检查作业的机密和变量，然后重新运行。',
  'Forks get no secrets.': '复刻仓库拿不到机密。',
  'Check that the service is up and that CI has its address, then re-run the job.':
    '确认服务正在运行，且 CI 配置了它的地址，然后重新运行作业。',
  'Fix the runner, then re-run the job.': '修复运行器，然后重新运行作业。',
  'Run the test on the base branch: the same failure there clears the change, and a pass points to it.':
    '在基准分支上运行该测试：出现同样的失败即可排除此次变更，通过则指向此次变更。',
  "Read the job's log just before this error, and run the suite locally.":
    '查看作业日志中紧挨着该错误之前的内容，并在本地运行测试套件。',
};

export const groups = {
  update: {
    'update the test': '更新测试',
    'update the test: replace {quote} with {quote2}': '更新测试：将{quote}替换为{quote2}',
  },
};
