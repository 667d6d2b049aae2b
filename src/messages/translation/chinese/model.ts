// Why a model gave no diagnosis: triage/model and adapters/llm.
export const sentences = {
  "No model's diagnosis for {n} cause(s).": '有{n}个原因没有模型的诊断。',
  'The cap of {n} was reached.': '已达到{n}次的上限。',
  'Raise {quote}.': '请调高{quote}。',
  'Lower {quote}.': '请调低{quote}。',
  'Check {quotes}.': '请检查{quotes}。',
  'Use {quote}.': '请使用{quote}。',
  "The model's reply put the cause outside the change, against the evidence, so it was set aside.":
    '模型的回答认为原因在此次变更之外，与证据相悖，因此未被采用。',
  "The model's reply was cut off at its length limit.": '模型的回答达到长度上限，被截断了。',
  "The model's reply only clears the change, or names files, lines, commits or links that were not shown.":
    '模型的回答只是为此次变更开脱，或提到了未提供给它的文件、行、提交或链接。',
  "The model's reply holds no JSON object.": '模型的回答中没有 JSON 对象。',
  "The model's reply has no valid {words}.": '模型的回答中缺少有效的{words}。',
  'A larger model may do better.': '更大的模型也许效果更好。',
  'Faultline failed while asking it: {quote}.': 'Faultline 在询问模型时出错：{quote}。',
  "The model's server did not answer as an OpenAI-compatible API does.": '模型服务器的响应不符合 OpenAI 兼容的 API。',
  'Check that `llm-base-url` is the address of the API, not of a web page.':
    '请确认 `llm-base-url` 是 API 的地址，而不是网页的地址。',
  'The model did not finish within {n} s.': '模型没有在{n}秒内完成。',
  'Raise `llm-timeout`, or use a faster model.': '请调高 `llm-timeout`，或换用更快的模型。',
  "The connection to the model's server failed: {quote}.": '连接模型服务器失败：{quote}。',
  'Check `llm-base-url`, and that the server is running.': '请检查 `llm-base-url`，并确认服务器正在运行。',
  "The model's server answered {quote}.": '模型服务器返回了{quote}。',
  "The model's server refused access ({n}).": '模型服务器拒绝了访问（{n}）。',
  'Check the API key, and that it may use this model.': '请检查 API 密钥，并确认它有权使用该模型。',
  'Nothing was sent to the model: its server needs an API key, and the key is empty.':
    '没有向模型发送任何内容：其服务器需要 API 密钥，而密钥为空。',
  "Dependabot's runs get only Dependabot secrets, and a fork's runs get none.":
    'Dependabot 的运行只能获得 Dependabot 机密，复刻仓库的运行则得不到任何机密。',
  'Check the proxy in `HTTPS_PROXY` or `HTTP_PROXY`, or list the host in `NO_PROXY`.':
    '请检查 `HTTPS_PROXY` 或 `HTTP_PROXY` 中的代理，或将该主机列入 `NO_PROXY`。',
  'Set the API key.': '请设置 API 密钥。',
  'Set `llm-base-url` to the address that it redirects to.': '请将 `llm-base-url` 设为它重定向到的地址。',
  "Check the account's quota and rate limit.": '请检查账户的配额和速率限制。',
  "See the server's log.": '请查看服务器日志。',
  '`llm-command` {exit}.': '`llm-command` {exit}。',
  '`llm-command` {exit}: {quote}.': '`llm-command` {exit}：{quote}。',
  '`llm-command` did not finish within {n} s.': '`llm-command` 没有在{n}秒内完成。',
  'Try it in a shell.': '请在 shell 中试运行它。',
  "No model was asked: under {quote}, `llm-command` would act on a fork's text with this repository's secrets.":
    '没有询问模型：在{quote}下，`llm-command` 会带着本仓库的机密处理来自复刻仓库的文本。',
};

export const groups = {
  exit: { 'was killed': '被终止', 'exited with {n}': '以退出码{n}结束', 'did not start': '未能启动' },
};
