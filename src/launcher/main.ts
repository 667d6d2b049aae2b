#!/usr/bin/env node
// Starts the CLI. Compiling is much of a small `analyze`, so that command does less of it, and keeps the result.
import { join } from 'node:path';
import { CacheFolder } from './cache-folder.ts';
import { runWithCache } from './chunks.ts';
import { tuneForShortRun } from './tuning.ts';

const NEEDED_BY_ANALYZE = ['node:child_process', 'node:crypto', 'node:fs/promises', 'node:timers/promises'];

const entry = join(__dirname, 'chunks', 'cli.js');
const isAnalyze = process.argv[2] === 'analyze';
if (isAnalyze) {
  for (const id of NEEDED_BY_ANALYZE) require(id);
  tuneForShortRun();
}
const cache = isAnalyze && !process.env.NODE_DISABLE_COMPILE_CACHE && CacheFolder.open();
if (cache) runWithCache(entry, cache);
else require(entry);
