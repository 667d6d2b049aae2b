import { type Client, SEND_ONCE } from './client.ts';
import { ownLogin } from './own-login.ts';

/** Finds the issue in one call, however many the repository has. */
const LABEL = 'faultline';

type Wanted = Readonly<{ marker: string; title: string; text: string; isOpen: boolean }>;

/** Keeps the one issue that starts with `marker` as wanted, and returns its address. One that would be closed is not made. */
export async function keepIssue(client: Client, { marker, title, text, isOpen }: Wanted): Promise<string | undefined> {
  const { octokit, repo } = client;
  const body = `${marker}\n${text}`;
  const { data } = await octokit.rest.issues.listForRepo({ ...repo, labels: LABEL, state: 'all', per_page: 100 });
  const marked = data.filter((issue) => !issue.pull_request && issue.body?.startsWith(marker));
  // Anyone can paste the marker.
  const isOwn = marked.length > 0 ? await ownLogin(client) : undefined;
  const [issue, ...copies] = marked.filter(({ user }) => isOwn?.(user?.login)).sort((a, b) => a.number - b.number);
  if (!issue) {
    if (!isOpen) return undefined;
    const created = await octokit.rest.issues.create({ ...repo, title, body, labels: [LABEL], request: SEND_ONCE });
    return created.data.html_url;
  }
  const state = isOpen ? 'open' : 'closed';
  if (issue.state !== state || (isOpen && issue.body !== body))
    await octokit.rest.issues.update({ ...repo, issue_number: issue.number, body, state });
  // Two runs that end together can each have made one.
  for (const { number } of copies.filter((copy) => copy.state === 'open'))
    await octokit.rest.issues.update({ ...repo, issue_number: number, state: 'closed' });
  return issue.html_url;
}
