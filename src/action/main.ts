import { run } from './run.ts';

await run();
// An upload that was given up goes on retrying. This timer fires only if something like that keeps the process alive.
setTimeout(() => process.exit(), 1000).unref();
