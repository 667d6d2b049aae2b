import { readFile } from 'node:fs/promises';
import { findReports } from '../adapters/files/find-reports.ts';
import { GitRepository } from '../adapters/git/repository.ts';
import { FAIL_ON, shouldFail } from '../core/document/fail-on.ts';
import type { TriageDocument } from '../core/document/schema.ts';
import { UserError } from '../core/model/user-error.ts';
import type { ConfigFile } from '../triage/config.ts';
import { triage } from '../triage/triage.ts';
import { type Arguments, parseArguments } from './arguments.ts';
import { LAB_FLAGS, openLab } from './lab.ts';
import { deliver, progress, secretsInEnvironment, warn } from './terminal.ts';

const FORMATS = ['text', 'markdown', 'json'] as const;
// Small enough to paste into a GitHub comment.
const MARKDOWN_BYTES = 65_000;
const WIDEST_TEXT = 110;

async function openRepository({ one }: Arguments): Promise<GitRepository | undefined> {
  const [dir, base, head] = [one('repo'), one('base'), one('head')];
  const isAskedFor = (dir ?? base ?? head) !== undefined;
  // Without git there is still a report to triage, unless a flag asks for more.
  const root = await GitRepository.rootOf(dir ?? '.').catch((error: unknown) =>
    isAskedFor ? Promise.reject(error) : undefined,
  );
  if (root) return GitRepository.open(root, { base, head });
  if (!isAskedFor) return undefined;
  throw new UserError(
    `${dir ? `--repo "${dir}"` : 'The current folder'} is not a git repository with a commit.`,
    'Point --repo at the checkout that was tested.',
  );
}

async function readConfig(name: string | undefined): Promise<ConfigFile | undefined> {
  try {
    return name === undefined ? undefined : { name, bytes: await readFile(name) };
  } catch (error) {
    throw new UserError(
      `--config "${name}" cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      'Check the path.',
    );
  }
}

async function render(
  document: TriageDocument,
  format: (typeof FORMATS)[number],
  toTerminal: boolean,
): Promise<string> {
  if (format === 'json') return JSON.stringify(document, null, 2);
  if (format === 'markdown') {
    const { renderMarkdown } = await import('../core/outputs/markdown.ts');
    return renderMarkdown(document, { headSha: document.change?.head }, { maxBytes: MARKDOWN_BYTES });
  }
  const { renderText } = await import('../core/outputs/text.ts');
  const color = process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : toTerminal && process.stdout.hasColors();
  return renderText(document, {
    color,
    width: Math.min(WIDEST_TEXT, (toTerminal && process.stdout.columns) || WIDEST_TEXT),
  });
}

export async function analyze(args: string[]): Promise<number> {
  const options = parseArguments(
    args,
    ['repo', 'base', 'head', 'baseline', 'history', 'config', 'format', 'output', 'fail-on', ...LAB_FLAGS],
    ['pr-title', 'pr-body'],
    ['prove'],
  );
  const { paths, all, one, choice } = options;
  const [format, failOn, output] = [choice('format', FORMATS), choice('fail-on', FAIL_ON), one('output')];
  const [reports, baseline, repository, configFile] = await Promise.all([
    findReports(paths),
    all('baseline').length > 0 ? findReports(all('baseline')) : [],
    openRepository(options),
    readConfig(one('config')),
  ]);
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const [folder, secrets] = [one('history'), secretsInEnvironment()];
  const history =
    folder === undefined
      ? undefined
      : await import('./history-folder.ts').then(({ openHistory }) =>
          openHistory({ folder, reports, repository, head: one('head') ?? 'HEAD', secrets }),
        );
  const lab = await openLab(options, repository?.root);
  const document = await triage({
    lab,
    reports,
    baseline,
    memory: history?.memory,
    repository,
    pullRequest,
    configFile,
    secrets,
    progress,
  }).finally(() => lab?.close());
  await history?.save();

  const toTerminal = output === undefined && process.stdout.isTTY === true;
  // The text that a person is already looking at has these in it.
  if (!toTerminal || format !== 'text') warn([...document.run.gaps, ...document.notes]);
  await deliver(`${(await render(document, format, toTerminal)).trimEnd()}\n`, output);
  return shouldFail(document, failOn) ? 1 : 0;
}
