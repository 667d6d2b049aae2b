import type { CauseJson } from '../document/schema.ts';
import type { Config } from '../domain/pattern.ts';
import { CONFIG_PATHS } from '../patterns/defaults.ts';
import { MASK } from '../redaction/redact.ts';
import { daysAfter } from '../text/days.ts';
import { covers, fullTitle } from './match.ts';

/** One flake on the base may be bad luck. */
const FEWEST_FLAKES = 2;
const DAYS = 30;
const MOST_OFFERED = 5;

/** Entries to paste into the config file, for the cause's tests that keep flaking on the base. */
export function offerOf(cause: CauseJson, config: Config, today: string): CauseJson['quarantineOffer'] {
  if (cause.fromChange === true) return undefined;
  const entries = cause.tests
    .flatMap(({ history, ...test }) =>
      history && history.flaky >= FEWEST_FLAKES && !config.quarantine.some((entry) => covers(entry, test))
        ? {
            test: fullTitle(test),
            file: test.file,
            project: test.project || undefined,
            until: daysAfter(today, DAYS),
            reason: `Flaked in ${history.flaky} of ${history.runs} runs on the base branch`,
          }
        : [],
    )
    .filter(({ test }) => !test.includes(MASK))
    .slice(0, MOST_OFFERED);
  if (entries.length === 0) return undefined;
  const file = config.file ?? CONFIG_PATHS[0] ?? '';
  if (file.endsWith('.json')) return { file, text: entries.map((entry) => JSON.stringify(entry)).join(',\n') };
  // A JSON string is a YAML one too, whatever the title holds.
  const lines = entries.flatMap((entry) =>
    Object.entries(entry)
      .filter(([, value]) => value !== undefined)
      .map(([name, value], index) => `${index === 0 ? '  - ' : '    '}${name}: ${JSON.stringify(value)}`),
  );
  return { file, text: [...(config.quarantine.length > 0 ? [] : ['quarantine:']), ...lines].join('\n') };
}
