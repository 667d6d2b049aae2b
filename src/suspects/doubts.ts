import type { Doubt } from '../domain/case.ts';
import type { CodeGraph } from '../domain/code.ts';
import { factsOf, showsTrouble } from '../domain/failure.ts';
import { ownServiceMayBeDown } from '../domain/own-service.ts';
import { say } from '../messages/message.ts';
import { focusOf, placesShowing } from '../reach/reach.ts';
import { memoizeWeakly } from '../text/collections.ts';
import { quote } from '../text/text.ts';
import { hostOf, pathOf, routeOf } from '../text/urls.ts';
import type { Edit } from './edits.ts';
import { valuesOf } from './fact-values.ts';
import type { Inquiry } from './inquiry.ts';

const SWITCH =
  /feature|\bflags?\b|Flags?\b|[a-z]Enabled\b|_ENABLED\b|\bENABLE_|process\.env|import\.meta\.env|\benviron\b|\bgetenv\b|\benv\.[A-Z]/i;
const CONDITION = /&&|\bif\b|\? /;
const LINES_ABOVE = 4;
const SECRET_FROM_ENVIRONMENT = /process\.env\.(\w*(?:PASS|SECRET|TOKEN|KEY)\w*)/;
const FILE_SYSTEM = /\b(ENOTDIR|EACCES|EPERM|EROFS)\b|ENOENT: [^']{0,60}(mkdir|mkdtemp|copyfile|rename)/;

/** A bare 500, or no answer at all, from a handler that waits on another service. */
function upstream({ finding, graph }: Inquiry): Doubt | undefined {
  if (factsOf(finding, 'server-error').length > 0) return undefined;
  for (const { method, url, status, failure, age } of factsOf(finding, 'request')) {
    const caller =
      age <= 1 && (status >= 500 || (status === 0 && !failure))
        ? graph.serving(method, pathOf(url), 'data').map(graph.outboundCallOf).find(Boolean)
        : undefined;
    if (!caller) continue;
    const summary = say.suspects.callsService(quote(`${method} ${pathOf(url)}`), quote(caller.file));
    return { kind: 'upstream', subject: caller.file, route: routeOf(url), summary };
  }
  return undefined;
}

/** The missing element is only shown when a feature flag or a variable is set. */
export function switchedOff({ finding, graph }: Inquiry): (Doubt & { gate: string }) | undefined {
  if (finding.symptom.element !== 'absent' || showsTrouble(finding)) return undefined;
  for (const { file, line } of focusOf(finding).flatMap((text) => placesShowing(text, graph))) {
    const lines = graph.linesOf(file);
    const conditions = lines.slice(Math.max(0, line - 1 - LINES_ABOVE), line).filter((text) => CONDITION.test(text));
    const names: string[] = conditions.join(' ').match(/[a-z]\w{3,}/gi) ?? [];
    const definitions = lines.filter((text) => names.includes(/^\s*(?:const|let) (\w+) =/.exec(text)?.[1] ?? ''));
    // `darkMode` in a page is `DARK_MODE` in the environment.
    const isVariable = (name: string) =>
      /[a-z][A-Z_]/.test(name) &&
      graph
        .occurrencesOf(name.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase())
        .some((place) => SWITCH.test(graph.linesOf(place.file)[place.line - 1] ?? ''));
    const gate = [...conditions, ...definitions].find(
      (text) => SWITCH.test(text.replace(/>[^<>]*</g, '')) || (text.match(/\w+/g) ?? []).some(isVariable),
    );
    if (gate)
      return {
        kind: 'switch',
        subject: file,
        gate,
        summary: say.suspects.behindSwitch(quote(gate, 70)),
      };
  }
  return undefined;
}

/** The app refused credentials that the test takes from the environment and sends itself, with no form to garble them. */
function staleSecret({ finding, graph, testSteps }: Inquiry): Doubt | undefined {
  const refused = factsOf(finding, 'request').some(
    ({ status, method, age, direct }) => status === 401 && method === 'POST' && age <= 1 && direct,
  );
  const code = [...testSteps.units].flatMap(({ file, start, end }) => graph.linesOf(file).slice(start - 1, end));
  const name = refused ? SECRET_FROM_ENVIRONMENT.exec(code.join('\n'))?.[1] : undefined;
  return name
    ? {
        kind: 'secret',
        subject: name,
        summary: say.suspects.secretRefused(quote(name)),
      }
    : undefined;
}

function runnerDisk({ finding: { symptom } }: Inquiry): Doubt | undefined {
  const code = FILE_SYSTEM.exec(symptom.headline)?.[0].split(':')[0];
  return code ? { kind: 'disk', subject: code, summary: say.suspects.runnerFolderUnusable(quote(code)) } : undefined;
}

/** The server could not use a folder, which the environment usually names. */
function serverDisk({ finding }: Inquiry): Doubt | undefined {
  const code = FILE_SYSTEM.exec(factsOf(finding, 'request', 'server-error').map(valuesOf).join())?.[0].split(':')[0];
  return code ? { kind: 'storage', subject: code, summary: say.suspects.serverFolderUnusable(quote(code)) } : undefined;
}

/** Nothing else went wrong, and the last thing that happened was a request that may always fail. */
function background({ finding }: Inquiry): Doubt | undefined {
  const request = !showsTrouble(finding)
    ? finding.background?.find(
        (fact) => fact.kind === 'request' && fact.age === 0 && !/\.(js|css)$/.test(pathOf(fact.url)),
      )
    : undefined;
  return request?.kind === 'request'
    ? { kind: 'background', subject: hostOf(request.url), summary: say.suspects.whilePageLoaded(request.summary) }
    : undefined;
}

const flawedFiles = memoizeWeakly(
  (graph: CodeGraph) => new Set(graph.flaws().flatMap(({ file, target }) => [file, target])),
);

/** Whether an edit could keep a server from starting, or crash it. Which server runs it is not known. */
function mayStopServer({ hunk, role, units, kind, logic }: Edit, flawed: ReadonlySet<string | undefined>): boolean {
  if (flawed.has(hunk.file) || hunk.status === 'removed' || hunk.status === 'renamed') return true;
  if (role === 'test' || role === 'style') return false;
  const runsAtLoad = units.some((unit) => unit.kind === 'statement' || (unit.kind === 'value' && !unit.scope));
  return logic && (runsAtLoad || kind === 'alters');
}

/** A service that may be the repository's is down, and the change's code looks harmless to it. */
function downByItself({ finding, edits, graph }: Inquiry): Doubt | undefined {
  if (!finding.outage || !ownServiceMayBeDown(finding)) return undefined;
  return edits.some((edit) => mayStopServer(edit, flawedFiles(graph)))
    ? undefined
    : { kind: 'outage', subject: finding.outage.target, summary: finding.outage.summary };
}

/** A cause outside the change that would fit the failure, though nothing in the run proves it. */
export const doubtOf = (inquiry: Inquiry): Doubt | undefined =>
  inquiry.finding.outage
    ? downByItself(inquiry)
    : (runnerDisk(inquiry) ??
      serverDisk(inquiry) ??
      upstream(inquiry) ??
      switchedOff(inquiry) ??
      staleSecret(inquiry) ??
      background(inquiry));
