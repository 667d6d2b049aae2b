// What counts as evidence that a change is innocent. That no hunk was linked to a failure does not.
import type { Case } from '../domain/case.ts';
import type { FilePatch } from '../domain/change.ts';
import { isNetworkPattern, ownServiceIsDown, ownServiceMayBeDown } from '../domain/own-service.ts';
import { roleOf } from '../domain/roles.ts';

/** Other Markdown may be a page of the app. */
const ABOUT_THE_PROJECT =
  /(^|\/)(readme|changelog|contributing|licen[cs]e|notice|authors|codeowners)(\.(md|rst|txt))?$|(^|\/)faultline(\.config)?\.(ya?ml|json)$/i;
const PROSE_OR_IMAGE = /\.(md|rst|png|jpe?g|gif|webp|svg|ico)$/i;
const RUNNER_CONFIG = /(^|\/)playwright[\w.-]*\.config\.|global[-_.]?setup/i;

const pathsOf = ({ path, previousPath }: FilePatch) => (previousPath ? [path, previousPath] : [path]);

/** All of the change is known, and no file of it is one that a program reads. */
export const changesNothingThatRuns = ({ change }: Case): boolean =>
  change !== undefined &&
  !change.partial &&
  change.files.flatMap(pathsOf).every((path) => ABOUT_THE_PROJECT.test(path));

/** A file of an unknown kind counts: lock files, a Procfile and a proxy's rules are among them. */
const isSetUp = (path: string) =>
  RUNNER_CONFIG.test(path) ||
  roleOf(path) === 'config' ||
  (roleOf(path) === 'inert' && !PROSE_OR_IMAGE.test(path) && !ABOUT_THE_PROJECT.test(path));

/** The change edits how things are installed, configured or started. */
export const editsSetUp = ({ change }: Case): boolean => change?.files.flatMap(pathsOf).some(isSetUp) ?? false;

/** Some of the change was not listed, or was too large to read. */
export const isPartlyRead = ({ change }: Case): boolean => change?.partial === true;

/** A tag, or a pattern of the config file: the team's own word on what a message means. */
const isDeclared = ({ finding: { tag, pattern } }: Case) =>
  tag !== undefined || (pattern?.verdict !== undefined && !isNetworkPattern(pattern.id));

/** A service is down, and the change could be why. No rule clears it then. */
export const mayHaveStoppedService = (c: Case): boolean =>
  (isDeclared(c) ? ownServiceIsDown(c.finding) : ownServiceMayBeDown(c.finding)) &&
  c.onBase !== 'fails' &&
  !changesNothingThatRuns(c);
