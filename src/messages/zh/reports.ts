import type * as en from '../en/reports.ts';
import { zh } from './spacing.ts';

const CONTENTS = { json: 'JSON', html: 'HTML', xml: 'XML', binary: '二进制数据', text: '文本' };

const where = (label: string | undefined, inPart: boolean) => label ?? (inPart ? '矩阵中的部分作业' : '');
const listed = (numbers: readonly number[]) =>
  numbers.length === 1 ? `${numbers[0]}` : `${numbers.slice(0, -1).join('、')} 和 ${numbers.at(-1)}`;

export const reports: typeof en.reports = {
  interrupted: '运行被中断。',
  stoppedEarly: (tests) => zh`运行提前停止：有${tests}个测试没有完成或没有开始。`,
  projectFailed: (project, tests, isInferred) =>
    zh`项目${project}失败，${isInferred ? '很可能' : ''}依赖它的${tests}个测试没有运行。`,
  shardsMissing: (numbers, total, ...place) => zh`${where(...place)}共${total}个分片，缺少第${listed(numbers)}个。`,
  manyShardsMissing: (count, total, ...place) => zh`${where(...place)}共${total}个分片，缺少其中${count}个。`,
  unexplainedFailure: (name) => `"${name}" 表明运行失败，却没有列出任何失败。原因见作业日志。`,
  failuresLost: (name, stated, listed) => `"${name}" 统计了 ${stated} 个失败的测试，却列出了 ${listed} 个。`,
  testsLost: (name, stated, listed) => `"${name}" 统计了 ${stated} 个测试，却只列出了 ${listed} 个。`,
  eventsUnreadable: (name, count) => `"${name}" 中有 ${count} 个事件无法读取。`,

  textBefore: (name) => `"${name}" 在报告之前有其他文本，已跳过。`,
  textAfter: (name) => `"${name}" 在报告之后有其他文本，已跳过。`,
  declaresEntities: (name) => `"${name}" 声明了 XML 实体，这些实体不会展开。`,
  invalidUtf8: (name) => `"${name}" 含有不是有效 UTF-8 的字节，已显示为 \ufffd。`,
  readAsWindows1252: (name) => `"${name}" 不是 UTF-8，已按 Windows-1252 读取；如果文字显示有误，请另存为 UTF-8。`,

  noneGiven: '没有给出报告。',
  passAReport: '请传入报告文件、文件夹、zip 或匹配模式。',
  moreUnusable: (count) => zh`另有${count}个文件也无法使用。`,
  doesNotExist: (name) => `"${name}" 不存在。`,
  checkPath: '请检查路径，并确认测试已运行并生成了报告。',
  nothingMatches: (pattern) => `没有与 "${pattern}" 匹配的文件。`,
  checkPattern: '请检查匹配模式，并确认测试已运行并生成了报告。',
  cannotBeRead: (name, code) => `"${name}" 无法读取（${code}）。`,
  checkPermissions: '请检查它的权限和磁盘。',
  notAFile: (name) => `"${name}" 是管道或设备。`,
  saveToFile: '请把报告存为文件，再传入该文件。',
  holdsNoReport: (name) => `"${name}" 中没有测试报告。`,
  notAReport: (name, content) => zh`${`"${name}"`}的内容是${CONTENTS[content]}，但不是测试报告。`,
  passKnownFormat: '请传入 Playwright 的 html、json、blob 或 junit 报告，或者 Vitest、Jest 的 json 报告。',
  empty: (name) => `"${name}" 是空的。`,
  cutOff: (name) => `"${name}" 不完整：报告在中途就结束了。`,
  writeAgain: '请重新运行测试，并确认作业没有被中止、磁盘没有写满。',
  damaged: (name, damage) => `"${name}" 已损坏：${damage}。`,
  passUnedited: '请让报告器直接写入文件，并原样传入该文件。',
  damagedZip: (name, damage) => `"${name}" 是不完整或已损坏的 zip：${damage}。`,
  transferAgain: '请重新下载或上传。',
  newerDigest: (name, version, known) =>
    `"${name}" 是版本 ${version} 的摘要，而当前的 Faultline 最高只能读取版本 ${known}。`,
  updateForDigest: '请更新此作业中的 Faultline，或用同一发行版生成摘要。',
  newerBlob: (name, version, known) =>
    `"${name}" 是版本 ${version} 的 blob 报告，而当前的 Faultline 最高只能读取版本 ${known}。`,
  updateForBlob: '请更新 Faultline，或用 "npx playwright merge-reports --reporter html" 转换它。',

  invalidJson: (parserError) => `它不是有效的 JSON（${parserError}）`,
  severalReports: '它含有不止一份报告',
  unclosedElement: (element) => `有一个 <${element}> 元素没有闭合`,
  unknownPlaywrightStatus: '有一个测试的状态不是 Playwright 会写出的',
  unknownVitestStatus: '有一个测试的状态不是 Vitest 或 Jest 会写出的',
  embeddedSummaryMissing: '内嵌的数据中没有 report.json',
  embeddedResultsMissing: '内嵌的数据缺少某个测试文件的结果',
  embeddedJsonInvalid: '内嵌的数据不是有效的 JSON',
  embeddedZipInvalid: '内嵌的 zip 无法解压',
  embedsTooMany: (limit) => zh`内嵌的文件超过了${limit}个的上限`,
  digestVersionInvalid: '摘要的版本不是数字',
  digestEmpty: '摘要没有列出任何报告',
  digestOutcomeUnknown: '有一个测试的结果不是 Faultline 会写出的',
  digestEvidenceMissing: '有一次尝试引用了摘要中没有的证据',
  zipDirectoryMissing: '缺少目录',
  zipUnsupported: '它已加密，或使用了 deflate 以外的压缩方式',
  zipSizeWrong: '解压后超过了它声明的大小',
  zipChecksumWrong: '校验和不正确',

  tooLarge: (name, size, limit) => `"${name}" 有 ${size}，超过了单份报告 ${limit} 的上限。`,
  splitOrAttachByPath: '请把运行拆成多个分片，或按路径附加大块数据，不要内嵌。',
  exceedsHeap: (name, heap) => `Node 的堆内存共 ${heap}，剩余的部分容纳不下 "${name}"。`,
  enlargeHeap: '请在 `NODE_OPTIONS` 中调高 `--max-old-space-size`，或让测试减少输出，并按路径附加大块数据。',
  unpacksTooFar: (name, limit) => `"${name}" 解压后超过了 ${limit} 的上限。`,
  checkOrSplit: '请确认它是测试报告；如果是，请把运行拆成多个分片。',
  nestedTooDeep: (name, limit) => `"${name}" 的嵌套超过了 ${limit} 层的上限。`,
  lookForRecursion: '请确认它由测试运行器生成，并查找调用自身的 describe 块或步骤。',
  zipsTooDeep: (name, limit) => `"${name}" 的 zip 嵌套超过了 ${limit} 层的上限。`,
  unpackFirst: '请先解压外层的 zip。',
  zipTooFull: (name, entries, limit) => `"${name}" 有 ${entries} 个条目，超过了 ${limit} 个的上限。`,
  uploadLess: '请只上传报告及其附件。',
  foldersTooDeep: (name, limit) => `"${name}" 中的文件夹嵌套超过了 ${limit} 层的上限。`,
  folderTooFull: (name, limit) => `"${name}" 中的条目超过了 ${limit} 个的上限。`,
  passReportsFolder: '请传入存放报告的文件夹。',
};
