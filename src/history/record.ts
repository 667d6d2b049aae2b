// The stored form of a history.

import * as z from 'zod';
import { UserError } from '../domain/user-error.ts';
import { LABEL_SOURCES, VERDICTS } from '../domain/verdict.ts';
import { type Message, say } from '../messages/message.ts';
import type { History } from './history.ts';

const VERSION = 1;

const label = z.object({ verdict: z.enum(VERDICTS), by: z.enum(LABEL_SOURCES) });
const at = z.iso.datetime();
// There can be hundreds of thousands of these, which one test checks far faster than a schema for each.
const keys = z.custom<string[]>((value) => Array.isArray(value) && value.every((key) => typeof key === 'string'));
const positions = z.custom<number[]>((value) => Array.isArray(value) && value.every(Number.isInteger));

export const pastCauseSchema = z.object({
  id: z.string(),
  title: z.string(),
  titles: z.object({ zh: z.string().optional() }).optional(),
  traits: z.record(z.string(), z.number().positive()),
  label: label.optional(),
});

const recordSchema = z.object({
  historyVersion: z.literal(VERSION),
  tests: keys,
  runs: z.array(
    z.object({
      id: z.string(),
      at,
      commit: z.string().optional(),
      change: z.string().optional(),
      results: z.string(),
      failures: z.array(
        z.object({
          signature: z.string(),
          amountsHash: z.string().optional(),
          titleHash: z.string().optional(),
          cause: z.string().optional(),
          tests: positions,
          retrySeconds: z.number().nonnegative().optional(),
        }),
      ),
      causes: z.array(pastCauseSchema),
    }),
  ),
  corrections: z.array(pastCauseSchema.extend({ label, at, pullRequest: z.int() })),
  includes: z.array(z.int()),
  // Only a cache, so damage to it does not cost the record.
  replies: z
    .array(z.object({ key: z.string(), at, reply: z.string() }))
    .optional()
    .catch(undefined),
});

export class NewerRecordError extends UserError {}

export const writeRecord = (history: History): string => JSON.stringify({ historyVersion: VERSION, ...history });

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined for a damaged record. Fields that a later release added are ignored. */
export function readRecord(name: Message, text: string): History | undefined {
  const stored = parse(text);
  const version = (stored as { historyVersion?: unknown } | null | undefined)?.historyVersion;
  if (typeof version === 'number' && version > VERSION) {
    throw new NewerRecordError(say.history.recordNewer(name, version, VERSION), say.history.upgrade);
  }
  const { data } = recordSchema.safeParse(stored);
  if (!data) return undefined;
  const { historyVersion: _, ...history } = data;
  return history;
}
