import type * as en from '../en/github.ts';
import { MOST_NAMES } from '../en/github.ts';
import { zh } from './spacing.ts';

const listed = (names: readonly string[], and: string): string =>
  names.slice(0, MOST_NAMES).join('、') +
  (names.length > MOST_NAMES ? ` ${and}另外 ${names.length - MOST_NAMES} 个` : '');

export const github: typeof en.github = {
  issueNotWritten: '无法写入关于测试套件健康状况的议题',
  mergedPullNotTold: '无法通知此次推送所合并的拉取请求',
  refused: (setback, cause) => `${setback}：${cause}。`,

  checkNotWritten: '无法写入检查结果',
  commentNotWritten: '无法写入评论',
  artifactsNotListed: '无法列出本次运行的构件',
  artifactNotDownloaded: (name) => zh`无法下载构件${name}`,
  rerunJobsUnknown: '无法得知本次尝试重新运行了哪些作业',
  pullRequestNotFound: '找不到拉取请求',
  filesNotListed: '无法列出拉取请求的文件',
  pushStartUnknown: '无法得知此次推送的起点',
  changeNotRead: '无法读取此次变更，因此没有列出可疑改动',
  commitsNotRead: '无法读取提交，因此可疑改动所属的提交可能有误',
  sourcesNotRead: '无法从 GitHub 读取源文件，因此可能遗漏可疑改动',
  sourcesFromCheckout: '无法从 GitHub 读取源文件，因此改用了已检出的文件，行号可能有偏差',
  historyNotRead: '无法读取历史记录',
  baseCommitsNotRead: '无法读取基准分支的提交，因此无法依据历史排除任何失败',
  correctionsNotRead: '无法读取人工更正',

  rateLimited: 'GitHub 的速率限额已用完',
  runAfterReset: '请在限额重置后重新运行此作业。',
  tokenRejected: 'GitHub 不接受该令牌',
  checkToken: '请检查 `github-token` 输入。',
  tokenLacks: (permission) => `令牌缺少 \`${permission}\` 权限`,
  addPermission: '请把它加入作业的 `permissions`。',
  forkTokenLacks: (permission) => `复刻仓库的令牌缺少 \`${permission}\` 权限`,
  useWorkflowRun: '请改在 `workflow_run` 工作流中运行 Faultline。',
  requestFailed: (error) => zh`对 GitHub 的请求失败，错误为${error}`,
  answered: (status, answer) => zh`GitHub 返回了${status}，${answer}`,
  runAgain: '请重新运行此作业。',
  checkAccess: '请确认它存在，且令牌有权访问。',
  ownBug: 'Faultline 存在缺陷',
  reportWithStack: '请附上日志中的堆栈报告此问题。',

  stoppedOnBug: 'Faultline 因自身的缺陷而停止。',
  reportWithLog: '请附上该步骤的日志报告此问题。',
  configUnreadable: (path, code) => zh`输入 \`config\` 为${path}，但无法读取（${code}）。`,
  checkOutConfig: '请给出工作区中某个文件的路径，并在此步骤之前检出它。',
  noArtifacts: '本次运行没有构件，因此没有测试报告。',
  noReportInArtifacts: (names) => `在本次运行的构件中没有找到测试报告：${listed(names, '以及')}。`,
  uploadFirst:
    '请在此步骤之前将 `playwright-report/` 上传为构件（测试失败时也要上传），或将 `report-path` 设为报告所在的位置。',
  nameTheArtifact: '如果报告在其中某个构件里，请在 `artifact` 中指定它。',
  noArtifactMatches: (pattern, names) =>
    zh`输入 \`artifact\` 为${pattern}，与本次运行的构件都不匹配：${listed(names, '以及')}。`,
  correctArtifactName: '请更正名称，并确认上传发生在此步骤之前。',
  artifactExpired: (name) => zh`构件${name}已过期。`,
  runTestsAgain: '请重新运行测试。',
  artifactOutdated: (name) => zh`构件${name}来自更早的一次尝试，且没有更新的报告取代它。`,
  seeJobLog: '原因见作业日志。',
  runAgainOrGrant: '请重新运行测试；如果测试作业并未重新运行，请授予 `actions: read` 以便确认。',
  noArtifactsOnEnterprise: '在 GitHub Enterprise Server 上，运行期间无法读取它的构件。',
  setReportPath: '请将 `report-path` 设为报告所在的位置。',

  artifactsNotSearched: (names) =>
    `没有在这些构件中查找报告：${listed(names, '及')}。可设置 \`artifact\` 来指定读取哪些构件。`,
  noPullRequest: '触发本次诊断的运行不属于任何拉取请求，因此没有可比较的变更，也没有评论。',
  someCommitsListed: (count, total) =>
    zh`此次变更有${total}个提交，GitHub 只列出了${count}个，因此可疑改动所属的提交可能有误。`,
  tooManyCommits: '此次变更的提交太多，无法全部读取，因此次要的可疑改动所属的提交可能有误。',
  someFilesListed: (count) =>
    zh`GitHub 只列出前${count}个变更的文件，之后的文件中的原因会被遗漏。` +
    '在克隆的仓库上运行 `faultline analyze` 可以看到全部文件。',
  missingFromArchive: (count) =>
    zh`有${count}个源文件无法从 GitHub 的仓库归档中读取，因此可能遗漏可疑改动。请在此步骤之前检出被测试的提交。`,

  movedOn: '本次运行之后拉取请求已有更新，因此没有改动它的评论。',
  otherJobHasFindings: '另一个作业在此提交上发现了问题，本结果不会将其清除。',
  resultOfJob: (job) => zh`以上是作业${job}的结果。`,
  jobReportsToo: (job) => zh`作业${job}也有报告。`,
  furtherJobs: (count) => zh`另有${count}个作业发现了问题，详见各自的摘要。`,
};
