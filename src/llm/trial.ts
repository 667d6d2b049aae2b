// A model's diffs, as one patch. With a test runner it is run, and only a pass makes it verified.
import type { CauseJson } from '../document/schema.ts';
import { failuresIn } from '../domain/case.ts';
import { isIntermittent } from '../domain/failure.ts';
import { type Message, say } from '../messages/message.ts';
import { tryOut } from '../stale-tests/verify.ts';
import { quote } from '../text/text.ts';
import type { Material, Topic } from './inputs.ts';
import { type Proposal, vet } from './proposals.ts';

const MOST_DIFFS = 3;

type Outcome = 'passes' | 'fails' | 'unsettled';

async function outcomeOf(edits: ReadonlyMap<string, string>, { cause }: Topic, material: Material): Promise<Outcome> {
  const { testRunner, change, secrets } = material;
  const [{ finding, ruling }] = cause.cases;
  // A test that passes by chance would verify anything.
  if (!testRunner || !change || !finding.test || isIntermittent(finding) || ruling.verdict === 'flake')
    return 'unsettled';
  const tests = failuresIn(cause).flatMap(({ test }) => test ?? []);
  const run = async (files: typeof edits): Promise<Outcome> => {
    const chosen = { edits: files, scope: 'test', address: finding.capture.trace?.url } as const;
    const result = await tryOut(tests, chosen, { testRunner, change, secrets });
    return 'unsettled' in result ? 'unsettled' : result.failures.length > 0 ? 'fails' : 'passes';
  };
  const patched = await run(edits);
  if (patched !== 'passes') return patched;
  // The tests may need others before them to fail, or something that only CI has.
  return (await run(new Map())) === 'fails' ? 'passes' : 'unsettled';
}

type Tried = Readonly<{ codeDiffs: NonNullable<CauseJson['diagnosis']['codeDiffs']>; note?: Message }>;

/** Those that may be shown. A patch with which the tests still fail is withdrawn. */
export async function tryProposals(proposals: readonly Proposal[], topic: Topic, material: Material): Promise<Tried> {
  const kept = new Map<string, Proposal & Readonly<{ text: string }>>();
  for (const proposal of proposals.slice(0, MOST_DIFFS)) {
    const vetted = await vet(proposal, topic.cluster, material);
    if ('diff' in vetted && !kept.has(vetted.file)) kept.set(vetted.file, vetted);
  }
  const patch = [...kept.values()];
  const edits = new Map(patch.map(({ file, text }) => [file, text]));
  const outcome = patch.length > 0 ? await outcomeOf(edits, topic, material) : 'unsettled';
  if (outcome === 'fails')
    return { codeDiffs: [], note: say.llm.patchWithdrawn(quote([...kept.keys()].join(', '), 200)) };
  return { codeDiffs: patch.map(({ file, diff }) => ({ file, diff, verified: outcome === 'passes' })) };
}
