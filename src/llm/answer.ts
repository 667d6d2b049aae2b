// A model's checked reply with the account of how it came about, and its form in the cache.
import * as z from 'zod';
import { modelDiagnosis } from '../document/model-schema.ts';
import { roleOf } from '../domain/roles.ts';
import { redactDeep } from '../redaction/deep.ts';
import { redact } from '../redaction/redact.ts';
import { shortHash } from '../text/hash.ts';
import type { Briefing } from './briefing.ts';
import type { Consultant } from './consultant.ts';
import { textOf } from './context.ts';
import { hasOnlyKnownLinks } from './grounding.ts';
import type { Material } from './inputs.ts';
import { parseJson } from './json.ts';
import { instructionsFor, questionFor, type Task } from './prompt.ts';
import { replySchema } from './reply.ts';

/** Part of every key, so an answer in another form is never looked up. */
const CACHE_VERSION = 1;

const answerSchema = z.object({
  reply: replySchema,
  analysisMode: z.enum(['single', 'agent']),
  contextUsed: modelDiagnosis.contextUsed.unwrap(),
  steps: modelDiagnosis.steps,
  cutShort: modelDiagnosis.cutShort,
});

export type Answer = z.infer<typeof answerSchema>;

/** Of the cause, the code, the model and the language. Logs, times and past results differ in every run, and are left out. */
export function cacheKeyOf(briefing: Briefing, task: Task, consultant: Consultant, material: Material): string {
  const { id, verdict, fromChange, rule, tests, error } = briefing.cluster;
  const { identity, promptSize, images } = consultant;
  const cause = [id, verdict, fromChange, rule, tests[0]?.signature ?? error.message];
  const hunks = briefing.change?.hunks ?? briefing.cause.cases[0].candidates.map(({ hunk }) => hunk);
  const code = [
    briefing.parts.filter(({ name }) => ['source', 'test', 'suspect'].includes(name)).map(textOf),
    hunks.flatMap(({ id, file, added, removed }) => (roleOf(file) === 'inert' ? [] : [[id, added, removed]])),
  ];
  // With tools, any file may have counted.
  const reach = task.hasTools && [material.change?.head ?? treeOf(material), material.testRunner !== undefined];
  const asked = [instructionsFor(task.language), questionFor(task)];
  const hash = shortHash(JSON.stringify([cause, code, reach, identity, promptSize, images, asked]), 32);
  return `${CACHE_VERSION}:${hash}`;
}

function treeOf({ source }: Material): string {
  const files = source?.graph.files ?? [];
  return shortHash(JSON.stringify(files.map((file) => [file, source?.graph.linesOf(file)])), 32);
}

/** A fork can write its own pull request's record, so a stored reply may not bring a link of its own either. */
export function readAnswer(stored: string | undefined, { parts, addresses }: Briefing): Answer | undefined {
  const { data } = answerSchema.safeParse(parseJson(stored ?? ''));
  return data && hasOnlyKnownLinks(data.reply, { text: parts.map(textOf).join('\n'), addresses }) ? data : undefined;
}

export function writeAnswer({ reply, ...account }: Answer, secrets: readonly string[]): string {
  // With a mask in it, a diff would pass for one that has no secret.
  const codeDiffs = reply.codeDiffs.filter(({ diff }) => redact(diff, secrets) === diff);
  return JSON.stringify(redactDeep({ ...account, reply: { ...reply, codeDiffs } }, secrets));
}
