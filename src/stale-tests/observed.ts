import { MASK } from '../redaction/redact.ts';
import { HOLE, type Purpose } from './literals/literal.ts';
import { holds, type Page } from './page.ts';
import type { Rename } from './renames.ts';
import { differenceOf, rewrite } from './rewrite.ts';

export type Asked = Readonly<{ value: string; purpose: Purpose }>;

/** What one failed test asked for, and what it met. */
export type Complaint = Readonly<{
  /** The parts of a locator that found nothing. */
  missing: readonly Asked[];
  expected: readonly Asked[];
  received: readonly string[];
  page: Page;
  /** The roles that the change is known to take from an element. */
  lostRoles: readonly string[];
}>;

/** A value that the failure shows to be stale. `role` is the new role of the element that the value names. */
export type Swap = Asked & Readonly<{ after: string; role?: string; rename?: Rename }>;

const bare = (value: string) => value.replaceAll(HOLE, '');
const spaced = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The one answer that the best evidence gives. Two answers are none. */
function agreed(...tiers: readonly (readonly Swap[])[]): Swap[] {
  const swaps = tiers.find((tier) => tier.length > 0) ?? [];
  const [first] = swaps;
  const agree = swaps.every(({ after, role }) => after === first?.after && role === first.role);
  return first && agree && !first.after.includes(MASK) ? [first] : [];
}

function swapsBy(asked: Asked, renames: readonly Rename[]): Swap[] {
  const { value, purpose } = asked;
  const fit = purpose.loose || purpose.as === 'selector' || value.includes(HOLE) ? 'any' : 'within';
  return renames.flatMap((rename) => {
    const after = rewrite(value, purpose, rename, fit);
    return after === undefined ? [] : [{ ...asked, after, rename }];
  });
}

/** A rename of the whole value says more than one of a word in it. */
const isWhole = ({ value, purpose, rename }: Swap) => rename && rewrite(value, purpose, rename, 'whole') !== undefined;

function forMissing(asked: Asked, { page, lostRoles }: Complaint, renames: readonly Rename[]): Swap[] {
  const { value, purpose } = asked;
  const hasRole = purpose.role !== undefined && !/^(label|placeholder|option)$/.test(purpose.role);
  if (hasRole && lostRoles.includes(purpose.role ?? '') && !page.shows(value, purpose)) {
    const roles = page.rolesOf(value);
    if (roles.length > 0) return agreed(roles.map((role) => ({ ...asked, after: value, role })));
  }
  const swaps = swapsBy(asked, renames);
  const seen = ({ after }: Swap) =>
    page.shows(purpose.as === 'selector' ? differenceOf(value, after).to.replace(/.*[#.=(]/, '') : after, purpose);
  const shown = swaps.filter(seen);
  const aligned = (among: readonly Swap[]) => among.filter(({ rename }) => rename?.aligned);
  const recast = aligned(hasRole ? swaps : [])
    .filter(isWhole)
    .flatMap((swap) => page.rolesOf(swap.after).map((role) => ({ ...swap, role })))
    .filter(({ rename }) => rename?.retagged);
  return agreed(
    aligned(shown).filter(isWhole),
    aligned(shown),
    shown.filter(({ rename }) => rename?.linked),
    recast,
    aligned(swaps).filter((swap) => seen(swap) === undefined && isWhole(swap)),
  );
}

/** The new value must be what the test received. So a wrong amount beside a new word is never taken over. */
function forExpected(asked: Asked, { received }: Complaint, renames: readonly Rename[]): Swap[] {
  const { value, purpose } = asked;
  const isPart = purpose.loose || purpose.as === 'url' || purpose.as === 'aria' || value.includes(HOLE);
  const wasReceived = ({ after }: Swap) =>
    isPart
      ? holds(received.join('\n'), after)
      : [...received, received.join(' ')].some((text) => spaced(text) === spaced(after));
  const swaps = swapsBy(asked, renames).filter((swap) => wasReceived(swap) && bare(swap.after).trim());
  const whole = swaps.filter(isWhole);
  return agreed(
    whole.filter(({ rename }) => rename?.aligned),
    swaps.filter(({ rename }) => rename?.aligned),
    whole.filter(({ rename }) => rename?.linked || !isPart),
  );
}

/** The stale values that a failure names, each with what the diff and the page agree is its successor. */
export function swapsFor(complaint: Complaint, renames: readonly Rename[]): Swap[] {
  const { missing, expected, page } = complaint;
  const isThere = ({ value, purpose }: Asked) => page.shows(value, purpose) !== false;
  const isStale = ({ value, purpose }: Asked) =>
    missing.length === 1 ||
    purpose.as === 'selector' ||
    !(purpose.role || purpose.as === 'test-id') ||
    !page.shows(value, purpose);
  const swapsAmong = (parts: readonly Asked[]) => parts.flatMap((asked) => forMissing(asked, complaint, renames));
  const sure = swapsAmong(missing.filter(isStale));
  return [
    // A name that the page still shows may be gone from the part of it where the locator looks.
    ...(sure.length > 0 || !missing.every(isThere) ? sure : swapsAmong(missing)),
    ...expected.flatMap((asked) => forExpected(asked, complaint, renames)),
  ];
}
