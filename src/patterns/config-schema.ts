import * as z from 'zod';
import { CATEGORIES, VERDICTS } from '../domain/verdict.ts';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A key with nothing after it says nothing. */
const isBlank = (value: unknown): boolean => value === null || value === undefined || value === '';

const looseName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** An object whose keys may be in any case: `rootCause`, `root-cause`, `ROOT_CAUSE`. */
function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape);
  const known = `Use the fields ${names.join(', ')}.`;
  return z.preprocess(
    (input, context) => {
      if (!isRecord(input)) return input;
      const found = new Map<string, unknown>();
      for (const [key, value] of Object.entries(input)) {
        const name = names.find((candidate) => looseName(candidate) === looseName(key));
        if (name === undefined || found.has(name)) {
          const message = name ? 'is given twice|Keep one of them.' : `is not a known field|${known}`;
          context.addIssue({ code: 'custom', path: [key], message });
        } else if (!isBlank(value)) found.set(name, value);
      }
      return Object.fromEntries(found);
    },
    z.object(shape, `is not a set of fields|${known}`),
  );
}

// Each message is "cause|remedy".
const text = (limit: number) =>
  z
    .string({
      error: ({ input }) => (input === undefined ? 'is missing|Add it.' : 'is not text|Put it in single quotes.'),
    })
    .trim()
    .min(1, 'is empty|Fill it in or remove it.')
    .max(limit, `is longer than ${limit} characters|Shorten it.`);

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.preprocess(
    (input) =>
      typeof input === 'string' ? (values.find((value) => looseName(value) === looseName(input)) ?? input) : input,
    z.enum(values, `is not a known value|Use one of ${values.join(', ')}.`),
  );

/** A single text stands for a list of one. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess(
    (input) => (typeof input === 'string' ? [input] : input),
    z.array(item, 'is not a list|Start each entry with "- ".').max(500, 'has more than 500 entries|Remove some.'),
  );

const id = text(80).toLowerCase();
const verdictOrNone = oneOf([...VERDICTS.filter((verdict) => verdict !== 'unknown'), 'none']);

const pattern = fields({
  id,
  match: text(1000).optional(),
  contains: text(1000).optional(),
  category: oneOf(CATEGORIES).optional(),
  verdict: verdictOrNone.optional(),
  title: text(80).optional(),
  rootCause: text(400).optional(),
  suggestions: listOf(text(400)).optional(),
  links: listOf(text(400).regex(/^https?:\/\/\S+$/, 'is not a web address|Start it with https://.')).optional(),
});

const quarantined = fields({
  test: text(1000),
  file: text(400).optional(),
  project: text(200).optional(),
  until: text(40).pipe(z.iso.date('is not a date|Write the last day as year-month-day, such as 2027-02-01.')),
  reason: text(400),
});

export const configSchema = fields({
  quarantine: listOf(quarantined).default([]),
  patterns: listOf(pattern).default([]),
  disable: listOf(id).default([]),
  tags: z.record(z.string(), verdictOrNone, 'is not a set of tags|Write one "TAG: verdict" on each line.').default({}),
});

export type ConfigFields = z.infer<typeof configSchema>;
export type PatternEntry = z.infer<typeof pattern>;
