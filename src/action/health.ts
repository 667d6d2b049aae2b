import { onGitHubError } from '../adapters/github/github-error.ts';
import { keepIssue } from '../adapters/github/issue.ts';
import { isHealthy } from '../health/health.ts';
import { say } from '../messages/message.ts';
import { renderHealth } from '../outputs/health.ts';
import { phrasebookOf } from '../outputs/phrasebook.ts';
import type { Triage } from '../triage/triage.ts';
import { log } from './log.ts';
import { writeSummary } from './publish.ts';
import { contextOf, type Step } from './step.ts';

/** For a run of the default branch: adds the suite's health to the job summary and, with `flaky-issue`, to its issue. */
export async function publishHealth(step: Step, readHealth: Triage['health']): Promise<void> {
  const { client, inputs, target } = step;
  const { branch, defaultBranch = branch } = target;
  const health = branch !== undefined && branch === defaultBranch ? await readHealth() : undefined;
  if (!health || !branch) return;
  const text = renderHealth(health, branch, contextOf(step));
  if (!isHealthy(health)) await writeSummary(() => `\n${text}`);
  if (!inputs.flakyIssue) return;
  const { issueTitle } = phrasebookOf(inputs).health;
  const url = await keepIssue(client, {
    marker: `<!-- faultline-health:v1 tag=${encodeURIComponent(inputs.commentTag)} -->`,
    title: inputs.commentTag ? `${issueTitle} (${inputs.commentTag})` : issueTitle,
    text,
    isOpen: !isHealthy(health),
  }).catch(onGitHubError((error) => void log.warning(`${error.explain(say.github.issueNotWritten, 'issues: write')}`)));
  if (url) log.info(`The suite's health: ${url}`);
}
