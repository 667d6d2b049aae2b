// How a repository of our own reaches what the checkout lacks.
import { GitError, git } from './run-git.ts';

/** Where a commit that the checkout lacks comes from, and the HTTP header that opens it. */
export type Remote = Readonly<{ url: string; header?: string }>;

export type Setting = readonly [name: string, value: string];

/** `isPartial`: the checkout's commits may lack files or folders. */
export type Origin = Readonly<{ settings: readonly Setting[]; isPartial: boolean }>;

const OPENS_REMOTE = /^(http|credential|url)\.|^core\.sshcommand$|^lfs\.(url|.*\.access)$/;

/** In the environment of one process, a token is neither stored nor shown in a process list. */
export function asEnvironment(settings: readonly Setting[]): NodeJS.ProcessEnv {
  const given = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(given + settings.length)],
    ...settings.flatMap(([name, value], index) => [
      [`GIT_CONFIG_KEY_${given + index}`, name],
      [`GIT_CONFIG_VALUE_${given + index}`, value],
    ]),
  ]);
}

async function settingsOf(checkout: string): Promise<Setting[]> {
  const listed = await git(checkout, ['config', '--local', '--includes', '--list', '-z']).catch((error: unknown) =>
    error instanceof GitError ? '' : Promise.reject(error),
  );
  return listed.split('\0').map((entry) => {
    const [name = '', ...value] = entry.split('\n');
    return [name, value.join('\n')];
  });
}

/** The settings that make `origin` the given remote, or else the checkout's own. None when there is neither. */
export async function originOf(checkout: string, remote: Partial<Remote> = {}): Promise<Origin> {
  const own = await settingsOf(checkout);
  const named = (wanted: string) => own.find(([name]) => name === wanted)?.[1];
  const promisor = own
    .find(([name, value]) => /^remote\..+\.promisor$/.test(name) && value === 'true')?.[0]
    .slice(7, -9);
  const partial = promisor ?? named('extensions.partialclone');
  const url = remote.url ?? named(`remote.${partial ?? 'origin'}.url`);
  // A server refuses two `Authorization` headers, so ours replaces the checkout's.
  const access: Setting[] = remote.header
    ? [[`http.${new URL('/', remote.url)}.extraHeader`, remote.header]]
    : own.filter(([name]) => OPENS_REMOTE.test(name));
  return { settings: url ? [['remote.origin.url', url], ...access] : [], isPartial: partial !== undefined };
}
