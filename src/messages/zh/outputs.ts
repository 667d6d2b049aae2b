import type { Phrasebook } from '../en/outputs.ts';
import { notes } from './notes.ts';
import * as upkeep from './upkeep.ts';

const SUBJECTS: Record<string, string> = { 'pull request': '此拉取请求', push: '此次推送' };
const the = (subject: string) => SUBJECTS[subject] ?? '此次变更';

const share = (part: number, whole: number): string => {
  if (part < whole) return `${whole} 个原因中有 ${part} 个`;
  return whole === 1 ? '失败' : `${whole} 个原因都`;
};

const headline: Phrasebook['headline'] = {
  needsFix: '需要修复',
  needsLook: '需要排查',
  noTestRan: '没有运行任何测试',
  onlyOnRetry: '重试后才通过',
  comesFrom: (part, whole, subject, isLinked) => `${share(part, whole)}${isLinked ? '' : '很可能'}来自${the(subject)}`,
  moreMay: (count) => `，另有 ${count} 个尚不能排除`,
  mayComeFrom: (part, whole, subject, isNew) =>
    `${share(part, whole)}${isNew ? '是新出现的，' : ''}可能来自${the(subject)}`,
  nothingToCompare: (causes) => `共 ${causes} 个原因，没有可供比较的变更`,
  untested: (subject) => `没有运行任何测试，${the(subject)}未经测试`,
  incompleteButCleared: (subject) => `运行不完整：已有的失败与${the(subject)}无关，但缺少部分结果`,
  incomplete: '运行不完整：没有失败，但缺少部分结果',
  notThis: (subject) => `与${the(subject)}无关`,
  baseFails: '基准分支上也有同样的失败',
  advice: {
    environment: '请检查环境后重新运行',
    infrastructure: '请检查 CI 运行器后重新运行',
    data: '请检查测试数据',
    flake: '失败的测试不稳定，请重新运行',
  },
  elsewhere: (causes) => (causes === 1 ? '原因在别处' : `${causes} 个原因都在别处`),
  runFailed: '运行失败',
  testsFailed: (tests) => `${tests} 个测试失败`,
  runHadErrors: '运行在测试之外出错',
  neededRetry: (tests) => `已通过，但有 ${tests} 个测试经过了重试`,
  retryNotAllowed: (tests) => `未通过：有 ${tests} 个测试经过了重试，而本次运行不允许不稳定的测试`,
  nothingToRun: '没有需要运行的测试',
  allClear: (tests) => `一切正常：${tests} 个测试通过`,
  couldNotTriage: '未能诊断本次运行',
  noTriage: '未能诊断：本次运行的结果未知',
};

const run: Phrasebook['run'] = {
  errors: (count) => `${count} 个测试之外的错误`,
  outcomes: { failed: '失败', flaky: '不稳定', passed: '通过', skipped: '跳过' },
  outcome: (count, outcome) => `${count} 个${outcome}`,
  shards: (found, total) => `分片 ${found}/${total}`,
  attempt: (attempt) => `第 ${attempt} 次运行`,
  links: {
    triage: '完整诊断',
    report: '测试报告',
    run: '运行记录',
    runAndReport: '运行记录与报告',
    cause: '此原因的完整信息',
    test: '在 Playwright 报告中查看该测试及其跟踪记录',
  },
  suite: (tag) => `测试套件 ${tag}`,
  moreCauses: (count) => `另外 ${count} 个原因`,
  flakyTests: (count) => `<b>${count} 个不稳定的测试</b>重试后通过，这可能掩盖真实的竞态问题`,
  detailsOf: (causes) => `${causes} 个原因的详情`,
  causesWith: (causes, tests) => `${causes} 个原因（涉及 ${tests} 个测试）`,
  leftOut: (parts) => `因篇幅所限已省略：${parts.join('，以及 ')}。`,
  documentHasAll: '完整内容见诊断文档（`triage-path` 输出或 `--format json`）。',
  jsonHasAll: '所有原因的完整内容见 `--format json`。',
};

const cause: Phrasebook['cause'] = {
  verdicts: {
    regression: '回归缺陷',
    drift: '测试过时',
    'test-bug': '测试有误',
    data: '测试数据问题',
    flake: '测试不稳定',
    environment: '环境问题',
    infrastructure: 'CI 运行器问题',
    unknown: '尚无定论',
  },
  alreadyFailing: '此前已失败',
  unrelated: '无关的失败',
  staleIfIntended: '测试过时（若变更是有意的）',
  probably: (verdict) => `${verdict}（疑似）`,
  grades: { confirmed: '已证实的原因', likely: '很可能的原因', possible: '可能的原因' },
  undecidedBut: {
    regression: '尚无定论，可能是回归缺陷',
    drift: '尚无定论，可能是测试过时',
    'test-bug': '尚无定论，可能是测试有误',
    data: '尚无定论，可能是测试数据问题',
  },
  perhaps: '可能是',
  wholeRun: '整次运行',
  ownership: (fromChange, subject) =>
    fromChange === false ? `与${the(subject)}无关。` : `${fromChange ? '' : '可能'}来自${the(subject)}。`,
  probablyFrom: (subject) => `很可能来自${the(subject)}。`,
  isNew: '上次推送后新出现。',
  failsOnBase: '基准分支上也有同样的失败。',
  passesOnBase: (tests) => `${tests === 1 ? '该' : '其中第一个'}测试在基准分支上能通过。`,
  mayBeRace: '测试不稳定，可能是应用中存在真实的竞态问题。',
  inCommit: (place, commit) => `${place}，提交 ${commit}`,
  lastChanged: (file, commit) => `${file} 最近一次修改于提交 ${commit}。`,
  forContext: (sentence) => `供参考：${sentence}`,
  passedOnRetry: '重试后通过',
  noMessage: '报告中没有错误信息。',
  details: (tests) => (tests === 0 ? '证据与错误' : `证据、错误与 ${tests} 个测试`),
  at: (place) => `位于 ${place}`,
  deciders: { experiment: '实验', person: '人工', model: '模型' },
  rule: (name) => `规则 ${name}`,
  decidedBy: (who, confidence) => `判定来自${who}${confidence ? `，置信度 ${confidence}` : ''}。`,
  see: (links) => `参见 ${links.join('、')}。`,
  wrong: '判断有误？',
  howToCorrect: (command, verdicts) => `有写权限者可评论 ${command}，然后重新运行作业。可用的结论：${verdicts}。`,
};

const leads: Phrasebook['leads'] = {
  first: '建议先查看',
  others: '其他可查看之处',
  one: '可查看之处',
  lookAt: '可查看',
  sides: { app: '应用一侧', test: '测试一侧' },
};

const fix: Phrasebook['fix'] = {
  intro: '如果此次变更是有意的，可用这个补丁更新测试。',
  verified: '已验证：应用补丁后运行了测试，全部通过。',
  unverified: '尚未经测试运行验证。',
  howToApply: '将它存为文件，在仓库根目录用 `git apply` 应用。',
  notShown: (field) => `此处无法完整显示，请从诊断文档（\`triage-path\` 输出或 \`--format json\`）的 ${field} 获取。`,
  offered: '在 GitHub 上应用',
  exists: '如果此次变更是有意的，可用 Faultline 给出的补丁更新测试。',
  lines: (count) => `补丁，共 ${count} 行`,
};

const offer: Phrasebook['offer'] = {
  title: (pull) => `更新 #${pull} 中过时的测试`,
  review: '提交这些建议即可采用。如果改动有误，请修复应用。',
  pullRequest: (pull) => `合并后即可将它加入 #${pull}。如果改动有误，请关闭此拉取请求并修复应用。它不会再次提出。`,
};

const model: Phrasebook['model'] = {
  verdict: (verdict) => `${verdict}（模型的判断）`,
  account: '模型的分析',
  next: '模型建议的下一步',
  alsoTry: '模型的其他建议',
  suggests: '模型建议',
  summary: '模型的概述',
  needsReview: '模型的回答置信度较低，请人工复核。',
  fellBack: '模型没有给出可用的回答，此处是规则的结论。',
  cutShort: '模型已达到轮数上限。',
  proposal: (file, verified) =>
    `模型对 ${file} 的修改建议，${verified ? '已验证：应用其完整补丁后，测试通过' : '未经验证'}。`,
  usage: (name, calls, input, output, cached) =>
    `模型 ${name}：调用 ${calls} 次` +
    `${input + output > 0 ? `，输入 ${input} 个词元，输出 ${output} 个词元` : ''}` +
    `${cached > 0 ? `，${cached} 个原因的回答来自缓存` : ''}。`,
};

const history: Phrasebook['history'] = {
  base: '基准分支',
  failingSince: (commit, day, runs, atLeast) =>
    `在该分支上，它${atLeast ? '至少' : ''}从 ${commit ? `${commit}（${day}）` : `${day} `}起已连续失败 ${runs} 次。`,
  flakeRecord: (isOneOfSeveral, flaky, runs, rate) =>
    `${isOneOfSeveral ? '其中第一个测试' : '该测试'}在基准分支最近 ${runs} 次运行中` +
    (flaky === 0 ? '没有出现不稳定。' : `有 ${flaky} 次不稳定（${rate}）。`),
  flakeRate: (rate, runs) => `${runs} 次运行中 ${rate} 不稳定`,
  alike: (similarity) => `相似度 ${similarity}`,
  labelledBy: { tag: '依据作者的标签', rerun: '重新运行后通过', experiment: '由实验判定', person: '由人工判定' },
  fixedLater: '已由后续提交修复',
  notResolved: '未解决',
  sinceLastPush: (added, fixed) =>
    `自上次推送以来${[added && `新增 ${added} 个`, fixed && `已修复 ${fixed} 个`].filter(Boolean).join('、')}原因`,
  fixed: '自上次推送以来已修复',
};

export const CHINESE: Phrasebook = {
  headline,
  run,
  cause,
  leads,
  fix,
  offer,
  model,
  history,
  titles: {
    next: '下一步',
    experiments: '实验',
    missing: '缺少的证据',
    summary: '简而言之',
    evidence: '证据',
    error: '错误',
    otherSuspects: '其他可疑改动',
    alsoTry: '还可以尝试',
    similar: '以往类似的失败',
  },
  labels: {
    gap: '缺失',
    note: '说明',
    fixed: '已修复',
    seen: '现象',
    suspect: '可疑改动',
    lead: '可查看',
    tried: '实验',
    context: '参考',
    error: '错误',
    missing: '缺少',
    tests: '测试',
    similar: '类似',
    next: '下一步',
    patch: '补丁',
    model: '模型',
  },
  alreadySaid: { race: /真实的竞态/, baseBranch: /基准分支/, noTestsRan: notes.noTestsRan },
  ...upkeep,
  colon: '：',
  comma: '，',
  semicolon: '；',
  stop: '。',
  explained: (lead, text) => `${lead}：${text}`,
  tests: (count) => `${count} 个测试`,
  andMore: (count) => `另有 ${count} 个`,
  andMoreSentence: (count) => `另有 ${count} 项。`,
};
