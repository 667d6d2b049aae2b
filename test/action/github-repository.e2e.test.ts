import { describe, expect, test, vi } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { createClient } from '../../src/adapters/github/client.ts';
import { GitHubRepository } from '../../src/adapters/github/repository.ts';
import { MAX_SOURCE_BYTES } from '../../src/domain/repository.ts';
import { word } from '../../src/messages/message.ts';
import { scratch } from '../support/cli.ts';
import { pullRequestEvent } from '../support/github/events.ts';
import { addCommits, git } from '../support/github/git.ts';
import { REPOSITORY, TOKEN } from '../support/github/server.ts';
import { checkout, startGitHub } from '../support/runner.ts';

// Read when @actions/github loads, to decide whether requests go through a proxy.
vi.hoisted(() => vi.stubEnv('GITHUB_API_URL', 'http://127.0.0.1'));

const numbered = (count: number, text = 'line') => Array.from({ length: count }, (_, n) => `${text} ${n}\n`).join('');
const modules = (count: number, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`lib/m${n}.js`, `export const m${n} = '${text}';\n`]));

/** A pull request that edits, renames, adds and removes files, on a base that has moved on in one of the same files. */
async function scene(moreAtBase = {}) {
  const github = await startGitHub();
  const shared = numbered(40);
  addCommits(github.gitDir, [
    {
      branch: 'main',
      message: 'Start',
      files: { 'shared.js': shared, 'old name.js': numbered(20, 'old'), 'gone.js': 'x\n', ...modules(12, 'a') },
    },
    {
      branch: 'main',
      files: { 'big.txt': 'xxx\n'.repeat(MAX_SOURCE_BYTES / 4 + 1), 'crlf.js': 'a\r\nb\r\n', ...moreAtBase },
    },
    { branch: 'main', message: 'Touch a module\n\nWith a body.', files: { 'lib/m1.js': 'touched\n' } },
  ]);
  addCommits(github.gitDir, [
    { branch: 'topic', from: 'main', message: 'Edit', files: { 'shared.js': shared.replace('line 30', 'edited') } },
    { branch: 'topic', message: 'Rename', files: { 'old name.js': null, 'nëw #1?.js': numbered(20, 'old') } },
    { branch: 'topic', message: 'Add and remove', files: { 'gone.js': null, 'logo.png': '\0\x01', 'added.js': 'y' } },
  ]);
  addCommits(github.gitDir, [
    { branch: 'main', files: { 'shared.js': `// new on main\n${shared}`, 'later.js': 'z\n' } },
  ]);
  return { github, pull: github.openPull({ base: 'main', head: 'topic' }) };
}

function open(github, pull, { workspace = scratch(), testedCommit = undefined } = {}) {
  const notes: string[] = [];
  const client = createClient({
    apiUrl: github.url,
    graphqlUrl: `${github.url}/graphql`,
    token: TOKEN,
    repository: REPOSITORY.full_name,
    log: () => {},
  });
  const repository = new GitHubRepository(client, {
    base: pull.base.sha,
    head: pull.head.sha,
    pullNumber: pull.number,
    workspace,
    testedCommit,
    tempFolder: scratch(),
    note: (sentence) => notes.push(word(sentence, 'en')),
  });
  return { repository, notes };
}

const clone = (github, pull) => GitRepository.open(github.gitDir, { base: pull.base.sha, head: pull.head.sha });

async function answersOf(repository) {
  const files = await repository.listFiles();
  const change = await repository.change();
  return {
    change,
    files,
    texts: await repository.readFiles([...files, 'not/there.js']),
    patches: await repository.commitPatches(change.files.map(({ path }) => path)),
    latest: await repository.lastCommitTouching(['lib/m0.js', 'lib/m1.js']),
  };
}

describe('gives the answers of a whole clone', () => {
  test('on a depth-1 merge checkout, which it leaves alone, with no archive', async () => {
    const { github, pull } = await scene();
    const { sha } = pullRequestEvent(github, pull);
    const workspace = checkout(github, sha);
    const { repository, notes } = open(github, pull, { workspace, testedCommit: sha });

    const answers = await answersOf(repository);

    expect(answers).toEqual(await answersOf(await clone(github, pull)));
    expect(answers.texts.get('shared.js')).toMatch(/^line 0\n/);
    expect(answers.latest.commit.message).toBe('Touch a module\n\nWith a body.');
    expect([notes, github.downloads]).toEqual([[], []]);
    expect([git(workspace, 'status', '--porcelain'), git(workspace, 'rev-list', '--all', 'HEAD')]).toEqual(['', sha]);
  });

  test('on a checkout of the base', async () => {
    const { github, pull } = await scene();
    const { repository } = open(github, pull, { workspace: checkout(github, pull.base.sha) });
    expect(await answersOf(repository)).toEqual(await answersOf(await clone(github, pull)));
    expect(github.downloads).toEqual([]);
  });

  test('on a checkout with CRLF line ends', async () => {
    const { github, pull } = await scene();
    const workspace = checkout(github, pull.head.sha);
    git(workspace, 'rm', '--quiet', '-r', 'lib');
    git(workspace, '-c', 'core.autocrlf=true', 'reset', '--quiet', '--hard');
    expect(await answersOf(open(github, pull, { workspace }).repository)).toEqual(
      await answersOf(await clone(github, pull)),
    );
    expect(github.apiCalls.filter((call) => /contents|tarball/.test(call))).toEqual([]);
  });

  test('with no checkout, from one archive', async () => {
    const { github, pull } = await scene();
    const { repository, notes } = open(github, pull);
    expect(await answersOf(repository)).toEqual(await answersOf(await clone(github, pull)));
    await answersOf(repository);
    expect([notes, github.downloads]).toEqual([[], ['source.tar.gz']]);
  });

  test('when the archive leaves out export-ignore files', async () => {
    const { github, pull } = await scene({ '.gitattributes': 'shared.js export-ignore\n' });
    expect(await answersOf(open(github, pull).repository)).toEqual(await answersOf(await clone(github, pull)));
  });

  test('when the tree is too large for GitHub to list', async () => {
    const { github, pull } = await scene();
    github.maxTreeEntries = 3;
    expect(await answersOf(open(github, pull).repository)).toEqual(await answersOf(await clone(github, pull)));
  });

  test('when an answer and the archive break off halfway', async () => {
    const { github, pull } = await scene();
    github.fail({ on: /compare/, cutOff: true });
    github.fail({ on: /source\.tar\.gz/, cutOff: true });
    expect(await answersOf(open(github, pull).repository)).toEqual(await answersOf(await clone(github, pull)));
    expect(github.downloads).toHaveLength(2);
  });

  test('when GraphQL is refused', async () => {
    const { github, pull } = await scene();
    github.fail({ on: /graphql/, status: 403, times: Infinity });
    expect(await answersOf(open(github, pull).repository)).toEqual(await answersOf(await clone(github, pull)));
  });

  test('when the pull request has moved on since the tested commit', async () => {
    const { github, pull } = await scene();
    const tested = structuredClone(pull);
    [pull.head.sha] = addCommits(github.gitDir, [{ branch: 'topic', files: { 'shared.js': 'rewritten\n' } }]);
    expect(await answersOf(open(github, tested).repository)).toEqual(await answersOf(await clone(github, tested)));
  });

  test('when the base was merged into the pull request', async () => {
    const { github } = await scene();
    const files = { 'later.js': 'z\n', 'shared.js': `// new on main\n${numbered(40).replace('line 30', 'edited')}` };
    addCommits(github.gitDir, [{ branch: 'topic', merge: 'main', message: 'Merge main', files }]);
    const pull = github.openPull({ base: 'main', head: 'topic' });
    const answers = await answersOf(open(github, pull).repository);
    expect(answers).toEqual(await answersOf(await clone(github, pull)));
    const authored = answers.patches.filter(({ isMerge }) => !isMerge);
    expect(authored.map(({ commit }) => commit.message)).toEqual(['Edit', 'Rename', 'Add and remove']);
  });
});

test("maps a merge commit's lines to head's, unless the workflow checked out head", async () => {
  const { github, pull } = await scene();
  const { sha } = pullRequestEvent(github, pull);
  const mapsIn = (workspace) =>
    open(github, pull, { workspace, testedCommit: sha }).repository.headLines(['shared.js', 'later.js', 'lib/m0.js']);

  for (const maps of [await mapsIn(checkout(github, sha)), await mapsIn(scratch())]) {
    expect([...maps.keys()]).toEqual(['shared.js']);
    expect([1, 2, 32].map(maps.get('shared.js'))).toEqual([1, 1, 31]);
  }
  const onHead = checkout(github, pull.head.sha);
  expect(await mapsIn(onHead)).toEqual(new Map());
  // As `ref: ${{ github.head_ref }}` leaves it, and then as after `git gc`.
  git(onHead, 'checkout', '--quiet', '-B', 'feature/topic');
  expect(await mapsIn(onHead)).toEqual(new Map());
  git(onHead, 'pack-refs', '--all');
  expect(await mapsIn(onHead)).toEqual(new Map());
});

test('context reaches back 200 commits and no further', async () => {
  const github = await startGitHub();
  const history = Array.from({ length: 201 }, (_, n) => ({ branch: 'main', files: { [`f${n}.js`]: `${n}\n` } }));
  const shas = addCommits(github.gitDir, history);
  const { repository } = open(github, github.openPull({ base: 'main', head: 'main' }));
  expect((await repository.lastCommitTouching(['f0.js', 'f1.js']))?.commit.sha).toBe(shas[1]);
  expect(await repository.lastCommitTouching(['f0.js'])).toBeUndefined();
});

test('reads the commits of the best paths first, and says when its budget ends', async () => {
  const github = await startGitHub();
  addCommits(github.gitDir, [{ branch: 'main', files: modules(60, 'a') }]);
  const edits = Object.entries(modules(60, 'b')).map(([path, text]) => ({ [path]: text }));
  const shas = addCommits(
    github.gitDir,
    edits.map((files) => ({ branch: 'topic', from: 'main', files })),
  );
  const { repository, notes } = open(github, github.openPull({ base: 'main', head: 'topic' }));

  const patches = await repository.commitPatches(Object.keys(modules(60, '')).reverse());

  expect(patches.map(({ commit }) => commit.sha)).toEqual(shas.slice(-20));
  expect(notes).toEqual([expect.stringContaining('too many commits')]);
});

describe('degrades with a note', () => {
  test('when a push changes more files than a comparison lists', async () => {
    const { github } = await scene();
    addCommits(github.gitDir, [{ branch: 'topic', files: modules(320, 'b') }]);
    const { repository, notes } = open(github, {
      ...github.openPull({ base: 'main', head: 'topic' }),
      number: undefined,
    });
    expect((await repository.change()).files).toHaveLength(300);
    expect(notes).toEqual([expect.stringContaining('only the first 300 changed files')]);
  });

  test("without contents: read, to the pull request's listings and the checkout", async () => {
    const { github, pull } = await scene();
    github.permissions = { 'pull-requests': 'read' };
    const workspace = checkout(github, pull.head.sha);
    const { repository, notes } = open(github, pull, { workspace, testedCommit: pull.head.sha });

    const [answers, whole] = [await answersOf(repository), await answersOf(await clone(github, pull))];

    expect(answers.change).toEqual({ ...whole.change, base: pull.base.sha });
    expect([answers.files, answers.texts]).toEqual([whole.files, whole.texts]);
    expect(notes).toEqual([expect.stringContaining('`contents: read`'), expect.stringContaining('`contents: read`')]);
  });

  test('with no permission and no checkout', async () => {
    const { github, pull } = await scene();
    github.permissions = {};
    const { repository, notes } = open(github, pull);
    expect(await repository.change()).toBeUndefined();
    expect(await repository.listFiles()).toEqual([]);
    expect(await repository.readFiles(['shared.js'])).toEqual(new Map());
    expect(notes.join()).toContain('the token lacks `contents: read`');
  });
});
