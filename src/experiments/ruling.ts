import { type Judged, likeliestHunk } from '../domain/case.ts';
import type { FileRole } from '../domain/roles.ts';
import type { Attributed, Link } from '../domain/suspect.ts';
import { liesOutside, type Verdict } from '../domain/verdict.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { containsWords } from '../text/words.ts';
import { changesNothingThatRuns } from '../verdicts/clearing.ts';
import { confidenceOf, judge, suspectsAmong } from '../verdicts/judge.ts';
import type { Conclusion, Testable } from './experiment.ts';
import { newlyDefinedBy, onlyImports } from './related-edits.ts';
import { overlap } from './revert.ts';
import { sharedWithBase } from './shared-servers.ts';

export const MOST_SUSPECTS = 5;

/** A hunk that only the experiments point at. */
const suspectFrom = ({ hunk, commit }: Testable, link: Link, roleOf: (file: string) => FileRole): Attributed => ({
  hunk,
  commit,
  role: roleOf(hunk.file),
  anchor: `${hunk.file}#`,
  score: link.strength,
  edit: 'alters',
  reached: true,
  links: [link],
});

/** The rules' own suspect where they had this one, since its links say whether the edit was meant. */
function confirmed(
  testable: Testable,
  together: number,
  { ranked }: Judged,
  roleOf: (file: string) => FileRole,
): Attributed {
  const { hunk, commit } = testable;
  const known =
    ranked.find((candidate) => candidate.hunk.id === hunk.id) ??
    ranked.find((candidate) => overlap(candidate.hunk, hunk));
  const proof = say.experiments.revertPasses(together - 1);
  // The proof shows that the hunk is the cause, not that it was meant. Only a direct link can say that.
  const [link, ...others] = known?.links.filter(({ direct }) => direct) ?? [];
  const links: Attributed['links'] = link
    ? [{ ...link, reason: sentences(proof, link.reason) }, ...others]
    : [{ kind: 'reach', direct: true, strength: 1, reason: proof }];
  return {
    ...(known ?? suspectFrom(testable, links[0], roleOf)),
    commit,
    links,
    confirmed: true,
  };
}

/**
 * Undoing the line that uses a faulty new function or value passes, and undoing its definition alone cannot. The
 * definition is still where to look, so it is listed with the grade that the rules gave it: first, if they had it first.
 */
function withSource(proof: readonly Attributed[], candidates: readonly Attributed[]): Attributed[] {
  const used = proof.flatMap(({ hunk }) => hunk.added).join('\n');
  const isSource = ({ hunk }: Attributed) => newlyDefinedBy(hunk).some((name) => containsWords(used, name));
  const ofCommit = candidates.filter(({ commit }) => commit.sha === proof[0]?.commit.sha);
  const source = ofCommit.find((one) => isSource(one) && !proof.some(({ hunk }) => hunk.id === one.hunk.id));
  if (!source) return [...proof];
  return source === ofCommit[0] ? [source, ...proof] : [...proof, source];
}

function decided(
  c: Judged,
  rule: string,
  verdict: Verdict,
  fromChange: boolean | null,
  because: Message | undefined,
): Judged {
  const candidates = fromChange ? suspectsAmong(c.ranked) : [];
  return {
    ...c,
    candidates,
    ruling: { rule, verdict, fromChange, because, confidence: confidenceOf(rule), decidedBy: 'experiment' },
  };
}

/** Judged again with what looked like an outside cause set aside. Proof shows the cause; only the rules speak of intent. */
function asChange(c: Judged, rule: string, candidates: readonly Attributed[], because: Message | undefined): Judged {
  const finding = { ...c.finding, outage: undefined, tag: undefined };
  const again = judge({ ...c, finding, ranked: candidates, doubt: undefined, onBase: 'passes' });
  // One deliberate edit spans several hunks, and the one that had to be undone need not be the one that shows intent.
  const isSameDrift = c.ruling.verdict === 'drift' && candidates[0]?.commit.sha === c.ranked[0]?.commit.sha;
  const ruling = isSameDrift ? c.ruling : again.ruling;
  // A new test was never right, so it cannot have gone stale.
  const isOpen = candidates.length === 0 || (c.isNewTest && ruling.verdict === 'drift');
  const verdict = isOpen ? 'regression' : ruling.verdict;
  return decided(
    { ...again, finding: c.finding, ranked: candidates },
    rule,
    verdict,
    true,
    verdict === 'drift' ? ruling.because : because,
  );
}

function cleared(c: Judged): Judged {
  const { ruling, doubt, onBase, finding } = c;
  // A base that passed on CI and fails now has not changed; something around it has.
  const isOutside = doubt !== undefined || finding.outage !== undefined || onBase === 'passes' || onBase === 'stable';
  const asOld = judge({ ...c, ranked: [], onBase: 'fails' }).ruling.verdict;
  const verdict =
    ruling.fromChange === false || liesOutside(asOld)
      ? ruling.fromChange === false
        ? ruling.verdict
        : asOld
      : isOutside
        ? 'environment'
        : asOld;
  return decided({ ...c, onBase: 'fails' }, 'same-on-base', verdict, false, say.experiments.sameOnBase);
}

/** Otherwise a failure that passes alone may follow a crash, or state that the change leaves behind. */
export const isClearedWhateverRanBefore = (c: Judged): boolean =>
  c.ruling.fromChange === false && (changesNothingThatRuns(c) || c.onBase === 'fails' || c.onBase === 'flakes');

/** A service that was down and is back is no race in the test. */
const whenGone = ({ finding: { outage } }: Judged): Verdict => (outage && !outage.coincides ? 'environment' : 'flake');

/** A case with its experiments' conclusion applied. */
export function proven(c: Judged, conclusion: Conclusion, roleOf: (file: string) => FileRole): Judged {
  const { verdict, fromChange } = c.ruling;
  const failsOnBase = conclusion.kind === 'same-on-base' || conclusion.kind === 'intermittent';
  const shared = failsOnBase && sharedWithBase(c, conclusion);
  if (shared) return { ...c, ruling: { ...c.ruling, because: sentences(c.ruling.because, shared) } };
  switch (conclusion.kind) {
    case 'confirmed': {
      // An import had to be undone only because its use was.
      const hunks = conclusion.hunks.toSorted((a, b) => Number(onlyImports(a.hunk)) - Number(onlyImports(b.hunk)));
      const suspects = hunks.map((testable) => confirmed(testable, hunks.length, c, roleOf));
      return asChange(c, 'confirmed-by-revert', withSource(suspects, c.ranked).slice(0, MOST_SUSPECTS), undefined);
    }
    case 'from-change': {
      const { commit, hunks = [] } = conclusion;
      const ranked = c.ranked.filter((candidate) => !commit || candidate.commit.sha === commit.sha);
      const link: Link = { kind: 'reach', direct: false, strength: 0, reason: say.experiments.inFirstBadCommit };
      const suspects = ranked.length > 0 ? ranked : hunks.map((testable) => suspectFrom(testable, link, roleOf));
      return asChange(
        c,
        'passes-on-base',
        suspects,
        commit ? say.experiments.firstFailsAt(quote(commit.sha.slice(0, 7))) : say.experiments.failsOnlyWithChange,
      );
    }
    case 'new-test-fails-on-base':
      return {
        ...asChange(c, 'new-test-fails-on-base', c.ranked, say.experiments.newTestFailsOnBase),
        onBase: c.onBase,
      };
    case 'same-on-base':
      return cleared(c);
    case 'intermittent':
      return decided(c, 'flakes-on-both', 'flake', false, say.experiments.flakesOnBoth);
    case 'worse-on-head':
      return decided(c, 'worse-on-head', 'unknown', null, say.experiments.worseOnHead);
    case 'new-race':
      return decided(c, 'flakes-only-on-head', 'flake', true, say.experiments.flakesOnlyOnHead);
    case 'does-not-repeat':
      // What made it fail on CI may be missing here, so a suspect is not cleared by this.
      return decided(
        c,
        'does-not-repeat',
        liesOutside(verdict) ? verdict : fromChange || likeliestHunk(c)?.reached ? 'unknown' : whenGone(c),
        fromChange === false ? false : null,
        say.experiments.doesNotRepeat,
      );
    case 'passes-on-same-server':
      return decided(
        c,
        'does-not-repeat',
        liesOutside(verdict) ? verdict : fromChange ? 'unknown' : whenGone(c),
        isClearedWhateverRanBefore(c) ? false : null,
        say.experiments.passesOnSameServer,
      );
    case 'comes-and-goes':
      // What the rules know of the base, from its earlier runs, still stands.
      return verdict === 'flake' || liesOutside(verdict)
        ? c
        : decided(c, 'does-not-repeat', 'flake', null, say.experiments.comesAndGoes);
    case 'passes-alone':
      return fromChange === false && !isClearedWhateverRanBefore(c)
        ? {
            ...c,
            ruling: {
              ...c.ruling,
              fromChange: null,
              because: sentences(c.ruling.because, say.experiments.passesAlone),
            },
          }
        : c;
    case 'open':
      return c;
  }
}
