import type { Failure } from '../domain/failure.ts';
import { dataUrlOf } from '../domain/image.ts';
import type { Attachment, Attempt, Run, TestError } from '../domain/run.ts';
import type { AttemptDetails, CauseDetails, OtherTest, RunDetails } from '../domain/run-details.ts';
import type { Span } from '../domain/server-output.ts';
import type { EvidenceReader } from '../evidence/reader.ts';
import { imageOf, picturesOf } from '../evidence/screenshot.ts';
import { cleanMessage } from '../redaction/error-message.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { memoize } from '../text/collections.ts';
import { clip } from '../text/text.ts';
import { type Home, rerunOf, showTraceOf } from './rerun.ts';

// docs/html-report.md states these.
const MOST_IMAGES = 300;
const IMAGE_CHARACTERS = 12_000_000;
const TEXT_CHARACTERS = 8_000_000;
const LONGEST_ERROR = 8_000;
/** Once the room for text is used up. */
const SHORT_ERROR = 600;
const KEPT_OF_OUTPUT = 4_000;

type Inputs = Readonly<{
  run: Run;
  /** The most urgent first, each with its failures in the document's order. */
  causes: readonly Readonly<{ id: string; failures: readonly Failure[] }>[];
  homeOf?(failure: Failure): Home | undefined;
  reader: EvidenceReader;
  secrets: readonly string[];
}>;

/** Keeps each value once, and gives its position. */
class Table {
  readonly values: string[] = [];
  characters = 0;
  readonly add = memoize((value: string) => {
    this.characters += value.length;
    return this.values.push(value) - 1;
  });
}

/** Jobs overlap, and a re-run can come hours later. */
function lengthOf(times: readonly Span[]): number {
  let [total, reached] = [0, 0];
  for (const { start, end } of times.toSorted((a, b) => a.start - b.start)) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** Each cause's diagnosed attempt first, then the other tests', then their retries. */
async function readPictures({ causes, reader }: Inputs) {
  const failures = [
    ...causes.flatMap(({ failures }) => failures[0] ?? []),
    ...causes.flatMap(({ failures }) => failures),
  ];
  const attempts = new Set([
    ...failures.flatMap(diagnosedAttempt),
    ...failures.flatMap(({ test }) => test?.attempts ?? []),
  ]);
  const images = new Table();
  let isCut = false;
  async function read(attachment: Attachment | undefined) {
    isCut ||= attachment !== undefined && (images.values.length >= MOST_IMAGES || images.characters > IMAGE_CHARACTERS);
    const image = isCut ? undefined : await imageOf(attachment);
    return image && images.add(dataUrlOf(image));
  }
  const pictures = new Map<Attempt, Pick<AttemptDetails, 'screenshot' | 'comparisons'>>();
  for (const attempt of attempts) {
    const found = picturesOf(attempt);
    const comparisons = [];
    for (const { name, expected, actual, diff } of found.comparisons) {
      const sides = { actual: await read(actual), expected: await read(expected), diff: await read(diff) };
      if (sides.actual !== undefined) comparisons.push({ name: reader.redacted(name), ...sides });
    }
    pictures.set(attempt, { screenshot: await read(found.screenshot), ...(comparisons.length > 0 && { comparisons }) });
  }
  return { pictures, images: images.values, isCut };
}

/** A case holds a redacted copy of its attempt, which shares the attachments. */
const diagnosedAttempt = ({ test, attempt }: Failure): Attempt | [] =>
  test?.attempts.find(({ attachments }) => attachments === attempt.attachments) ?? test?.attempts[0] ?? [];

export async function detailsOf(inputs: Inputs): Promise<Redacted<RunDetails>> {
  const { run, reader, secrets } = inputs;
  const { pictures, images, isCut } = await readPictures(inputs);
  const texts = new Table();
  const hasRoom = () => texts.characters < TEXT_CHARACTERS;
  const cleaned = memoize((message: string) => reader.withoutTypedSecrets(cleanMessage(message, secrets)));
  const errorOf = ({ message }: TestError) =>
    texts.add(clip(cleaned(message), hasRoom() ? LONGEST_ERROR : SHORT_ERROR));

  function attemptOf(attempt: Attempt): AttemptDetails {
    const { status, span, errors, attachments } = attempt;
    const activity = hasRoom() ? reader.withoutTypedSecrets(reader.activity(attempt)) : undefined;
    const trace = attachments.find(({ name }) => name === 'trace');
    return {
      status,
      ms: span && Math.round(span.end - span.start),
      errors: errors.map(errorOf),
      steps: activity?.steps.map(texts.add),
      failedSteps: activity?.failedSteps,
      output: activity?.output ? texts.add(activity.output.slice(-KEPT_OF_OUTPUT)) : undefined,
      showTrace: trace && reader.redacted(showTraceOf(trace)),
      ...pictures.get(attempt),
    };
  }

  function causeOf(failures: readonly Failure[]): CauseDetails {
    const [shown] = failures.slice(0, 1).flatMap(diagnosedAttempt);
    return {
      tests: failures.flatMap((failure) => {
        const { test } = failure;
        if (!test) return [];
        const rerun = reader.redacted(rerunOf(test, run.runner, inputs.homeOf?.(failure)));
        return { rerun, attempts: test.attempts.map(attemptOf) };
      }),
      errors: [...new Set(failures.flatMap(({ test, attempt }) => (test ? [] : attempt.errors.map(errorOf))))],
      screenshot: shown && pictures.get(shown)?.screenshot,
    };
  }

  const causes = Object.fromEntries(inputs.causes.map(({ id, failures }) => [id, causeOf(failures)]));
  const redacted = memoize((text: string) => reader.redacted(text));
  const others = run.tests.flatMap(({ file, line, suite, title, project, outcome }): OtherTest | [] =>
    outcome === 'passed' || outcome === 'skipped'
      ? {
          file: redacted(file),
          line,
          suite: suite.map(redacted),
          title: redacted(title),
          project: redacted(project),
          outcome,
        }
      : [],
  );
  const { times = [] } = run;
  const startedAt = times.length > 0 ? Math.min(...times.map(({ start }) => start)) : undefined;
  const details = { causes, others, texts: texts.values, images, isCut: isCut || !hasRoom() };
  // Every text was redacted on its way in.
  return { ...details, startedAt, ms: lengthOf(times) || undefined } as RunDetails as Redacted<RunDetails>;
}
