import type * as en from '../en/quarantine.ts';
import { zh } from './spacing.ts';

export const quarantine: typeof en.quarantine = {
  matchesNothing: (test, file) =>
    zh`${test}的隔离条目与本次运行的任何测试都不匹配。请在${file}中检查其标题、文件和项目，或将其删除。`,
  forkUnchecked: '无法确认此派生仓库没有改动隔离条目，因此所有隔离条目均不生效。',
};
