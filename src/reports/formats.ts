import type { Format } from './report.ts';

/** A new format is a file in formats/ and a row here. Each is loaded only when a file needs it. */
const formats: readonly Format[] = [
  {
    // A tool that sorts keys puts the captures first.
    marker: /"faultlineDigest"\s*:|^\{\s*"captures"\s*:/,
    richness: 1,
    load: () => import('./formats/digest.ts'),
  },
  {
    marker: /"method"\s*:\s*"onBlobReportMetadata"/,
    richness: 50,
    load: () => import('./formats/playwright-blob.ts'),
  },
  {
    marker: /<title>\s*Playwright Test Report|playwrightReportBase64/i,
    richness: 40,
    load: () => import('./formats/playwright-html.ts'),
  },
  {
    marker: /"config"\s*:\s*\{\s*"(?:argv|configFile|rootDir)"|"forbidOnly"\s*:|"suites"\s*:\s*\[/,
    richness: 30,
    load: () => import('./formats/playwright-json.ts'),
  },
  {
    marker: /"num(?:Total|Failed|Passed)Test(?:Suite)?s"\s*:|"testResults"\s*:\s*\[/,
    richness: 20,
    load: () => import('./formats/vitest-json.ts'),
  },
  {
    marker: /<testsuites?(?=[\s>/])/i,
    richness: 10,
    load: () => import('./formats/junit.ts'),
  },
];

/** The earliest marker wins: a report can quote another format in an error message. */
export function recognise(text: string): { format: Format; markerAt: number } | undefined {
  return formats
    .map((format) => ({ format, markerAt: text.search(format.marker) }))
    .filter(({ markerAt }) => markerAt >= 0)
    .sort((a, b) => a.markerAt - b.markerAt)[0];
}
