import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { playwrightReport } from './report.ts';

const RECORDED_TRACE = new URL(
  '../test/fixtures/shop/cases/shop-02/artifact/test-results/cart-adds-an-item-chromium/trace.zip',
  import.meta.url,
);
const TESTS_PER_SHARD = 800;
const SCREENCAST_BYTES = 620_000;

/** A real trace, padded to the usual size as a screencast pads it. */
const paddedTrace = () =>
  zipSync({
    ...unzipSync(readFileSync(RECORDED_TRACE)),
    'resources/screencast.jpeg': [randomBytes(SCREENCAST_BYTES), { level: 0 }],
  });

/** A folder for each shard, with its JSON report and a trace for each failure. */
export function writeShards(root: string, total: number, causes: number) {
  const trace = paddedTrace();
  const written = { folders: [], traces: 0, bytes: 0 };
  for (let index = 0; index < total; index++) {
    const folder = join(root, `shard-${index + 1}`);
    const write = (path: string, content: Uint8Array) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
      written.bytes += content.length;
      return path;
    };
    const report = playwrightReport({
      tests: TESTS_PER_SHARD,
      causes,
      from: index * TESTS_PER_SHARD,
      shard: { current: index + 1, total },
      traceOf(test) {
        written.traces++;
        return write(`test-results/test-${test}/trace.zip`, trace);
      },
    });
    write('report.json', Buffer.from(report));
    written.folders.push(folder);
  }
  return written;
}
