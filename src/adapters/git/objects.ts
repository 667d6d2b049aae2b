import { git, gitBytes } from './run-git.ts';

export type TreeEntry = Readonly<{ sha: string; size: number }>;

/** The regular files of a commit, by path from the repository's root. */
export async function listTree(dir: string, ref: string): Promise<Map<string, TreeEntry>> {
  const listing = await git(dir, ['ls-tree', '-r', '-l', '-z', '--full-tree', ref]);
  const tree = new Map<string, TreeEntry>();
  for (const row of listing.split('\0')) {
    const [, sha, size, path] = /^100\d{3} blob (\w+) +(\d+)\t(.+)$/s.exec(row) ?? [];
    if (sha && path) tree.set(path, { sha, size: Number(size) });
  }
  return tree;
}

/** The text of blobs, by id. One that the repository lacks is left out. */
export async function readBlobs(dir: string, shas: Iterable<string>): Promise<Map<string, string>> {
  const output = await gitBytes(dir, ['cat-file', '--batch'], [...new Set(shas)].map((sha) => `${sha}\n`).join(''));
  const blobs = new Map<string, string>();
  for (let at = 0; at < output.length; ) {
    const headerEnd = output.indexOf('\n', at);
    const [sha = '', , size] = output.toString('utf8', at, headerEnd).split(' ');
    at = headerEnd + 1;
    if (size === undefined) continue;
    blobs.set(sha, output.toString('utf8', at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}
