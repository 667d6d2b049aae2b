import type * as en from '../en/server-output.ts';
import { zh } from './spacing.ts';

export const serverOutput: typeof en.serverOutput = {
  logged: (error) => zh`服务器记录了${error}。`,
  crashed: (error) => zh`服务器因${error}而崩溃。`,
  buildFailed: (error) => zh`构建失败，错误为${error}。`,
  perhapsUnrelated: (error) => zh`服务器记录了${error}，但没有证据表明它由该测试引起。`,
  crashTitle: (error) => zh`服务器因${error}而崩溃`,
  buildTitle: (error) => zh`构建因${error}而失败`,

  noReport: (log, isBuild) => zh`没有测试报告，而${log}${isBuild ? '显示构建失败' : '以错误结束'}。`,
  stepFailed: (step) => zh`此前步骤${step}已失败。`,
  passItsOutput: '如果该步骤是构建，请将其输出保存到文件并设置 `server-log`，以便分诊。',
  unreadable: (log, code) => zh`无法读取服务器日志${log}（${code}）。请检查其路径。`,
  jobLogUnread: '未能读取失败作业的日志（其中有服务器的输出）',
};
