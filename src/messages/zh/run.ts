import type * as en from '../en/run.ts';
import { zh } from './spacing.ts';

export const run: typeof en.run = {
  failedUnreported: (code) => `测试命令以退出码 ${code} 结束，且没有写出测试报告。`,
  exitUnexplained: (code) => `测试命令以退出码 ${code} 结束，测试结果无法解释这一点。`,
  restSkipped: '测试命令在 Playwright 之后还有其他步骤，这些步骤可能因失败而没有运行。',
  passedUnreported: '测试命令成功结束，但没有写出测试报告。',
  nameTheReport: '如果它在容器中运行 Playwright，或使用其他测试运行器，请在 `report-path` 中或 `--` 之前指明其报告。',
  experimentsFollow: (minutes) =>
    `以上结论仅来自静态分析。Faultline 正在重新运行失败的测试，最多 ${minutes} 分钟，随后会更新本评论。`,

  chosenCommand: (command) => zh`实验将运行${command}。如需更改，请设置 \`test-command\`。`,
  chosenBuild: (command, output) =>
    zh`${output}需要构建，因此每次运行前先执行${command}。如需更改，请设置 \`setup-command\`。`,
  commandUnknown: '未运行实验：无法确定运行 Playwright 的命令。请设置 `test-command`。',
  buildUnknown: (output) =>
    zh`未运行实验：${output}依赖此前步骤的构建，但没有 \`build\` 脚本可以生成它。请设置 \`setup-command\`。`,
};
