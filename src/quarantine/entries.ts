// Which of the config file's quarantine entries count, and which the change itself adds.
import { versionsOf } from '../change/text-before.ts';
import type { Config, QuarantineEntry } from '../domain/pattern.ts';
import type { Repository } from '../domain/repository.ts';
import { UserError } from '../domain/user-error.ts';
import { type Message, say } from '../messages/message.ts';
import { loadConfig } from '../patterns/load-config.ts';

export type Entries = Readonly<{
  entries: readonly QuarantineEntry[];
  /** New ones, and those whose end was moved. */
  added: readonly QuarantineEntry[];
  notes: readonly Message[];
}>;

const keyOf = ({ test, file, project, until }: QuarantineEntry) => JSON.stringify([test, file, project, until]);

function without(entries: readonly QuarantineEntry[], others: readonly QuarantineEntry[]): QuarantineEntry[] {
  const keys = new Set(others.map(keyOf));
  return entries.filter((entry) => !keys.has(keyOf(entry)));
}

const entriesIn = (name: string, text: string): Promise<readonly QuarantineEntry[]> =>
  loadConfig({ name, bytes: Buffer.from(text) }, undefined).then(
    ({ quarantine }) => quarantine,
    (error) => (error instanceof UserError ? [] : Promise.reject(error)),
  );

/** A fork's entries do not count, or anyone could unblock their own pull request. */
export async function readEntries(
  { file = '', quarantine: entries }: Config,
  repository: Repository | undefined,
  fromFork: boolean,
): Promise<Entries> {
  if (entries.length === 0) return { entries, added: [], notes: [] };
  const change = await repository?.change();
  // A file that was given by name may be written with `./` or from another folder.
  const name = `/${file}`.replace(/[\\/]+(\.[\\/]+)*/g, '/');
  const edit = change?.files.find(({ path }) => name.endsWith(`/${path}`));
  const versions = repository && edit && (await versionsOf(repository, edit));
  if (!versions) {
    const isUntouched = change !== undefined && !change.partial && !edit;
    return fromFork && !isUntouched
      ? { entries: [], added: [], notes: [say.quarantine.forkUnchecked] }
      : { entries, added: [], notes: [] };
  }
  const before = await entriesIn(file, versions.before);
  const added = without(await entriesIn(file, versions.after), before);
  return { entries: fromFork ? [...without(without(entries, added), before), ...before] : entries, added, notes: [] };
}
