import { createHash } from 'node:crypto';
import { structuredPatch } from 'diff';

/** A file's change is its new text, `[old, new]` to replace a part, or null to delete it. */
export function withChanges(files, changes) {
  const result = { ...files };
  for (const [path, change] of Object.entries(changes)) {
    if (change === null || change === undefined) delete result[path];
    else if (!Array.isArray(change)) result[path] = change;
    else if (files[path]?.includes(change[0])) result[path] = files[path].replace(change[0], () => change[1]);
    else throw new Error(`${path} has no "${change[0]}"`);
  }
  return result;
}

// Git numbers an empty range by the line before it.
const rangeOf = (start, count) => `${count === 0 ? start - 1 : start},${count}`;

const patchOf = (before = '', after = '') =>
  structuredPatch('', '', before, after, '', '', { context: 3 })
    .hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@`,
      ...lines,
    ])
    .map((line) => `${line}\n`)
    .join('');

/** A moved file is a removal and an addition: renames are git's to find. */
const patchesBetween = (before, after) =>
  Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .sort()
    .map((path) => ({
      path,
      status: path in before ? (path in after ? 'modified' : 'removed') : 'added',
      patch: patchOf(before[path], after[path]),
    }));

/** The `Repository` port over one line of commits. `files` is the first commit of the base branch. */
export function memoryRepository(files, { hasBase = true } = {}) {
  const log = [];
  let baseLength = 0;
  const head = () => log.at(-1);
  const base = () => log[baseLength - 1];

  /** Adds a commit to the pull request, and returns its SHA. */
  function commit(message, changes) {
    const [parent = '', before = {}] = [head()?.commit.sha, head()?.files];
    const after = withChanges(before, changes);
    const sha = createHash('sha1')
      .update(JSON.stringify([parent, message, after]))
      .digest('hex');
    log.push({ commit: { sha, message, author: 'Faultline' }, files: after, patches: patchesBetween(before, after) });
    return sha;
  }

  /** Adds a commit, and makes it the base. */
  function commitOnBase(message, changes) {
    const sha = commit(message, changes);
    baseLength = log.length;
    return sha;
  }

  commitOnBase('Start', files);
  return {
    commit,
    commitOnBase,
    /** Path to text, by default at head. */
    filesAt: (sha = head().commit.sha) => log.find((entry) => entry.commit.sha === sha).files,

    async change() {
      if (!hasBase) return undefined;
      return {
        base: base().commit.sha,
        head: head().commit.sha,
        commits: log.slice(baseLength).map((entry) => entry.commit),
        files: patchesBetween(base().files, head().files),
      };
    },
    listFiles: async () => Object.keys(head().files).sort(),
    readFiles: async (paths) =>
      new Map(paths.filter((path) => path in head().files).map((path) => [path, head().files[path]])),
    commitPatches: async () =>
      hasBase ? log.slice(baseLength).map((entry) => ({ commit: entry.commit, files: entry.patches })) : [],
    async lastCommitTouching(paths) {
      for (const entry of log.slice(0, hasBase ? baseLength : undefined).reverse()) {
        const file = paths.find((path) => entry.patches.some((patch) => patch.path === path));
        if (file) return { commit: entry.commit, file };
      }
      return undefined;
    },
  };
}
