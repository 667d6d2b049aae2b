import { factsOf, type Outage } from '../../domain/failure.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { containsWords } from '../../text/words.ts';
import { switchedOff } from '../doubts.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { LONGEST } from '../fact-values.ts';
import type { Inquiry, Signal } from '../inquiry.ts';
import { RISK } from '../risk.ts';
import { surplus } from '../tokens.ts';

const ADDRESS = /https?:|url|\bhost|port\b|proxy|endpoint|origin|\blisten\(/;
const CREDENTIAL = /key|token|secret|authorization|bearer/;
const SUBJECTS: Readonly<Record<Outage['kind'], RegExp | undefined>> = {
  unreachable: ADDRESS,
  unavailable: ADDRESS,
  credentials: CREDENTIAL,
  setting: undefined,
};
const SHORTEST_SANE_TIMEOUT_MS = 1000;

const valuesIn = (lines: readonly string[], subject: RegExp) =>
  lines
    .filter((line) => subject.test(line.toLowerCase()))
    .flatMap((line) => line.match(/\b\d[\d.]*\b|\b[A-Z][A-Z\d]*_[A-Z\d_]+\b|(?<=["'`/])[\w.-]{3,}/g) ?? []);

function settingLink(
  edit: Edit,
  outage: Outage,
  inquiry: Inquiry,
): Pick<Link, 'strength' | 'reason' | 'line'> | undefined {
  const { finding, edits } = inquiry;
  const { weight } = inquiry.reachOf(edit);
  const isNew = (text: string) =>
    containsWords(edit.after, text) && !edits.some(({ before }) => containsWords(before, text));
  const at = (text: string) => lineWhere(edit, (line) => containsWords(line, text));

  const complaint = quote(outage.said ?? '', LONGEST.message);
  const said = [complaint, ...factsOf(finding, 'server-error').map(({ message }) => message)].join(' ');
  const variables = outage.kind === 'setting' ? (said.match(/\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/g) ?? []) : [];
  const [host = '', port = ''] = outage.target.startsWith('/') ? [] : outage.target.split(':');
  const names = [...variables, port, /^(localhost|[\d.]+)$/.test(host) ? '' : host].filter(Boolean);
  const dropped = names.find(
    (text) =>
      containsWords(edit.before, text.toLowerCase()) &&
      !edits.some(({ after }) => containsWords(after, text.toLowerCase())),
  );
  if (dropped) return { strength: 3, reason: say.suspects.removesSetting(quote(dropped)) };
  const named = names.find((text) => isNew(text.toLowerCase()));
  if (named)
    return {
      strength: 3,
      reason: say.suspects.addsSetting(quote(named)),
      line: at(named.toLowerCase()),
    };
  if (outage.firstHand || (weight < 0.3 && edit.role !== 'config')) return undefined;

  const status = String(outage.status);
  const limit = Number(/timeout\w*\W{1,4}(\d[\d_]*)/.exec(edit.after)?.[1]?.replaceAll('_', ''));
  if (limit < SHORTEST_SANE_TIMEOUT_MS && !edit.hunk.file.endsWith('.py') && isNew(String(limit))) {
    return {
      strength: 1.5,
      reason: say.suspects.shortensCallTimeout(limit),
      line: at(String(limit)),
    };
  }
  // A handler that turns a failed call into this status only reports the outage.
  if (isNew(status) && /\bif\b/.test(edit.after) && !/catch|except|\.ok\b|\.status/.test(edit.after)) {
    return {
      strength: 1.5,
      reason: say.suspects.addsStatus(status),
      line: at(status),
    };
  }

  const subject = outage.kind === 'unavailable' && outage.status !== 502 ? undefined : SUBJECTS[outage.kind];
  if (!subject || !(subject.test(edit.before) || subject.test(edit.after))) return undefined;
  const stillThere = edits
    .filter(({ hunk }) => hunk.file === edit.hunk.file)
    .flatMap(({ hunk }) => valuesIn(hunk.added, /./));
  const [lost] = surplus(valuesIn(edit.hunk.removed, subject), stillThere);
  return lost
    ? {
        strength: 1 + weight / 2,
        reason: subject === ADDRESS ? say.suspects.changesAddress : say.suspects.changesCredentials,
      }
    : undefined;
}

/** What looks like an outage may be the change pointing the app at the wrong place. */
export const settings: Signal = (inquiry) => {
  const { outage } = inquiry.finding;
  return inquiry.edits.flatMap((edit): Link[] => {
    const link = outage && /^(code|config|test)$/.test(edit.role) ? settingLink(edit, outage, inquiry) : undefined;
    return link ? [{ hunk: edit.hunk, kind: 'setting', ...link }] : [];
  });
};

/** The missing element is behind a switch, and the change is what turns it. */
export const flippedSwitch: Signal = (inquiry) => {
  const gate = switchedOff(inquiry)?.gate.replace(/<.*/, '') ?? '';
  const names = (gate.match(/\w*[a-z][A-Z_]\w+|[A-Z]+_\w+|(?<=['"])[\w-]{5,}/g) ?? []).map((name) =>
    name.replace(/[_-]/g, '').toLowerCase(),
  );
  return inquiry.edits.flatMap((edit): Link[] => {
    const sets = (line: string) =>
      !/\bif\b|&&|</.test(line) && names.some((name) => containsWords(line.replace(/[_-]/g, '').toLowerCase(), name));
    const line = edit.hunk.removed.find(sets);
    const isData = edit.role !== 'code';
    return line && (isData ? !edit.hunk.added.includes(line) : edit.risk() >= RISK.loses)
      ? [
          {
            hunk: edit.hunk,
            kind: 'setting',
            strength: 2.4,
            reason: say.suspects.changesSwitch,
          },
        ]
      : [];
  });
};
