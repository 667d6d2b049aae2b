import { containsWords, normalise } from '../../text/words.ts';
import { amountOf, figuresIn, termsOf } from './terms.ts';

/** What the author wrote about an edit. */
export type Statement = Readonly<{
  /** The commit or the pull request has this text, word for word. */
  quotes(text: string): boolean;
  /** The commit has one of these terms. A pull request speaks of too much for one word to count. */
  mentions(terms: Iterable<string>): boolean;
  /** It quotes `to`, or the commit has half of the words that `to` adds to `from`. */
  names(to: string, from: string): boolean;
  /** It gives this number. `inCode` also takes 0.2 for "20%", 650 for "6.50" and 3000 for "3 seconds". */
  gives(amount: number, inCode?: boolean): boolean;
  /** The kind of commit. Each only narrows what matching words show, and none is evidence by itself. */
  disclaims: boolean;
  removes: boolean;
  adds: boolean;
  presents: boolean;
}>;

const DISCLAIMS =
  /\brefactor|\bno (visible|behaviou?r(al)?|functional|ui) change|\btidy|\bclean.?up|\bextract|\bsimplif|\binline\b|\bdedup|重构|简化|整理|清理|抽取|提取/i;
const REMOVES = /\b(remov|drop|retir|hide|delet|replac|rid\b|no longer)|删除|移除|去掉|隐藏|下线|不再/i;
const ADDS = /^(?:\w+(?:\([^)]*\))?!?: *)?(?:add(?:s|ed)?\b|新增|添加|增加)/i;
const PRESENTS =
  /\b(show|display|format|spell|writ|capitali|(upper|lower|title|sentence).?case)|显示|展示|格式|[大小]写/i;

const NUMERALS = [
  'zero one two three four five six seven eight nine ten eleven twelve'.split(' '),
  '零 一 [二两] 三 四 五 六 七 八 九 十'.split(' '),
] as const;
/** Alone, "one" and 一 are mostly articles. */
const SPELLED = NUMERALS[0].map((word, n) =>
  n < 2 ? undefined : new RegExp(`\\b${word}\\b|(?<![一-十百])${NUMERALS[1][n] ?? word}[个条项天次页列行张位]`, 'i'),
);
/** The number of an issue, a ticket or a list's item is no value. */
const REFERENCES = /https?:\/\/\S+|#\d+|\b[A-Z]{2,10}-\d+|^ {0,8}\d+[.)] /gm;
const LONGEST = 20_000;

export function statementOf(message: string, description: string): Statement {
  const text = `${message}\n${description}`.slice(0, LONGEST).replace(REFERENCES, ' ');
  const [whole, terms] = [normalise(text), termsOf(message.slice(0, LONGEST))];
  const amounts = [...figuresIn(text).map(amountOf), ...SPELLED.flatMap((word, n) => (word?.test(text) ? n : []))];
  const scaled = (unit: RegExp, factor: number) => (text.match(unit) ?? []).map((figure) => factor * Number(figure));
  const inOtherUnits = [
    ...scaled(/(?<![\d.])\d+(?:\.\d+)?(?= ?%)/g, 0.01),
    ...scaled(/(?<=\p{Sc})\d+(?:\.\d+)?|(?<![\d.])\d+(?:\.\d\d\b|(?= ?元))/gu, 100),
    ...scaled(/(?<![\d.])\d+(?:\.\d+)?(?= ?(?:s\b|sec|秒))/g, 1000),
  ];
  const quotes = (phrase: string) => containsWords(whole, normalise(phrase));
  return {
    quotes,
    mentions: (wanted) => [...wanted].some((term) => terms.has(term)),
    names(to, from) {
      const old = termsOf(from);
      const fresh = [...termsOf(to)].filter((term) => !old.has(term));
      return quotes(to) || (fresh.length > 0 && fresh.filter((term) => terms.has(term)).length * 2 >= fresh.length);
    },
    gives: (amount, inCode) =>
      [...amounts, ...(inCode ? inOtherUnits : [])].some((given) => Math.abs(given - amount) < 1e-9),
    disclaims: DISCLAIMS.test(message),
    removes: REMOVES.test(message),
    adds: ADDS.test(message),
    presents: PRESENTS.test(message),
  };
}
