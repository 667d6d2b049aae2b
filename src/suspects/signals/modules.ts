import { isPlaywrightConfig } from '../../change/runner-setup.ts';
import type { Link } from '../../domain/suspect.ts';
import { type Message, say } from '../../messages/message.ts';
import { baseName, stemOf } from '../../text/paths.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords } from '../../text/words.ts';
import type { Edit } from '../edits.ts';
import { holdsLine, type Inquiry, type Signal } from '../inquiry.ts';
import { RISK } from '../risk.ts';

const MISSING =
  /(?:Cannot find (?:module|package)|Failed to resolve import|Could not resolve|No module named|ENOENT: [^']{0,60}) ?['"]([^'"]+)['"]/;
const DID_NOT_START = /webServer|web server/i;
const MOST_FLAWS = 50;

const takesAway = ({ hunk }: Edit, module: string) =>
  (hunk.status === 'removed' || hunk.status === 'renamed') && stemOf(hunk.previousPath ?? hunk.file) === stemOf(module);

function missingModule({ finding, edits }: Inquiry): Link[] {
  const module = MISSING.exec(finding.symptom.message)?.[1];
  if (!module) return [];
  const names = (line: string) =>
    stringsOf(line).some(
      (text) =>
        text.length > 2 && `/${module}`.replace(/\.\w+$/, '').endsWith(`/${text.replace(/^[./]+|\.\w+$/g, '')}`),
    );
  return edits.flatMap((edit): Link[] => {
    const { hunk } = edit;
    const link = (reason: Message, line?: number): Link[] => [{ hunk, kind: 'module', strength: 3.6, reason, line }];
    const [added, removed] = [hunk.added.findIndex(names), hunk.removed.some(names)];
    if (takesAway(edit, module))
      return link(
        hunk.status === 'removed'
          ? say.suspects.removesModule(quote(baseName(module)))
          : say.suspects.renamesModule(quote(baseName(module))),
      );
    if (hunk.file.endsWith('package.json'))
      return removed && added < 0 ? link(say.suspects.dropsDependency(quote(module))) : [];
    return added >= 0 && !removed
      ? link(
          say.suspects.loadsMissingModule(quote(stringsOf(hunk.added[added] ?? '').at(-1) ?? module)),
          hunk.start + added,
        )
      : [];
  });
}

/** A report does not hold the output of a server that failed to start, so look for what would stop one. */
function flaws({ finding, edits, graph }: Inquiry): Link[] {
  const { message } = finding.symptom;
  if (!DID_NOT_START.test(message) && !/SyntaxError|does not provide an export/.test(message)) return [];
  return graph
    .flaws()
    .slice(0, MOST_FLAWS)
    .flatMap((flaw) =>
      edits.flatMap((edit): Link[] => {
        const name = flaw.name?.toLowerCase() ?? '';
        const dropsExport =
          edit.hunk.file === flaw.target && containsWords(edit.before, name) && !containsWords(edit.after, name);
        const breaksSyntax = !flaw.name && edit.hunk.file === flaw.file && edit.hunk.start <= flaw.line;
        const here = holdsLine(edit, flaw);
        if (!here && !dropsExport && !breaksSyntax && !(flaw.name && !flaw.target && takesAway(edit, flaw.name)))
          return [];
        return [
          {
            hunk: edit.hunk,
            kind: 'module',
            strength: breaksSyntax && !here ? 1.5 : 3,
            reason: say.suspects.leavesFlaw(flaw.problem),
            line: here ? flaw.line : undefined,
          },
        ];
      }),
    );
}

/** With no flaw to be seen, the suspects are the edits to what runs at start-up that take something away. */
function startUp({ finding, edits, graph }: Inquiry): Link[] {
  if (!DID_NOT_START.test(finding.symptom.message)) return [];
  return edits.flatMap((edit): Link[] => {
    const { hunk, role, units } = edit;
    const registers = units.some(({ kind, start }) => kind === 'route' && start === hunk.start);
    const isSetUp = role === 'config' || isPlaywrightConfig(hunk.file) || hunk.file.endsWith('.sql');
    const atLoad = units
      .flatMap((unit) => [unit, ...graph.usersOf(unit)])
      .some(({ kind, scope }) => kind === 'statement' || (kind === 'value' && !scope));
    const risk =
      (isSetUp || (role === 'code' && !/\.([jt]sx|vue|svelte)$/.test(hunk.file) && (registers || atLoad))) &&
      edit.risk();
    return risk && risk >= RISK.loses
      ? [
          {
            hunk,
            kind: 'reach',
            strength: risk / 2,
            risk,
            reason: say.suspects.changesStartUp,
          },
        ]
      : [];
  });
}

/** The run, or a file of it, could not be loaded. */
export const modules: Signal = (inquiry) => [...missingModule(inquiry), ...flaws(inquiry), ...startUp(inquiry)];
