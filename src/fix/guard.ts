// What an edit may not be, whatever the tests say about it.
import { structuredPatch } from 'diff';
import { MASK } from '../core/model/redact.ts';
import { roleOf } from '../core/model/roles.ts';
import { assertionsIn, codeOf } from '../core/model/test-code.ts';
import { quote } from '../core/model/text.ts';
import { weakeningIn } from '../core/model/weakening.ts';
import { type OpenCause, outOfReach } from './causes.ts';
import type { FileChange } from './ports.ts';
import type { Standing } from './standing.ts';

const AMONG_TESTS = /(^|\/)(tests?|e2e|__tests__|__snapshots__|specs?|playwright)\/|\.(snap|aria\.yml|har)$/i;
/** A `testDir` of this name holds the app too. */
const SHARED_FOLDER = /(^|\/)(src|apps?|lib|packages)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const SPEC = /\.(spec|test)\.[cm]?[jt]sx?$/;
const USES_PLAYWRIGHT = /["'](@playwright\/|playwright\/test)/;

type Layout = Pick<Standing, 'testFolders' | 'outsideServer'>;

/** Specs, their helpers, data and snapshots, and Playwright's config. */
export const belongsToTests = ({ path, before, after }: FileChange, { testFolders }: Layout): boolean =>
  roleOf(path) === 'test' ||
  AMONG_TESTS.test(path) ||
  testFolders.some((folder) => path.startsWith(`${folder}/`) && !SHARED_FOLDER.test(folder)) ||
  (SCRIPT.test(path) && USES_PLAYWRIGHT.test(before ?? after ?? ''));

const isNewSpec = ({ path, before }: FileChange) => before === undefined && SPEC.test(path);

/** The changes that could alter what an existing test expects. */
export const testEditsIn = (changes: readonly FileChange[], layout: Layout): FileChange[] =>
  changes.filter((change) => belongsToTests(change, layout) && !isNewSpec(change));

const assertionsOf = (text = '') =>
  assertionsIn(text, codeOf(text)).map(({ subject, matcher, expected, negated }) =>
    [subject, negated, matcher, expected].join().replace(/\s+/g, ''),
  );

function altersAssertion({ path, before, after }: FileChange): boolean {
  const kept = assertionsOf(after);
  return !SCRIPT.test(path) || assertionsOf(before).some((assertion) => !kept.includes(assertion));
}

const hunksIn = ({ committed = '', before = '' }: FileChange) =>
  structuredPatch('', '', committed, before, '', '', { context: 0 }).hunks.length;

/** Putting a file back as it was committed passes the tests too. It is a fix only when the fault was all that it held. */
function discardedWork(changes: readonly FileChange[], { cluster }: OpenCause): FileChange | undefined {
  const uncommitted = changes.filter(({ before, committed }) => before !== committed);
  const emptied = uncommitted.find(({ before, after }) => before?.trim() && !after?.trim());
  const restored = uncommitted.filter(({ after, committed }) => after === committed);
  const suspected = cluster.suspects.filter(({ file }) => restored.some(({ path }) => path === file)).length;
  const lost = restored.reduce((sum, change) => sum + hunksIn(change), 0);
  return emptied ?? (lost > Math.max(1, suspected) ? restored[0] : undefined);
}

const masksIn = (text = '') => text.split(MASK).length;

/** Why the edit is not even tested, in a sentence. */
export function refusalOf(changes: readonly FileChange[], cause: OpenCause, layout: Layout): string | undefined {
  const named = ({ path }: FileChange) => quote(path, 200);
  const link = changes.find(({ isLink }) => isLink);
  if (link) return `It changes a link or a repository, ${named(link)}.`;
  const masked = changes.find(({ before, after }) => masksIn(after) > masksIn(before));
  if (masked) return `It writes ${quote(MASK)}, which stood for a secret, into ${named(masked)}.`;
  for (const change of changes.filter((one) => SCRIPT.test(one.path) && belongsToTests(one, layout))) {
    const weakening = weakeningIn(change.before, change.after);
    if (weakening) return `It ${weakening}, in ${named(change)}.`;
  }
  const discarded = discardedWork(changes, cause);
  if (discarded) return `It discards uncommitted work, in ${named(discarded)}.`;
  if (layout.outsideServer && !changes.every((change) => belongsToTests(change, layout)))
    return outOfReach(layout.outsideServer);

  const { leeway, cluster } = cause;
  const isBlamedData = ({ path }: FileChange) =>
    cluster.verdict === 'data' && cluster.suspects.some(({ file }) => file === path);
  const forbidden = testEditsIn(changes, layout).find(
    (change) => !isBlamedData(change) && (leeway === 'none' || (leeway === 'steps' && altersAssertion(change))),
  );
  if (!forbidden) return undefined;
  return cluster.verdict === 'regression'
    ? `It edits ${named(forbidden)}, and a regression is fixed in the app, not in its test.`
    : `It changes what ${named(forbidden)} checks, and nothing shows that the test is wrong and the app right.`;
}
