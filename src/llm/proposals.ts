import type { CauseJson } from '../document/schema.ts';
import { roleOf } from '../domain/roles.ts';
import { redact } from '../redaction/redact.ts';
import { weakeningIn } from '../stale-tests/weakening/weakening.ts';
import { applyDiff, diffBetween, filesInDiff } from './apply-diff.ts';
import { whyOffLimits } from './files.ts';
import type { Material } from './inputs.ts';

const LONGEST_DIFF = 8_000;
/** Under any other verdict the app may be broken, and a patched test would hide it. */
const TEST_AT_FAULT = ['drift', 'test-bug', 'data'];
/** These decide what is installed and run, and so whether the tests run at all. */
const RUNS_THE_TESTS =
  /(^|\/)(package\.json|(playwright|vitest|jest)[\w.-]*\.config\.\w+|Makefile|[^/]*\.sh|\.gitlab-ci\.yml|Jenkinsfile)$|^\.(github|circleci|ci)\//;

export type Proposal = Readonly<{ file: string; diff: string }>;
export type Vetted = Readonly<(Proposal & { text: string }) | { refusal: string }>;

/** A model's diff, rewritten so that `git apply` takes it, with the file's new text. `cluster` is as the rules left it. */
export async function vet({ file, diff }: Proposal, cluster: CauseJson, material: Material): Promise<Vetted> {
  const { repository, source, secrets } = material;
  const role = source?.graph.roleOf(file) ?? roleOf(file);
  const offLimits = whyOffLimits(file) ?? (RUNS_THE_TESTS.test(file) && 'it decides how the tests are run');
  if (offLimits) return { refusal: `the file may not be changed: ${offLimits}` };
  if (role === 'test' && (cluster.fromChange === null || !TEST_AT_FAULT.includes(cluster.verdict)))
    return { refusal: 'a test may be changed only once it is shown to be at fault' };
  if (diff.length > LONGEST_DIFF) return { refusal: 'it is too long' };
  if (filesInDiff(diff, file).some((other) => other !== file)) return { refusal: 'it changes another file' };

  const before = (await repository?.readFiles([file]))?.get(file);
  if (before === undefined) return { refusal: 'there is no such file' };
  const applied = applyDiff(diff, new Map([[file, before]]), file);
  if ('problem' in applied) return { refusal: applied.problem };
  const text = applied.edits.get(file) ?? before;
  const weakening = role === 'test' ? weakeningIn(before, text) : addsSleep(before, text) && 'adds a sleep';
  if (weakening) return { refusal: `it ${weakening}` };
  const exact = diffBetween(file, before, text);
  // Redacted, it would no longer apply.
  return redact(exact, secrets) === exact ? { file, diff: exact, text } : { refusal: 'it is next to a secret' };
}

function addsSleep(before: string, after: string): boolean {
  const sleeps = (code: string) => code.split(/\b(?:waitForTimeout|sleep|delay|setTimeout)\s*\(/).length;
  return sleeps(after) > sleeps(before);
}
