import type * as en from '../en/experiments.ts';
import { zh } from './spacing.ts';

const SCOPES = { test: '', file: '（连同所在文件）', before: '（连同排在前面的文件）', suite: '（连同整个测试套件）' };
const OUTCOMES = { passed: '通过', same: '失败', absent: '没有该测试', unresolved: '无结论' };

export const experiments: typeof en.experiments = {
  runs: (count, runs) => zh`共运行${count}次。${runs.join('；')}。`,
  run: (version, scope, outcome) => zh`${version}${SCOPES[scope]}：${outcome}`,
  runOfOtherTest: (title, run) => zh`测试${title}，${run}`,
  head: '变更后',
  base: '变更前',
  baseWithNewTests: '变更前加上新测试',
  withoutHunk: (place) => zh`撤销${place}`,
  withoutHunks: (count) => zh`撤销${count}处改动`,
  outcome: (outcome) => OUTCOMES[outcome],
  failureCount: (failures, times) => zh`${times}次中${failures}次失败`,
  unresolvedBy: (obstacle) => zh`无结论（${obstacle}）`,

  received: (value) => zh`测试得到的是${value}`,
  skipped: '已跳过',
  skippedAfter: (error) => zh`因${error}而被跳过`,
  passingTestsFail: '原本通过的测试在那里也失败',
  notEveryTestRan: '有测试没有运行',
  noUsableReport: '没有可用的报告',
  commitNotFetched: '无法获取该提交',
  noWorkingDirectory: '该提交中没有这个工作目录',
  notDoneAfter: (minutes) => zh`${minutes}分钟后仍未完成`,
  setUpFailed: (output) => zh`准备步骤失败：${output}`,
  serverFailed: (output: string) => `服务器未能启动：${output}`,
  noReportWritten: (output) => zh`测试命令没有生成报告：${output}`,

  revertPasses: (otherHunks) =>
    otherHunks > 0 ? zh`撤销这处改动和另外${otherHunks}处后，测试通过。` : '撤销这处改动后，测试通过。',
  sameOnBase: '重新运行后，基准分支上也有同样的失败。',
  outageSharedWithBase: '重新运行后，基准分支也失败，但这不能排除此次变更：两次运行时该服务可能都不可用。',
  serverSharedWithBase: (host) =>
    zh`重新运行后，基准分支也失败，但这不能排除此次变更：两次运行都使用了${host}上的服务器，而它可能运行着此次变更的代码。请用 Playwright 的 \`webServer\` 启动它。`,
  failsOnlyWithChange: '有此次变更时失败，没有时不失败。',
  firstFailsAt: (commit) => zh`有此次变更时失败，没有时不失败，最早出现于${commit}。`,
  newTestFailsOnBase: '该测试是新增的，在旧版应用上也以同样的方式失败。',
  flakesOnBoth: '它在基准分支上也时有时无。',
  flakesOnlyOnHead: '有此次变更时它时有时无，没有时从未失败。',
  doesNotRepeat: '在同一个提交上重新运行后，它通过了。',
  passesOnSameServer: '对同一服务器再次运行，测试通过。',
  comesAndGoes: '在同一提交上时而通过、时而失败。这些运行无法说明变更前是否也如此。',
  worseOnHead: '它在基准分支上也偶尔失败，但加上这次变更后失败得频繁得多。',
  passesAlone: '它单独运行时通过，但没有排在之前的测试后面运行过；那些测试可能使应用崩溃或留下数据。',
  inFirstBadCommit: '测试从这个提交开始失败。撤销实验没能把范围缩小到某处改动。',

  onlyHeadSends: (request) => zh`与基准分支的第一处差异：只有变更后才发送${request}。`,
  statusDiffers: (request, head, base) => zh`与基准分支的第一处差异：${request}返回${head}，在基准分支上返回${base}。`,
  fieldDiffers: (side, request, field, head, base) =>
    zh`与基准分支的第一处差异：在${request}的${side === 'request' ? '请求' : '响应'}中，${field}${head ? zh`为${head}` : '不存在'}，在基准分支上${base ? zh`为${base}` : '不存在'}。`,
  fieldOnOneSide: (side, request, field, isOnHead) =>
    zh`与基准分支的第一处差异：${request}的${side === 'request' ? '请求' : '响应'}只在${isOnHead ? '有此次变更时' : '基准分支上'}含有${field}。`,

  failed: (reason) => zh`无法进行实验：${reason}。`,
  newTestsNotRepeated: (why) => `未能重复运行新增和修改的测试：${why}`,
  newTestsLeftOut: (count) => `新增和修改的测试中，有 ${count} 个未能重复运行。`,
  needPosixShell: '实验需要 POSIX 环境，例如在 Linux、macOS 或 WSL 上。',
  overBudget: (minutes) => zh`实验用完了${minutes}分钟的预算，因此有些原因的运行次数较少，或没有运行。`,
  remoteServer: (host) => zh`实验在这里只能重新运行测试：测试访问的是${host}，它对每个提交都一样。`,
  serverAlreadyRunning: (host) =>
    zh`实验在这里只能重新运行测试：${host}上运行着一个并非由实验启动的服务器。请停止它，让 Playwright 的 \`webServer\` 来启动应用。`,
  refusedForFork: (event) =>
    zh`没有进行实验：在${event}下，复刻仓库的代码会带着本仓库的机密运行。请在 \`pull_request\` 下使用 \`prove\`。`,
  needCheckout: '没有进行实验：`prove` 需要已检出代码并装好依赖。',

  llmCommandNotStarted: (reason) => zh`\`llm-command\` 未能启动：${reason}。`,
  llmCommandTooSlow: (seconds) => zh`\`llm-command\` 没有在${seconds}秒内完成。请调高 \`llm-timeout\`。`,
  llmCommandFailed: (code, said) =>
    zh`\`llm-command\` ${code === undefined ? '被终止' : zh`以退出码${code}结束`}${said ? `：${said}` : ''}。请在 shell 中试运行它。`,
};
