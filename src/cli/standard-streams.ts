import { fstatSync, writeFileSync } from 'node:fs';

/** Calls `onFailure` once, when standard output loses some of what was written to it. */
export function watchStandardStreams(onFailure: (error: NodeJS.ErrnoException) => void): void {
  const { stdout, stderr } = process;
  // Node writes to a file once and ignores the count, so a disk that fills up would cut the result short unnoticed.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  let hasFailed = false;
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    // `faultline analyze ... | head` closes the pipe early, which is no error.
    if (error.code === 'EPIPE' || hasFailed) return;
    hasFailed = true;
    onFailure(error);
  });
  // There is nowhere left to report this one, and the exit code still tells the result.
  stderr.on('error', () => {});
}
