import * as digest from './formats/digest.ts';
import * as junit from './formats/junit.ts';
import * as playwrightBlob from './formats/playwright-blob.ts';
import * as playwrightHtml from './formats/playwright-html.ts';
import * as playwrightJson from './formats/playwright-json.ts';
import * as vitestJson from './formats/vitest-json.ts';
import type { Format } from './report.ts';

/** A new format is a file in formats/ and a row here. */
const formats: readonly Format[] = [
  {
    // A tool that sorts keys puts the captures first.
    marker: /"faultlineDigest"\s*:|^\{\s*"captures"\s*:/,
    richness: 1,
    read: digest.read,
  },
  {
    marker: /"method"\s*:\s*"onBlobReportMetadata"/,
    richness: 50,
    read: playwrightBlob.read,
  },
  {
    marker: /<title>\s*Playwright Test Report|playwrightReportBase64/i,
    richness: 40,
    read: playwrightHtml.read,
  },
  {
    marker: /"config"\s*:\s*\{\s*"(?:argv|configFile|rootDir)"|"forbidOnly"\s*:|"suites"\s*:\s*\[/,
    richness: 30,
    read: playwrightJson.read,
    readBytes: playwrightJson.readBytes,
  },
  {
    marker: /"num(?:Total|Failed|Passed)Test(?:Suite)?s"\s*:|"testResults"\s*:\s*\[/,
    richness: 20,
    read: vitestJson.read,
  },
  {
    marker: /<testsuites?(?=[\s>/])/i,
    richness: 10,
    read: junit.read,
  },
];

/** The earliest marker wins: a report can quote another format in an error message. */
export function recognise(text: string): { format: Format; markerAt: number } | undefined {
  return formats
    .map((format) => ({ format, markerAt: text.search(format.marker) }))
    .filter(({ markerAt }) => markerAt >= 0)
    .sort((a, b) => a.markerAt - b.markerAt)[0];
}
