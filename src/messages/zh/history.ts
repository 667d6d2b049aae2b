import type * as en from '../en/history.ts';

export const history: typeof en.history = {
  noRunNearBase:
    '此次变更的基准提交及其之前不久的提交都没有运行记录，因此无法依据历史排除任何失败。请更新此分支，并让基准分支运行一次。',
  judgedByEarlierRun: (base, earlier) =>
    `基准提交 \`${base}\` 还没有结果记录，因此依据更早的 \`${earlier}\` 判断哪些失败此前已存在。`,
};
