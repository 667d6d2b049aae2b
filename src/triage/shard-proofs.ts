// A shard's experiments travel in its digest, each on the failures that it is about, and are applied by the last job.
import { hunksOf } from '../change/hunks.ts';
import { type Cause, failuresIn, type Judged } from '../domain/case.ts';
import type { Change, Hunk } from '../domain/change.ts';
import { type Failure, isFlaky } from '../domain/failure.ts';
import type { FileRole } from '../domain/roles.ts';
import type { Attempt, TestError } from '../domain/run.ts';
import type { ProvenHunk, ShardProof, StoredText } from '../domain/shard-proof.ts';
import type { Attributed } from '../domain/suspect.ts';
import { type Message, restored, translationsOf, word } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { confidenceOf } from '../verdicts/judge.ts';

/** By a failure's newest attempt, or its error of the run. Not by name, which two jobs of a matrix can share. */
export type ShardProofs = ReadonlyMap<Attempt | TestError, ShardProof>;

type Setting = Readonly<{ change: Change; roleOf(file: string): FileRole }>;

const holderOf = ({ test, attempt }: Failure) =>
  test ? test.attempts.findLast(({ errors }) => errors.length > 0) : attempt.errors[0];
const stored = (message: Message): StoredText => ({ en: word(message, 'en'), ...translationsOf(message) });
const messageOf = (text: StoredText): Message => restored(text.en, text);

export function proofsOf(causes: readonly Cause[], change: Change | undefined): ShardProofs {
  const proofs = new Map<Attempt | TestError, ShardProof>();
  for (const cause of causes) {
    const [{ finding, experiments, ruling, candidates }] = cause.cases;
    if (!experiments || !change) continue;
    const { rule, verdict, fromChange, because, decidedBy } = ruling;
    const proof = {
      base: change.base,
      head: change.head,
      runs: experiments.runs,
      summary: stored(experiments.summary),
      ruling:
        decidedBy === 'experiment' ? { rule, verdict, fromChange, because: because && stored(because) } : undefined,
      suspects: candidates.map(({ hunk: { file, start }, commit, confirmed = false, links }) => ({
        file,
        start,
        commit: commit.sha,
        confirmed,
        reason: stored(links[0].reason),
      })),
    };
    for (const failure of failuresIn(cause)) {
      const holder = holderOf(failure);
      if (holder) proofs.set(holder, { ...proof, ranIt: failure === finding, wasFlaky: isFlaky(failure) });
    }
  }
  return proofs;
}

function proofOf(failure: Failure, { base, head }: Change): ShardProof | undefined {
  const proof = holderOf(failure)?.proof;
  return proof?.base === base && proof.head === head && proof.wasFlaky === isFlaky(failure) ? proof : undefined;
}

function suspectOf(proven: ProvenHunk, { ranked }: Judged, { change, roleOf }: Setting): Attributed[] {
  const { file, start, confirmed } = proven;
  const holdsIt = (hunk: Hunk) => hunk.file === file && hunk.start <= start && start <= hunk.start + hunk.added.length;
  const known = ranked.find(({ hunk }) => hunk.file === file && hunk.start === start);
  const hunk =
    known?.hunk ??
    change.files
      .filter(({ path }) => path === file)
      .flatMap(hunksOf)
      .find(holdsIt);
  const commit = change.commits.find(({ sha }) => sha === proven.commit);
  if (!hunk || !commit) return [];
  const [link = { kind: 'reach', direct: false, strength: 1 } as const, ...others] = known?.links ?? [];
  const first = { ...link, direct: link.direct || confirmed, reason: messageOf(proven.reason) };
  const unknown = { role: roleOf(file), anchor: `${file}#`, score: 1, edit: 'alters', reached: true } as const;
  return [{ ...unknown, ...known, hunk, commit, confirmed, links: [first, ...others] }];
}

function applied(c: Judged, { runs, summary, ruling, suspects }: ShardProof, setting: Setting): Judged {
  const experiments = { runs, summary: messageOf(summary) };
  if (!ruling) return { ...c, experiments };
  const { rule, fromChange, because } = ruling;
  const candidates = fromChange ? suspects.flatMap((proven) => suspectOf(proven, c, setting)) : [];
  return {
    ...c,
    experiments,
    candidates,
    ranked: fromChange ? candidates : c.ranked,
    onBase: rule === 'same-on-base' ? 'fails' : fromChange ? 'passes' : c.onBase,
    ruling: {
      ...ruling,
      because: because && messageOf(because),
      confidence: confidenceOf(rule),
      decidedBy: 'experiment',
    },
  };
}

const cureOf = (proof: ShardProof | undefined): string =>
  (proof?.suspects ?? [])
    .flatMap(({ file, start, confirmed }) => (confirmed ? `${file}:${start}` : []))
    .sort()
    .join('\n');

/** Equal for proofs that agree. */
const answerOf = (proof: ShardProof | undefined): string =>
  proof ? JSON.stringify([proof.ruling?.rule, proof.ruling?.fromChange, cureOf(proof)]) : '';

/** The cause, split where the shards' answers differ. Failures with no answer go with one that does not clear them. */
function partsOf(cause: Cause, setting: Setting): { cause: Cause; proof?: ShardProof }[] {
  const members = cause.cases.flatMap((c) =>
    [c.finding, ...c.alike].map((failure) => ({ c, failure, proof: proofOf(failure, setting.change) })),
  );
  const rankOf = (proof?: ShardProof) => [true, null, false].indexOf(proof?.ruling?.fromChange ?? null);
  const [main] = members.flatMap(({ proof }) => proof ?? []).sort((a, b) => rankOf(a) - rankOf(b));
  if (!main || cause.cases[0].ruling.decidedBy) return [{ cause }];
  const byDefault = main.ruling?.fromChange === false ? undefined : main;
  const groups = groupBy(members, ({ proof }) => answerOf(proof ?? byDefault));
  return [...groups].map(([answer, group]) => {
    const [first, ...rest] = [...groupBy(group, ({ c }) => c)]
      .map(([c, [{ failure }, ...others]]) => ({
        judged: {
          ...c,
          finding: failure === c.finding ? c.finding : { ...c.finding, ...failure },
          alike: others.map((other) => other.failure),
        },
        proof: [proofOf(failure, setting.change), ...others.map(({ proof }) => proof)].find((proof) => proof?.ranIt),
      }))
      .sort((a, b) => Number(!a.proof) - Number(!b.proof));
    const proof = first?.proof ?? group.find((member) => member.proof)?.proof;
    const c = first?.judged ?? cause.cases[0];
    const lead = proof ? applied(c, proof, setting) : c;
    const id = answer === answerOf(main) ? cause.id : shortHash(`${cause.id}\n${lead.finding.key}`, cause.id.length);
    return { cause: { id, cases: [lead, ...rest.map(({ judged }) => judged)] }, proof };
  });
}

/** `proven` are the causes that a shard experimented on. Those that one revert cures are one. */
export function withShardProofs(
  causes: readonly Cause[],
  setting?: Setting,
): { proven: Cause[]; open: readonly Cause[] } {
  if (!setting) return { proven: [], open: causes };
  const parts = causes.flatMap((cause) => partsOf(cause, setting));
  const cured = groupBy(
    parts.filter(({ proof }) => proof),
    ({ cause, proof }) => cureOf(proof) || cause,
  );
  const proven = [...cured.values()].map(
    ([{ cause }, ...rest]): Cause => ({ ...cause, cases: [...cause.cases, ...rest.flatMap((one) => one.cause.cases)] }),
  );
  return { proven, open: parts.flatMap(({ cause, proof }) => (proof ? [] : cause)) };
}
