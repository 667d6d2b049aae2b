const DAY_MS = 24 * 60 * 60 * 1000;

/** Year-month-day, in UTC. */
export const dayOf = (time: string): string => time.slice(0, 10);

export const daysAfter = (day: string, days: number): string =>
  dayOf(new Date(Date.parse(day) + days * DAY_MS).toISOString());
