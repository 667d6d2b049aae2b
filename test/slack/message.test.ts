import fc from 'fast-check';
import { expect, it } from 'vitest';
import { VERDICTS } from '../../src/domain/verdict.ts';
import { isWorthTelling, renderSlack } from '../../src/outputs/slack.ts';
import { mentionOf } from '../../src/outputs/slack-markup.ts';
import {
  aDiagnosis,
  aDocument,
  aFlake,
  aModelVerdict,
  anOutage,
  anUndecided,
  aRegression,
  aTest,
  context,
  REPOSITORY,
} from '../outputs/documents.ts';
import { hostileDocument, hostileText } from '../outputs/hostile.ts';

const render = (document, title = 'Tidy up') =>
  renderSlack(document, context, { repository: 'acme/app', pullRequest: { number: 7, title } });
const COLOR_NAMES = { '#d1242f': 'red', '#f2a100': 'amber', '#8c959f': 'grey' };
const colorsOf = (...causes) => render(aDocument(causes)).attachments.map(({ color }) => COLOR_NAMES[color]);

it.each([
  ['a green run', false, aDocument([])],
  ['a pass on retry', false, aDocument([aFlake()])],
  ['a failure that the rules call a flake', false, aDocument([aFlake({ tests: [aTest()] })])],
  [
    'a failure that only a model calls a flake',
    true,
    aDocument([aModelVerdict({ verdict: 'flake', fromChange: false })]),
  ],
  ['a flake beside an undecided failure', true, aDocument([aFlake(), anUndecided()])],
  ['a flake beside a missing shard', true, aDocument([aFlake()], { gaps: ['Shard 2 of 4 is missing.'] })],
  ['a run with no tests', true, aDocument([], { passed: 0, gaps: ['No tests ran.'] })],
  ['an empty run that was allowed', false, aDocument([], { passed: 0 })],
])('%s is worth telling: %s', (_, expected, document) => {
  expect(isWorthTelling(document)).toBe(expected);
});

it("colours each cause by its verdict, and a model's as undecided", () => {
  expect(Object.fromEntries(VERDICTS.map((verdict) => [verdict, colorsOf(anOutage({ verdict }))[0]]))).toEqual({
    regression: 'red',
    drift: 'amber',
    'test-bug': 'amber',
    data: 'amber',
    flake: 'amber',
    unknown: 'amber',
    environment: 'grey',
    infrastructure: 'grey',
  });
  expect(colorsOf(aModelVerdict({ verdict: 'environment' }))).toEqual(['amber']);
});

it("links a suspect's lines as the comment does", () => {
  const suspects = [{ ...aRegression().suspects[0], file: 'pages/été [1].mdx', lines: [3, 5] }];
  const [{ text }] = render(aDocument([aRegression({ suspects })])).attachments;
  expect(text).toContain('/pages/%C3%A9t%C3%A9%20%5B1%5D.mdx?plain=1#L3-L5|');
});

it('says an outage once, and another outage apart', () => {
  const { attachments } = render(aDocument([anOutage(), anOutage({ title: 'the disk is full' }), anOutage()]));
  expect(attachments.map(({ fallback }) => fallback)).toEqual([
    '*Environment* · 2 tests · `GET /api/covers` answers 503',
    '*Environment* · 1 test · the disk is full',
  ]);
});

it('shows plain results with no verdict', () => {
  const { text, attachments } = render(aDocument([anUndecided()], { triaged: false }));
  expect(text).toMatch(/^\*1 test failed\*/);
  expect(attachments[0].text).toBe('`Renewed` is not found\n`Error: expect(locator).toBeVisible() failed`');
});

it.each(['a', '&'])(
  'keeps to the limits for hundreds of long causes of "%s", and counts what it left out',
  (letter) => {
    const long = letter.repeat(800);
    const cause = aRegression({ title: long, diagnosis: aDiagnosis({ rootCause: long, suggestions: [long] }) });
    const message = render(aDocument(Array.from({ length: 300 }, () => ({ ...cause }))));
    expect(JSON.stringify(message).length).toBeLessThanOrEqual(12_000);
    expect(message.attachments.length).toBeGreaterThan(1);
    for (const { text } of [message, ...message.attachments]) expect(text.length).toBeLessThanOrEqual(3000);
    expect(message.text).toContain(`${300 - message.attachments.length} more causes`);
  },
);

it('lets no mention, link, open markup or control character through', () => {
  fc.assert(
    fc.property(hostileDocument, hostileText, (document, title) => {
      const message = render(document, title);
      for (const line of [message, ...message.attachments].flatMap(({ text }) => text.split('\n'))) {
        const text = line.replace(new RegExp(`<${REPOSITORY}/[^|<>]+\\|([^<>]+)>`, 'g'), '$1');
        expect(text).not.toMatch(/[<>\p{Cc}]|&(?!amp;|lt;|gt;)|@\w|:\/\/|www\./u);
        expect(text.replace(/`[^`]*`/g, '').replace(/^\*[^*]+\*/, '')).not.toMatch(/[`*_~]/);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

it.each([
  ['U012AB3CD', '<@U012AB3CD>'],
  ['<@W012AB3CD>', '<@W012AB3CD>'],
  ['S012AB3CD', '<!subteam^S012AB3CD>'],
  ['@on.call', '<@on.call>'],
  ['@channel', undefined],
  ['U1> <!here', undefined],
])('mentions %s as %s', (person, expected) => {
  expect(mentionOf(person)).toBe(expected);
});
