import { run } from './run.ts';

// A process that ends with the step still waiting for something must not look like success.
let hasEnded = false;
process.on('exit', () => {
  if (!hasEnded) process.exitCode ||= 1;
});

run().then(() => {
  hasEnded = true;
  // An upload that was given up goes on retrying. This timer fires only if something like that keeps the process alive.
  setTimeout(() => process.exit(), 1000).unref();
});
