// What looks like an outage, or like a feature that is off, may be the change's own setting.
import { factsOf } from '../../domain/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import { isLocalHost } from '../../text/urls.ts';
import { containsWords } from '../../text/words.ts';
import { switchedOff } from '../doubts.ts';
import type { Line, Sides } from '../edit-kind.ts';
import { holdsLine, lineWith } from '../edits.ts';
import type { Clue, Matcher } from '../inquiry.ts';

const VARIABLE = /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/g;
const ADDRESS = /https?:|url|\bhost|port\b|proxy|endpoint|origin|\blisten\(|timeout/;
const PORT = /port|listen|:\d|url|host/i;
const CREDENTIAL = /key|token|secret|authorization|bearer/;

const clue = (direct: boolean, reason: Message, line?: number): Clue => ({ kind: 'setting', direct, reason, line });

export const outageSetting: Matcher = ({ finding, graph, edits, mayShow }) => {
  const { outage } = finding;
  if (!outage) return undefined;
  const said = [outage.said, ...factsOf(finding, 'server-error').map(({ message }) => message)].join(' ');
  const variables: string[] = outage.kind === 'setting' ? (said.match(VARIABLE) ?? []) : [];
  const [host = '', port = ''] = outage.target.startsWith('/') ? [] : outage.target.split(':');
  const names = [...variables, port, /^(localhost|[\d.]+)$/.test(host) ? '' : host].filter(Boolean);
  // A number is a port only on a line about an address.
  const has = (lines: readonly Line[], name: string) =>
    lines.some(({ text }) => containsWords(text, name) && (name !== port || PORT.test(text)));
  const isOn = (side: keyof Sides, name: string) => edits.some((edit) => has(edit[side], name));
  const isOld = (name: string) =>
    graph.occurrencesOf(name).some((place) => !edits.some((edit) => holdsLine(edit, place)));
  const [dropped, brought] = [
    names.filter((name) => !isOn('added', name)),
    names.filter((name) => !isOn('removed', name)),
  ];

  return (edit) => {
    if (edit.kind === 'inert' || !/^(code|config|test)$/.test(edit.role)) return undefined;
    const lost = dropped.find((name) => has(edit.removed, name));
    // Code that stops reading a variable does not unset it.
    if (lost)
      return clue(!(variables.includes(lost) && edit.role === 'code'), say.suspects.removesSetting(quote(lost)));
    const gained = brought.find((name) => has(edit.added, name));
    if (gained) {
      // A new file that names the right address of a service that is down did not take it down.
      const redirects = edit.lostTokens.length > 0 || (edit.role === 'code' && !isLocalHost(host));
      return clue(
        !isOld(gained) && (redirects || (variables.includes(gained) && edit.role === 'code')),
        say.suspects.addsSetting(quote(gained)),
        lineWith(edit, gained),
      );
    }
    if (outage.firstHand || !(mayShow(edit) || edit.role === 'config')) return undefined;

    const status = String(outage.status);
    // A handler that turns a failed call into this status only reports the outage.
    if (edit.gainedTokens.includes(status) && !/catch|except|\.ok\b|\.status\b(?!\()/.test(edit.after))
      return clue(false, say.suspects.addsStatus(status), lineWith(edit, status));
    const subject = outage.kind === 'credentials' ? CREDENTIAL : ADDRESS;
    const isValue = (token: string) => /^(\d|"\S+"$|[A-Z]+_)/.test(token);
    const changesValue = edit.removed.some(
      ({ text, tokens }) =>
        subject.test(text.toLowerCase()) && tokens.some((token) => isValue(token) && edit.lostTokens.includes(token)),
    );
    return changesValue && outage.kind !== 'setting'
      ? clue(
          false,
          subject === ADDRESS ? say.suspects.changesAddress : say.suspects.changesCredentials,
          lineWith(edit, subject),
        )
      : undefined;
  };
};

/** The missing element is behind a switch, and the change is what turns it. */
export const flippedSwitch: Matcher = (inquiry) => {
  const plain = (text: string) => text.replace(/[_-]/g, '').toLowerCase();
  const gate = switchedOff(inquiry)?.gate.replace(/<.*/, '') ?? '';
  const names = (gate.match(/\w*[a-z][A-Z_]\w+|[A-Z]+_\w+|(?<=['"])[\w-]{5,}/g) ?? []).map(plain);
  return ({ kind, logic, removed, lostTokens }) => {
    const sets = removed.some(
      ({ text, tokens }) =>
        !/\bif\b|&&|</.test(text) &&
        names.some((name) => containsWords(plain(text), name)) &&
        tokens.some((token) => lostTokens.includes(token)),
    );
    return sets && kind === 'alters' && logic ? clue(true, say.suspects.changesSwitch) : undefined;
  };
};
