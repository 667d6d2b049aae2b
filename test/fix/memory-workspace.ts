import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, structuredPatch } from 'diff';
import { memoryRepository, withChanges } from '../support/memory-repository.ts';

const differing = (before, after) =>
  Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .sort();

// A snapshot is the files themselves, as JSON, so equal content has an equal name.
const snapshotOf = (files) => JSON.stringify(Object.entries(files).sort());
export const filesIn = (snapshot) => Object.fromEntries(JSON.parse(snapshot));
export const edited = (snapshot, changes) => snapshotOf(withChanges(filesIn(snapshot), changes));

/** A user's checkout on a branch whose base holds `start`. `workspace(hasBase)` is the `Workspace` port over it. */
export function memoryCheckout(start) {
  const commits = [];
  let [committed, files] = [start, start];

  const workspace = (hasBase) => ({
    snapshot: async () => snapshotOf(files),
    async repositoryAt(snapshot) {
      const now = filesIn(snapshot);
      const uncommitted = differing(committed, now).map((path) => [path, now[path]]);
      const repository = memoryRepository(start, { hasBase: hasBase || uncommitted.length > 0 });
      for (const commit of commits) (hasBase ? repository.commit : repository.commitOnBase)(...commit);
      if (uncommitted.length > 0) repository.commit('Uncommitted work', Object.fromEntries(uncommitted));
      return repository;
    },
    commitOf: async (snapshot) => snapshot,
    async read(snapshot, paths) {
      const all = filesIn(snapshot);
      return new Map(paths.filter((path) => path in all).map((path) => [path, all[path]]));
    },
    write: async (snapshot, texts) => edited(snapshot, Object.fromEntries(texts)),
    async changes(from, to) {
      const [before, after] = [from, to].map(filesIn);
      return differing(before, after).map((path) => ({
        path,
        before: before[path],
        after: after[path],
        committed: committed[path],
        isLink: false,
      }));
    },
    async diff(from, to) {
      const [before, after] = [from, to].map(filesIn);
      const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
      return differing(before, after)
        .map((path) =>
          createTwoFilesPatch(`a/${path}`, `b/${path}`, before[path] ?? '', after[path] ?? '', '', '', options),
        )
        .join('');
    },
    async merge(from, to, onto) {
      const [before, after, mine] = [from, to, onto].map(filesIn);
      const merged = differing(before, after).map((path) => [
        path,
        mine[path] === before[path]
          ? after[path]
          : applyPatch(mine[path], structuredPatch('', '', before[path], after[path], '', '', { context: 1 })),
      ]);
      return merged.some(([, text]) => text === false) ? undefined : edited(onto, Object.fromEntries(merged));
    },
    async deliver(from, to) {
      const [before, after] = [from, to].map(filesIn);
      const paths = differing(before, after);
      if (paths.some((path) => files[path] !== before[path])) return false;
      files = withChanges(files, Object.fromEntries(paths.map((path) => [path, after[path]])));
      return true;
    },
  });

  return {
    workspace,
    read: (path) => files[path],
    uncommitted: () => differing(committed, files),
    write(changes) {
      files = withChanges(files, changes);
    },
    commit(message, changes) {
      commits.push([message, changes]);
      [committed, files] = [committed, files].map((state) => withChanges(state, changes));
    },
  };
}
