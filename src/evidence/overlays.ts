// The error that a dev server lays over the page: Vite's, Next.js's or webpack's.
import type { Capture } from '../domain/capture.ts';
import type { ErrorFact, Fact } from '../domain/failure.ts';
import type { Place } from '../domain/run.ts';
import { say } from '../messages/message.ts';
import { quote, stripAnsi } from '../text/text.ts';
import { framesIn } from './frames.ts';

const LONGEST = 6_000;
const VITE_HINT = /Click outside.{0,20}or fix the code to dismiss/;
const NEXT_HEAD = /\b(Build Error|Failed to compile|(?:Unhandled Runtime|Server) Error|Runtime (\w*Error))\b/;
const WEBPACK_HEAD =
  /(?:Compiled with problems:.*?|\[webpack-dev-server\] )ERROR (?:in )?|(Uncaught runtime errors:) ERROR /;

const PATH = String.raw`(?<=^|[\s[])(?:[A-Z]:)?[\w@$+~.()[\]-]{0,100}[/\\][\w@$+~./\\()[\]-]{1,300}\.[a-z]{1,6}`;
/** `a/b.ts:3:7`, `a/b.ts (3:7)`, `a/b.ts(3,7)`, `a/b.ts 3:7`, or the file alone. */
const PLACE = String.raw`(${PATH})(?:\?\S{0,100}?)?(?:(?::| ?\(| )(\d+)[:,][\d:-]{0,20}\d\)?|:undefined:\w+)?(?=:? |\]|$)`;
/** After the error's own words come its place, an excerpt of the code, a stack or advice. */
const END = new RegExp(
  String.raw` (?:${PLACE}(?!:)|>? ?\d+ +[|│]|[╭,]─*-?\[|at (?:async )?\S+ \(|at \S+:\d|Source\b|Call Stack|Click outside|File was parsed|You may need)`,
);

type Overlay = Readonly<{ text: string; thrown?: string }>;

/** What a reader sees of some lines of an ARIA tree, less the buttons. Its two styles then read the same. */
const ariaText = (lines: readonly string[]) =>
  lines
    .map((line) =>
      /^\s*- (?:text|generic|paragraph|code|heading)\b(?: ("(?:[^"\\]|\\.)*"))?[^:]*(?:: (.*))?/.exec(line),
    )
    .map((match) => (match?.[2] ?? match?.[1] ?? '').replace(/^"(.*)"$/, (_, text) => text.replace(/\\(.)/g, '$1')))
    .join(' ');

const markupText = (markup: string) =>
  markup.replace(/<button\b.{0,4000}?<\/button>|<\/(?:pre|div|p|h\d)>/g, ' ').replace(/<\/?[a-z][^<>]{0,2000}>/g, '');

const flat = (text: string) => stripAnsi(text).replace(/\s+/g, ' ').trim().slice(0, LONGEST);

const from = (text: string, marker: string) => (text.includes(marker) ? text.slice(text.indexOf(marker)) : '');

function vite(lines: readonly string[], dom: string): Overlay | undefined {
  const hint = lines.findIndex((line) => VITE_HINT.test(line));
  const indent = (line = '') => line.search(/\S/);
  // The hint ends the one text that holds everything, or is nested two levels below the overlay's window.
  const start = lines.findLastIndex((line, at) => at <= hint && indent(line) <= Math.max(0, indent(lines[hint]) - 4));
  const text = flat(hint < 0 ? markupText(from(dom, '<vite-error-overlay')) : ariaText(lines.slice(start, hint + 1)));
  return text ? { text: text.replace(/^.*?\[plugin:[^\]]*\] /, '') } : undefined;
}

function next(lines: readonly string[], dom: string): Overlay | undefined {
  const dialog = lines.findIndex((line) => /^\s*- '?dialog "/.test(line) && NEXT_HEAD.test(line));
  const isShown = dialog >= 0 && lines.some((line) => /Next\.js|Call Stack|build process/.test(line));
  const text = flat(isShown ? ariaText(lines.slice(dialog + 1)) : markupText(from(dom, '<div data-nextjs-dialog-')));
  const head = NEXT_HEAD.exec(text);
  if (!head) return undefined;
  const rest = text
    .slice(head.index + head[0].length)
    .replace(/^(?: ?Server| Failed to compile| Next\.js \S+ \S+ \S+)* ?/, '');
  return { text: rest, thrown: /^(Build|Failed)/.test(head[0]) ? undefined : (head[2] ?? '') };
}

/** Its overlay is an iframe, which only some snapshots enter. Its client logs the same words. */
function webpack(lines: readonly string[], dom: string, logged: readonly string[]): Overlay | undefined {
  const isShown = dom.includes('id="webpack-dev-server-client-overlay"');
  const title = lines.findIndex((line) => /Compiled with problems:|Uncaught runtime errors:/.test(line));
  for (const text of [title < 0 ? '' : ariaText(lines.slice(title)), ...(isShown ? logged : [])].map(flat)) {
    const head = WEBPACK_HEAD.exec(text);
    if (!head) continue;
    const rest = text.slice(head.index + head[0].length);
    // A runtime error has its message twice: bare, then at the top of its stack.
    return head[1] ? { text: rest.replace(/^.*?(?=\b\w*Error: )/, ''), thrown: '' } : { text: rest };
  }
  return undefined;
}

function placeIn(text: string): Place | undefined {
  for (const [, file = '', line = 0] of text.matchAll(new RegExp(PLACE, 'g')))
    if (!/node_modules/.test(file)) return { file: file.replaceAll('\\', '/'), line: Number(line) };
  return undefined;
}

/** A failed build is the server's error, and anything else the page's. The file that it names is its first frame. */
export function overlayIn({ snapshot = '', trace }: Capture): (Fact & ErrorFact) | undefined {
  const [lines, dom] = [snapshot.split('\n'), trace?.dom ?? ''];
  const overlay = vite(lines, dom) ?? next(lines, dom) ?? webpack(lines, dom, trace?.consoleErrors ?? []);
  if (!overlay) return undefined;
  const { text, thrown } = overlay;
  const [words = ''] = text.replace(new RegExp(`^${PLACE}:? `), '').split(END, 1);
  const own = words.replace(/(?:[A-Z]:)?(?:\/[\w.@-]+){2,}\/([\w.@-]+\/[\w.@-]+)/g, '$1').slice(0, 300);
  const message = thrown && !own.startsWith(thrown) ? `${thrown}: ${own}` : own;
  if (!message) return undefined;
  const numbered = placeIn(text.replace(new RegExp(`${PATH}:? (?![(\\d])`, 'g'), ''));
  const place = numbered ?? placeIn(text);
  const frames = place ? [place] : framesIn(text);
  const name = place && quote(place.file.split('/').slice(-2).join('/') + (place.line ? `:${place.line}` : ''));
  const summary = say.evidence.overlaySaid(quote(message, 160), name);
  return thrown === undefined
    ? { kind: 'server-error', logged: 'build', message, frames, summary }
    : { kind: 'page-error', message, frames, summary };
}
