import * as core from '@actions/core';
import type { Progress } from '../domain/progress.ts';
import type { CheckAnnotation } from '../outputs/check-run.ts';
import { redact, secretsIn } from '../redaction/redact.ts';
import { textInput } from './inputs.ts';

/** The runner drops what comes after ten annotations of one level. */
const ANNOTATIONS_PER_LEVEL = 10;

/** The action's own token and keys, which the tests never had. */
export const ownCredentials = (): string[] =>
  [
    ...(['github-token', 'llm-api-key', 'slack-webhook-url'] as const).map(textInput),
    process.env.ACTIONS_RUNTIME_TOKEN ?? '',
  ].filter(Boolean);

let known: readonly string[] | undefined;

/** All that is redacted by its value: our own credentials, and the job's secret variables. */
export const secrets = (): readonly string[] => (known ??= [...ownCredentials(), ...secretsIn(process.env)]);

export const withoutSecrets = (text: string): string => redact(text, secrets());

/** The runner obeys `::name::` at the start of a line, and the older `##[name]` anywhere in one. */
const inert = (text: string) =>
  withoutSecrets(text)
    .replace(/^([^\S\r\n]*)::/gm, '$1: :')
    .replaceAll('##[', '## [');

/** The step's log. Nothing else in the action prints, so no text from a test or a fork becomes a workflow command. */
export const log = {
  info: (text: string): void => core.info(inert(text)),
  warning: (text: string): void => core.warning(inert(text)),
  fail: (text: string): void => core.setFailed(inert(text)),

  annotate(annotations: readonly CheckAnnotation[]): void {
    const commands = { failure: core.error, warning: core.warning, notice: core.notice };
    for (const [level, command] of Object.entries(commands)) {
      const shown = annotations.filter((annotation) => annotation.level === level).slice(0, ANNOTATIONS_PER_LEVEL);
      for (const { path, startLine, endLine, title, message } of shown) {
        command(inert(message), { file: path, startLine, endLine, title: inert(title) });
      }
    }
  },
};

export const logGroups: Progress = {
  async stage(title, work) {
    core.startGroup(inert(title));
    try {
      return await work();
    } finally {
      core.endGroup();
    }
  },
};
