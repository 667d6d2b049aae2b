const ATTEMPT = /(?<![a-z])attempt[^a-z\d/]{0,2}(\d{1,4})(?!\d)/gi;

/** The number in a name such as `report-attempt-2`. */
export function attemptIn(name: string): number | undefined {
  const number = [...name.matchAll(ATTEMPT)].at(-1)?.[1];
  return number === undefined ? undefined : Number(number);
}

export const withoutAttempt = (name: string): string => name.replace(ATTEMPT, '');
