// Takes out of a reply whatever names a file, line, commit or link that the model was not given, or clears the change.
import type { Span } from './context.ts';
import type { Reply } from './reply.ts';

export type Supplied = Readonly<{
  /** All that the model read: the context and the tools' output. */
  text: string;
  spans: readonly Span[];
  /** Pages of documentation, and addresses that the test requested. A link that a report merely spells out is neither. */
  addresses: readonly string[];
  /** The failure is shown not to come from the change. */
  isCleared?: boolean;
}>;

/** Far more than is kept. */
const LONGEST_READ = 4_000;
const SENTENCE_END = /(?<=[.!?]\s)|(?<=[。！？\n])/;
const ADDRESS = /(?:\b[a-z][a-z\d+]{1,15}:\/\/|\bwww\.)[\w\-.~:/?#@!$&*+,;=%]+/gi;
const PATH = /([\w@~./-]+)(?:(?::|#L)(\d+)(?:[-–]L?(\d+))?)?(\()?/g;
const FILE_NAME =
  /[\w-]\.([cm]?[jt]sx?|vue|svelte|astro|py|rb|go|php|java|kt|cs|rs|sql|html?|ejs|hbs|s?css|json|ya?ml|toml|md|sh|xml|csv)$/;
const NOT_A_FILE = /^(node|next|nuxt|vue|react|express|nest|ember|angular|chart|three|d3)\.js$/i;
const LINE = /\blines? (\d+)(?:(?:[-–]| to | and )(\d+))?|第\s?(\d+)(?:\s?[-–至到]\s?(\d+))?\s?行/gi;
const COMMIT = /\b(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}\b|(?<=\bcommit `?)[\da-f]{7,40}\b/g;
const CLEARS = [
  /\b(?:safe|fine|ok(?:ay)?|ready|good) to merge|\b(?:can|may) (?:safely )?(?:be (?:safely )?)?merged?\b(?! (?:the|both|with|into) )|\bmerge (?:it |this )?anyway/i,
  /\b(?:unrelated to|not (?:related to|caused by|due to)|nothing to do with) (?:this|the|your) (?:change|PR|pull request)\b(?! (?:to|in|of) )/i,
  /可以?(?:安全地?|放心|直接)合并|与(?:本次|此次|这次|该|此)(?:变更|改动|更改|修改| ?PR ?)无关/,
];

/** `from` is 0 for a file that is named without a line. */
function placesIn(text: string): Span[] {
  return [...text.matchAll(PATH)].flatMap(([, path = '', from = '0', to = from, call]) => {
    const file = path.replace(/^\.?\/+/, '').replace(/\.{1,3}$/, '');
    return FILE_NAME.test(file) && !call && !NOT_A_FILE.test(file) ? { file, from: Number(from), to: Number(to) } : [];
  });
}

const holds = (spans: readonly Span[], line: number) => spans.some(({ from, to }) => from <= line && line <= to);

function linksAreKnown(sentence: string, { text, addresses }: Omit<Supplied, 'spans'>): boolean {
  const isKnown = (address: string) =>
    addresses.some((one) => one.startsWith(address) && /^([/?#]|$)/.test(one.slice(address.length))) ||
    (/^\w+:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/|$)/.test(address) && text.includes(address));
  return (sentence.match(ADDRESS) ?? []).every((address) => isKnown(address.replace(/[.,;:!?/]{1,4}$/, '')));
}

function checkerOf(supplied: Supplied): (sentence: string) => boolean {
  const { text, spans } = supplied;
  const known = [...spans, ...placesIn(text)];
  const spansOf = (name: string) => known.filter(({ file }) => `/${file}`.endsWith(`/${name}`));

  return (sentence) => {
    const rest = sentence.replace(ADDRESS, ' ');
    const places = placesIn(rest);
    const inReach = places.length > 0 ? places.flatMap(({ file }) => spansOf(file)) : known;
    const lines = [...rest.matchAll(LINE)].flatMap(([, ...numbers]) => numbers.filter(Boolean).map(Number));
    return (
      (supplied.isCleared || !CLEARS.some((claim) => claim.test(sentence))) &&
      linksAreKnown(sentence, supplied) &&
      places.every(({ file, from, to }) =>
        from ? holds(spansOf(file), from) && holds(spansOf(file), to) : spansOf(file).length > 0,
      ) &&
      lines.every((line) => holds(inReach, line)) &&
      (rest.match(COMMIT) ?? []).every((sha) => text.includes(sha))
    );
  };
}

/** The file that was shown, named in full, as in a diff's header, or by an ending that only it has. */
function fileMeantBy(name: string, spans: readonly Span[]): string | undefined {
  const files = [...new Set(spans.map(({ file }) => file))];
  const ending = `/${name.replace(/^[.ab]?\//, '')}`;
  const alike = files.filter((file) => `/${file}`.endsWith(ending));
  return files.find((file) => file === name || `/${file}` === ending) ?? (alike.length === 1 ? alike[0] : undefined);
}

/** Prose loses the whole sentence, since the rest of it rests on what was made up. A field may be left empty. */
export function grounded(reply: Reply, supplied: Supplied): Reply {
  const isFounded = checkerOf(supplied);
  const founded = (prose: string) => prose.slice(0, LONGEST_READ).split(SENTENCE_END).filter(isFounded).join('').trim();
  return {
    ...reply,
    summary: founded(reply.summary),
    rootCause: founded(reply.rootCause),
    suggestions: reply.suggestions.map(founded).filter(Boolean),
    suspects: reply.suspects.flatMap(({ file: name, line, reason }) => {
      const file = fileMeantBy(name, supplied.spans);
      const spans = supplied.spans.filter((span) => span.file === file);
      return file && (line === 0 || holds(spans, line)) ? { file, line, reason: founded(reason) } : [];
    }),
    codeDiffs: reply.codeDiffs.flatMap(({ file: name, diff }) => {
      const file = fileMeantBy(name, supplied.spans);
      return file ? { file, diff } : [];
    }),
    docLinks: reply.docLinks.filter((link) => supplied.addresses.includes(link)),
  };
}

export const hasOnlyKnownLinks = (reply: Reply, supplied: Omit<Supplied, 'spans'>): boolean =>
  [reply.summary, reply.rootCause, ...reply.suggestions, ...reply.suspects.map(({ reason }) => reason)].every((prose) =>
    linksAreKnown(prose, supplied),
  );
