import type { Client } from './client.ts';

const WORKFLOW_BOT = 'github-actions[bot]';

/** Tells whether a login is the token's. */
export type IsOwn = (login: string | undefined) => boolean;

/** `GET /user` is closed to workflow and app tokens, and GraphQL may omit "[bot]". */
export async function ownLogin(client: Client): Promise<IsOwn> {
  const data = await client.graphql<{ viewer?: { login: string } }>('query { viewer { login } }');
  const own = data?.viewer?.login ?? WORKFLOW_BOT;
  return (login) => login === own || login === `${own}[bot]`;
}
