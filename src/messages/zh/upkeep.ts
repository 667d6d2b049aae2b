import type * as en from '../en/upkeep.ts';

export const quarantine: typeof en.quarantine = {
  name: '已隔离',
  count: (tests) => `${tests} 个已隔离`,
  total: (tests) => `${tests} 个失败已隔离`,
  notBlocked: (tests) => `不阻止合并：${tests} 个失败均已隔离`,
  holds: (test, until, reason) => `${test} 已隔离至 ${until}（${reason}）。`,
  blocks: {
    expired: (test, until) => `${test} 的隔离已于 ${until} 到期。`,
    'from-change': (test) => `${test} 的隔离不适用于此次变更引起的失败。`,
    'new-failure': (test) => `${test} 以新的方式失败，隔离不适用。`,
    'skips-others': (test) => `${test} 导致其他测试未能运行，隔离不适用。`,
  },
  added: (_, entries) => `此次变更隔离了 ${entries} 个测试：`,
  addedByFork: (entries) => `此拉取请求将隔离 ${entries} 个测试。它来自派生仓库，合并后才会生效：`,
  entry: (test, until, reason) => `${test}，至 ${until}：${reason}`,
  offer: (file) => `它在基准分支上反复不稳定。如需在修复期间不阻止合并，请在 ${file} 中添加：`,
};

export const owners: typeof en.owners = { title: '负责人', label: '负责人' };

export const repeated: typeof en.repeated = {
  headline: (tests) => `已通过，但有 ${tests} 个新增或修改的测试在重复运行时失败`,
  steady: (tests) => `${tests} 个新增或修改的测试通过了每一次重复运行。`,
  flaky: (test, failed, runs) =>
    `${test} 从一开始就不稳定，或留下了影响下次运行的数据。它在套件中通过，但重复 ${runs} 次时失败了 ${failed} 次。`,
  failsAlone: (test, runs) => `${test} 在套件中通过，但重复的 ${runs} 次全部失败。它可能依赖先运行的其他测试。`,
};

export const baseBreak: typeof en.baseBreak = {
  brokenBy: (pull) => `它由拉取请求 ${pull} 引入。`,
  firstFailsAfter: (pull) => `它在拉取请求 ${pull} 合并后首次失败。`,
  told: (branch) => `此拉取请求破坏了 ${branch}`,
};

export const health: typeof en.health = {
  issueTitle: '不稳定、持续失败和已隔离的测试',
  heading: (branch) => `${branch} 上测试套件的健康状况`,
  basis: (runs, steady) => `基于 ${runs} 次运行。趋势从旧到新。不稳定的测试会在列表中保留 ${steady} 次运行。`,
  allWell: '没有不稳定、持续失败或已隔离的测试。',
  flakiest: '最不稳定',
  failing: '失败最久',
  quarantined: '已隔离',
  columns: {
    test: '测试',
    flaked: '不稳定',
    failed: '失败',
    trend: '趋势',
    owner: '负责人',
    cause: '原因',
    firstBad: '首个出错的提交',
    retries: '重试耗时',
    until: '截至',
    reason: '理由',
    next: '下一步',
  },
  share: (bad, runs) => `${runs} 次中 ${bad} 次`,
  minutes: (minutes) => `${minutes} 分钟`,
  states: {
    expired: '**已到期**，请删除或续期',
    ending: '**即将到期**，请修复测试或续期',
    steady: '**可以解除**，测试已保持稳定',
    holds: '请修复测试',
  },
};
