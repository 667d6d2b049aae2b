import type * as en from '../en/llm.ts';
import { zh } from './spacing.ts';

export const llm: typeof en.llm = {
  chosen: '由模型选出。',
  noDiagnosis: (causes) => zh`有${causes}个原因没有模型的诊断。`,
  capReached: (calls) => `已达到 ${calls} 次的上限。请调高 \`llm-max-calls\`。`,
  notAsked: (reason) => `无法询问模型：${reason}。`,
  failedWhileAsking: (reason) => `Faultline 在询问模型时出错：${reason}。`,
  commandUntrusted: (event) =>
    `没有询问模型：在 ${event} 下，\`llm-command\` 会带着本仓库的机密处理来自复刻仓库的文本。请使用 \`llm-base-url\`。`,
  keyIsEmpty: '没有向模型发送任何内容：其服务器需要 API 密钥，而密钥为空。',
  secretsAreWithheld: 'Dependabot 的运行只能获得 Dependabot 机密，复刻仓库的运行则得不到任何机密。',
  settingMissing: (name) => zh`没有设置输入${name}，因此无法询问模型。`,

  replyClears: '模型的回答认为原因在此次变更之外，与证据相悖，因此未被采用。',
  replyCutOff: '模型的回答达到长度上限，被截断了。',
  replyUngrounded: '模型的回答只是为此次变更开脱，或提到了未提供给它的文件、行、提交或链接。',
  replyWithoutJson: '模型的回答中没有 JSON 对象。',
  replyInvalid: (fields) => zh`模型的回答中缺少有效的${fields.join('、')}。`,
  raiseMaxTokens: '请调高 `llm-max-tokens`。',
  useLargerModel: '更大的模型也许效果更好。',

  notAnApi: '模型服务器的响应不符合 OpenAI 兼容的 API。',
  checkApiAddress: '请确认 `llm-base-url` 是 API 的地址，而不是网页的地址。',
  tooSlow: (seconds) => zh`模型没有在${seconds}秒内完成。`,
  raiseTimeout: '请调高 `llm-timeout`，或换用更快的模型。',
  serverSilent: (seconds) => zh`模型服务器没有在${seconds}秒内响应。`,
  checkFirewall: '请检查 `llm-base-url`，并确认没有被防火墙拦截。',
  connectionFailed: (reason) => `连接模型服务器失败：${reason}。`,
  checkServerRuns: '请检查 `llm-base-url`，并确认服务器正在运行。',
  checkProxy: '请检查 `HTTPS_PROXY` 或 `HTTP_PROXY` 中的代理，或将该主机列入 `NO_PROXY`。',
  serverAnswered: (answer) => zh`模型服务器返回了${answer}。`,
  accessRefused: (status) => `模型服务器拒绝了访问（${status}）。`,
  checkKey: '请检查 API 密钥，并确认它有权使用该模型。',
  setKey: '请设置 API 密钥。',
  followRedirect: '请将 `llm-base-url` 设为它重定向到的地址。',
  checkAddressAndModel: '请检查 `llm-base-url` 和 `llm-model`。',
  checkModelAndBody: '请检查 `llm-model` 和 `llm-extra-body`。',
  lowerPromptSize: '请调低 `llm-prompt-size`。',
  checkQuota: '请检查账户的配额和速率限制。',
  seeServerLog: '请查看服务器日志。',
};
