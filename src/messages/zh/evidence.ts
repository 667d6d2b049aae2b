import type * as en from '../en/evidence.ts';
import { zh } from './spacing.ts';

const times = (count: number) => (count > 1 ? zh`${count}次` : '一次');

export const evidence: typeof en.evidence = {
  requestAnswered: (request, status, body) => zh`${request}返回了${status}${body ? `：${body}` : ''}。`,
  requestFailed: (request, failure) => zh`${request}失败：${failure}。`,
  requestUnanswered: (request) => zh`${request}直到测试放弃时仍未得到响应。`,
  sentBackToSignIn: (request, status) => zh`${request}返回了${status}，测试却被送回了登录页。`,
  perhapsOnEveryRun: (requestSentence) => zh`页面加载时（也许每次运行都如此），${requestSentence}`,
  pageThrew: (error) => zh`页面抛出了${error}。`,
  serverThrew: (error) => zh`服务器抛出了${error}。`,
  overlaySaid: (error, place) =>
    place ? zh`开发服务器报告了${place}中的错误${error}。` : zh`开发服务器报告了${error}。`,
  answeredWithError: (request, status, error) => zh`${request}返回了${status}，但带有错误${error}。`,
  socketSaid: (address, error) => zh`WebSocket ${address}传来了错误${error}。`,
  endedAtSignIn: (heading) => zh`测试停在了登录表单${heading}。`,
  endedAtErrorPage: (heading) => zh`测试停在了错误页面${heading}。`,
  alsoFailed: (assertion) => zh`另一个断言也失败了：${assertion}。`,
  alsoDiffered: (subject, received, expected) =>
    zh`另一个断言也失败了：${subject}得到${received}，而预期是${expected}。`,
  alertSaid: (text) => zh`页面上的提示显示${text}。`,
  consoleLogged: (text) => zh`控制台输出了${text}。`,
  testGotStatus: (status) => zh`测试收到了状态码${status}。`,
  testSaw: (text) => zh`测试看到了${text}。`,
  statusPassedOn: (status, service) => zh`应用转发了${status}，而另一个测试直接从${service}收到了同样的状态码。`,
  tookTheClick: (element) => zh`${element}截获了点击。`,
  locatorFound: (element) => zh`定位器找到了${element}。`,
  tagged: (tag) => zh`带有标签${tag}。`,
  tagOverruled: (tag) => zh`带有标签${tag}，但与此次变更的直接关联推翻了它。`,
  lastStep: (step) => zh`最后一步是${step}。`,
  screenshots: (count) => zh`报告中有${count}张失败时的截图。`,

  failsOnBase: '基线中有同样的失败。',
  flakesOnBase: '在基线中，该测试以同样的方式失败，随后通过。',
  differsOnBase: '该测试在基线中也失败，但方式不同，因此这个失败是新出现的。',
  passesOnBase: '该测试在基线中通过。',
  stableOnBase: '该测试在基准分支最近的每次运行中都一次通过。',

  passedSomeRepeats: (passed, ran) => zh`在同一个提交上重复运行${ran}次，通过${passed}次。`,
  failedAllRepeats: (ran) => zh`${ran}次重复运行全部失败。`,
  failedThenPassed: (failed) => zh`失败${times(failed)}后，在同一个提交上通过。`,
  lastRetrySkipped: (failed) => zh`失败${times(failed)}，最后一次重试被跳过，因此从未通过。`,
  failedAllAttempts: (failed) => (failed === 2 ? '两次尝试都失败。' : zh`${failed}次尝试全部失败。`),
  ranOnce: '只运行了一次，没有重试，无法得知失败是否会重现。',

  massFailure: (tests, testsInRun) => zh`本次运行的${testsInRun}个测试中，有${tests}个因这同一个原因失败。`,
  stillRunning: (test) => zh`超时发生时，${test}仍在运行。`,
  fileFailed: (file) => zh`文件${file}在其测试之外出错。`,
  filesHit: (count) => zh`该错误影响了${count}个测试文件。`,
  runReported: (error) => zh`本次运行报告了${error}。`,

  noServerOutput: '未发现 Web 服务器的错误。`blob` 报告包含它的输出，`server-log` 可从文件读取该输出。',
  unreadableAttachments: (names) =>
    zh`报告提到了${names.join(' 和 ')}，但无法读取。请将 \`test-results/\` 与报告一起上传，或使用 HTML 报告器。`,
  noTrace: (isRetryTraced) =>
    zh`${isRetryTraced ? '失败的那次尝试' : '该测试'}没有跟踪记录，因此无法得知它的请求和页面错误。请设置 \`use: { trace: 'retain-on-failure' }\`。`,
};
