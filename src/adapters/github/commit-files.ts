import { join } from 'node:path';
import { MAX_SOURCE_BYTES } from '../../domain/repository.ts';
import { type Message, say } from '../../messages/message.ts';
import { listTree, type TreeEntry } from '../git/objects.ts';
import { textOfBlob } from './blob.ts';
import { CallBudget } from './call-budget.ts';
import type { Client } from './client.ts';
import { type GitHubError, onGitHubError } from './github-error.ts';
import { downloadSourceArchive, type SourceArchive } from './source-archive.ts';
import { readFromWorkspace } from './workspace.ts';

/** A few files are cheaper one by one than as the whole repository. */
const CALLS_FOR_SINGLE_FILES = 6;

export type CommitFilesOptions = Readonly<{
  commit: string;
  workspace: string;
  /** The commit, or a merge of it. If the workspace holds it, it stands in when GitHub gives no files. */
  testedCommit?: string;
  tempFolder: string;
  note: (note: Message) => void;
}>;

type Tree = ReadonlyMap<string, TreeEntry>;

const isReadable = (tree: Tree, path: string) => (tree.get(path)?.size ?? Infinity) <= MAX_SOURCE_BYTES;

/**
 * The files of one commit. The workspace may hold that commit, any other or nothing, so a file there
 * counts only when it is the very blob that the commit's tree names. The rest comes from GitHub.
 */
export class CommitFiles {
  readonly #client: Client;
  readonly #options: CommitFilesOptions;
  readonly #singleFileCalls: CallBudget;
  #tree?: Promise<Tree | undefined>;
  #archive?: Promise<SourceArchive | undefined>;
  #checkout?: Promise<Tree>;
  #failure?: GitHubError;

  constructor(client: Client, options: CommitFilesOptions) {
    this.#client = client;
    this.#options = options;
    this.#singleFileCalls = new CallBudget(CALLS_FOR_SINGLE_FILES, this.#remember);
  }

  async list(): Promise<readonly string[]> {
    const tree = await this.#commitTree();
    if (tree) return [...tree.keys()];
    return (await this.#sourceArchive())?.paths ?? [...(await this.#lastResort()).keys()];
  }

  async read(paths: readonly string[]): Promise<Map<string, string>> {
    const { workspace, note } = this.#options;
    const tree = await this.#commitTree();
    const wanted = tree ? paths.filter((path) => isReadable(tree, path)) : paths;
    const texts = new Map<string, string>();
    const missing = new Set(wanted);
    const keep = (path: string, text: string | undefined) => {
      if (text === undefined) return;
      texts.set(path, text);
      missing.delete(path);
    };
    const textOf = (path: string, bytes: Buffer | undefined) => {
      const id = tree?.get(path)?.sha;
      return id ? textOfBlob(bytes, id) : bytes?.toString();
    };

    if (tree) for (const path of missing) keep(path, textOf(path, readFromWorkspace(workspace, path)));

    const readFromArchive = async () => {
      const archive = await this.#sourceArchive();
      for (const path of missing) keep(path, textOf(path, archive?.read(path)));
      if (!tree && archive?.complete) missing.clear();
    };
    if (missing.size > (this.#archive ? 0 : this.#singleFileCalls.left)) await readFromArchive();
    // Also after the archive, which leaves out what `.gitattributes` marks `export-ignore`.
    for (const path of missing) {
      const file = await this.#singleFileCalls.spend(path, () => this.#fetchFile(path));
      keep(path, file?.text);
      if (file) missing.delete(path);
    }
    if (missing.size > 0) await readFromArchive();

    if (missing.size > 0 && this.#failure) {
      const checkout = await this.#lastResort();
      for (const path of missing) {
        if (isReadable(checkout, path)) keep(path, readFromWorkspace(workspace, path)?.toString());
      }
    } else if (missing.size > 0) {
      note(say.github.missingFromArchive(missing.size));
    }
    // In the order asked for, wherever each came from.
    return new Map(wanted.filter((path) => texts.has(path)).map((path) => [path, texts.get(path) ?? '']));
  }

  /** GitHub gave the commit's tree. */
  async isListed(): Promise<boolean> {
    return (await this.#commitTree()) !== undefined;
  }

  /** Undefined for a missing file, and for every file when GitHub gives no tree. */
  async blobIdOf(path: string): Promise<string | undefined> {
    return (await this.#commitTree())?.get(path)?.sha;
  }

  readonly #remember = (error: GitHubError): undefined => {
    this.#failure ??= error;
  };

  /** Undefined too when the tree is larger than GitHub lists. */
  #commitTree(): Promise<Tree | undefined> {
    const { octokit, repo } = this.#client;
    this.#tree ??= octokit.rest.git
      .getTree({ ...repo, tree_sha: this.#options.commit, recursive: '1' })
      .then(({ data }) => {
        if (data.truncated) return undefined;
        const regularFiles = data.tree.filter(({ mode }) => mode.startsWith('100'));
        return new Map(regularFiles.map(({ path, sha, size = 0 }) => [path, { sha, size }]));
      }, onGitHubError(this.#remember));
    return this.#tree;
  }

  #sourceArchive(): Promise<SourceArchive | undefined> {
    const { commit, tempFolder } = this.#options;
    this.#archive ??= downloadSourceArchive(this.#client, commit, join(tempFolder, `sources-${commit}`)).catch(
      onGitHubError(this.#remember),
    );
    return this.#archive;
  }

  /** With no `text` when the commit has no such file, or it is too large. */
  async #fetchFile(path: string): Promise<{ text?: string }> {
    const { octokit, repo } = this.#client;
    const response = await octokit.rest.repos.getContent({ ...repo, path, ref: this.#options.commit }).catch(
      onGitHubError((error) => {
        if (error.status !== 404) throw error;
        return undefined;
      }),
    );
    const file = response?.data;
    if (!file || Array.isArray(file) || file.type !== 'file' || file.size > MAX_SOURCE_BYTES) return {};
    return { text: Buffer.from(file.content, 'base64').toString() };
  }

  /** The tested commit's files, if it is checked out. Says in a note what was lost. */
  #lastResort(): Promise<Tree> {
    const { workspace, testedCommit, note } = this.#options;
    const none: Tree = new Map();
    this.#checkout ??= (async () => {
      const tree = testedCommit ? await listTree(workspace, testedCommit).catch(() => none) : none;
      const setback = tree.size > 0 ? say.github.sourcesFromCheckout : say.github.sourcesNotRead;
      if (this.#failure) note(this.#failure.explain(setback, 'contents: read'));
      return tree;
    })();
    return this.#checkout;
  }
}
