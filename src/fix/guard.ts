// What an edit may not be, whatever the tests say about it.

import { suspectsOrLeads } from '../document/places.ts';
import { roleOf } from '../domain/roles.ts';
import { MASK } from '../redaction/redact.ts';
import { assertionsIn, codeOf } from '../stale-tests/weakening/test-code.ts';
import { flawInNewSpec, weakeningIn } from '../stale-tests/weakening/weakening.ts';
import { quote } from '../text/text.ts';
import { isRegression, type OpenCause, outOfReach } from './causes.ts';
import { discardedWork } from './discards.ts';
import type { FileChange } from './ports.ts';
import type { TestState } from './test-state.ts';

const AMONG_TESTS = /(^|\/)(tests?|e2e|__tests__|__snapshots__|specs?|playwright)\/|\.(snap|aria\.yml|har)$/i;
/** A `testDir` of this name holds the app too. */
const SHARED_FOLDER = /(^|\/)(src|apps?|lib|packages)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const SPEC = /\.(spec|test)\.[cm]?[jt]sx?$/;
const USES_PLAYWRIGHT = /["'](@playwright\/|playwright\/test)/;
const ACTION =
  /\.\s*(?:goto|click|dblclick|tap|hover|fill|type|press\w*|check|uncheck|selectOption|setInputFiles|dragTo|waitFor\w*)\s*\(/g;
const RUNS_PLAYWRIGHT = /\bplaywright(?:\/test\/cli\.js)? test\b.*/g;

type Layout = Pick<TestState, 'testFolders' | 'outsideServer'>;

/** Specs, their helpers, data and snapshots, and Playwright's config. */
const belongsToTests = ({ path, before, after }: FileChange, { testFolders }: Layout): boolean =>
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

const actionsIn = (text = '') => codeOf(text).match(ACTION)?.length ?? 0;

/** A step checks something too: that it can be done. */
function altersChecks({ path, before, after }: FileChange): boolean {
  if (!SCRIPT.test(path) || actionsIn(after) < actionsIn(before)) return true;
  const kept = assertionsOf(after);
  return assertionsOf(before).some((assertion) => !kept.includes(assertion));
}

/** A flag in a script can do all that the config can: update snapshots, retry, or wait longer. */
function altersTestCommand({ path, before = '', after = '' }: FileChange): boolean {
  const commandsIn = (text: string): string[] =>
    (text.match(RUNS_PLAYWRIGHT) ?? []).map((command) => command.replace(/[\s,]+$/, ''));
  const kept = commandsIn(after);
  return !path.endsWith('.md') && commandsIn(before).some((command) => !kept.includes(command));
}

const named = ({ path }: FileChange) => quote(path, 200);

/** How the changes weaken the tests, in a sentence. */
export function weakenedBy(changes: readonly FileChange[], layout: Layout): string | undefined {
  for (const change of changes.filter((one) => SCRIPT.test(one.path) && belongsToTests(one, layout))) {
    const weakening = isNewSpec(change) ? flawInNewSpec(change.after ?? '') : weakeningIn(change.before, change.after);
    if (weakening) return `It ${weakening}, in ${named(change)}.`;
  }
  const script = changes.find(altersTestCommand);
  return script && `It changes how the tests are run, in ${named(script)}.`;
}

const masksIn = (text = '') => text.split(MASK).length;

/** Why the edit is not even tested, in a sentence. */
export function refusalOf(changes: readonly FileChange[], cause: OpenCause, layout: Layout): string | undefined {
  const link = changes.find(({ isLink }) => isLink);
  if (link) return `It changes a link or a repository, ${named(link)}.`;
  const masked = changes.find(({ before, after }) => masksIn(after) > masksIn(before));
  if (masked) return `It writes ${quote(MASK)}, which stood for a secret, into ${named(masked)}.`;
  const weakened = weakenedBy(changes, layout);
  if (weakened) return weakened;
  const discarded = discardedWork(changes, suspectsOrLeads(cause.cluster));
  if (discarded) return `It discards uncommitted work, in ${named(discarded)}.`;
  if (layout.outsideServer && !changes.every((change) => belongsToTests(change, layout)))
    return outOfReach(layout.outsideServer);

  const { leeway, cluster } = cause;
  const isBlamedData = ({ path }: FileChange) =>
    cluster.verdict === 'data' && cluster.suspects.some(({ file }) => file === path);
  const forbidden = testEditsIn(changes, layout).find(
    (change) => !isBlamedData(change) && (leeway === 'none' || (leeway === 'steps' && altersChecks(change))),
  );
  if (!forbidden) return undefined;
  return isRegression(cluster)
    ? `It edits ${named(forbidden)}, and a regression is fixed in the app, not in its test.`
    : `It changes what ${named(forbidden)} checks, and nothing shows that the test is wrong and the app right.`;
}
