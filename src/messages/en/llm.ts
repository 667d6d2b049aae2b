// Why a language model gave no diagnosis, and what to do about it.
import { plural } from '../../text/text.ts';

export const llm = {
  chosen: 'A model chose it.',
  noDiagnosis: (causes: number) => `No model's diagnosis for ${plural(causes, 'cause')}.`,
  capReached: (calls: number) => `The cap of ${calls} was reached. Raise \`llm-max-calls\`.`,
  notAsked: (reason: string) => `The model could not be asked: ${reason}.`,
  failedWhileAsking: (reason: string) => `Faultline failed while asking it: ${reason}.`,
  commandUntrusted: (event: string) =>
    `No model was asked: under ${event}, \`llm-command\` would act on a fork's text with this repository's secrets. Use \`llm-base-url\`.`,
  keyIsEmpty: 'Nothing was sent to the model: its server needs an API key, and the key is empty.',
  secretsAreWithheld: "Dependabot's runs get only Dependabot secrets, and a fork's runs get none.",
  input: (name: string) => `The input ${name}`,
  settingMissing: (name: string) => `${name} is not set, so no model can be asked.`,
  setServer: "Set it to the address of the model's server.",
  setModel: 'Set it to the name of a model on that server.',

  replyClears: "The model's reply put the cause outside the change, against the evidence, so it was set aside.",
  replyRefuted: "The experiments did not bear out the model's reply, so it was set aside.",
  promptCut: "The model's server read only a part of the prompt.",
  toolsLost:
    'Agent mode is on, but the model takes no tools here, so it answered from the prompt alone. Use a model and a server that take tools, or turn off `llm-agent`.',
  patchWithdrawn: (files: string) => `A model's patch for ${files} is left out: with it applied, a test still failed.`,
  replyCutOff: "The model's reply was cut off at its length limit.",
  replyUngrounded:
    "The model's reply only clears the change, or names files, lines, commits or links that were not shown.",
  replyWithoutJson: "The model's reply holds no JSON object.",
  replyInvalid: (fields: readonly string[]) => `The model's reply has no valid ${fields.join(', ')}.`,
  raiseMaxTokens: 'Raise `llm-max-tokens`.',
  useLargerModel: 'A larger model may do better.',

  notAnApi: "The model's server did not answer as an OpenAI-compatible API does.",
  checkApiAddress: 'Check that `llm-base-url` is the address of the API, not of a web page.',
  tooSlow: (seconds: number) => `The model did not finish within ${seconds} s.`,
  raiseTimeout: 'Raise `llm-timeout`, or use a faster model.',
  serverSilent: (seconds: number) => `The model's server did not answer within ${seconds} s.`,
  checkFirewall: 'Check `llm-base-url`, and that no firewall is in the way.',
  connectionFailed: (reason: string) => `The connection to the model's server failed: ${reason}.`,
  checkServerRuns: 'Check `llm-base-url`, and that the server is running.',
  checkProxy: 'Check the proxy in `HTTPS_PROXY` or `HTTP_PROXY`, or list the host in `NO_PROXY`.',
  serverAnswered: (answer: string) => `The model's server answered ${answer}.`,
  accessRefused: (status: number) => `The model's server refused access (${status}).`,
  checkKey: 'Check the API key, and that it may use this model.',
  setKey: 'Set the API key.',
  followRedirect: 'Set `llm-base-url` to the address that it redirects to.',
  checkAddressAndModel: 'Check `llm-base-url` and `llm-model`.',
  checkModelAndBody: 'Check `llm-model` and `llm-extra-body`.',
  lowerPromptSize: 'Lower `llm-prompt-size`.',
  checkQuota: "Check the account's quota and rate limit.",
  seeServerLog: "See the server's log.",
};
