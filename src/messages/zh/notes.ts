import type * as en from '../en/notes.ts';
import { zh } from './spacing.ts';

export const notes: typeof en.notes = {
  noRepository: '没有可读取的仓库，因此无法把失败关联到提交。',
  noBase: '没有可供比较的基准，因此无法把失败关联到提交。',
  filesUnread: (count) => zh`仓库很大：有${count}个与此次变更关系较远的源文件没有读取。`,
  diffsUnread: (count) => zh`有${count}个源文件的差异过大，无法读取。`,
  failuresNotCompared: (count) => zh`最少见的${count}类失败没有与此次变更对照。`,
  noTestsRan: '没有运行任何测试。',
};
