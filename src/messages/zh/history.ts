import type * as en from '../en/history.ts';
import { zh } from './spacing.ts';

const noHistory = (branch: string, hasExpired: boolean): string =>
  hasExpired ? zh`${branch}的历史记录已过期` : zh`${branch}还没有历史记录`;

export const history: typeof en.history = {
  noRunNearBase:
    '此次变更的基准提交及其之前不久的提交都没有运行记录，因此无法依据历史排除任何失败。请更新此分支，并让基准分支运行一次。',
  judgedByEarlierRun: (base, earlier) =>
    `基准提交 \`${base}\` 还没有结果记录，因此依据更早的 \`${earlier}\` 判断哪些失败此前已存在。`,
  reportStandsIn: (branch, hasExpired) => `${noHistory(branch, hasExpired)}，因此改用它最近一次运行的报告。`,
  baseUnknown: (branch, hasExpired) =>
    `${noHistory(branch, hasExpired)}，因此无法得知那里已有哪些失败。请让此工作流在向它 \`push\` 时也运行。`,
  noBaseRun: '历史中还没有基准分支的运行记录。请使用 `--history` 且不带 `--base` 记录一次。',
  recordedAsBase: (branch, usual) =>
    zh`未指定 \`--base\`，因此${branch}的这次运行被记录为基准分支的运行。如果基准分支是${usual}，请在其他分支上传入 \`--base\`。`,
  uncommittedEdits: '工作区有未提交的修改，因此本次运行的记录不属于任何提交，也不能用来排除失败。',
  folderUnreadable: (folder, code) => zh`--history ${folder}无法读取（${code}）。请指定一个可读的文件夹。`,

  recordOfRun: (run) => zh`运行${run}的历史记录`,
  recordInFile: (path) => zh`历史记录${path}`,
  recordDamaged: (record) => zh`${record}已损坏，因此没有使用。`,
  recordNewer: (record, version, known) =>
    zh`${record}的版本是${version}，而当前发行版读取的是版本${known}，因此没有使用。`,
  upgrade: '请升级 Faultline。',
  deleteRecord: '请删除它。',
  recordWillBeSkipped: '之后的运行将不再使用它。',

  corrected: (author, verdict) => zh`${author}将结论设为 \`${verdict}\`。`,
  correctionNamesNoVerdict: (command, verdicts) =>
    zh`更正${command}没有给出有效的结论。可用的值：${verdicts.join('、')}。`,
  neighboursAgree: (verdict) =>
    `以往最相似的五次失败最终都判定为 \`${verdict}\`，而且没有证据表明这一次与此次变更有关。`,
};
