#!/usr/bin/env node
// Starts the CLI. Compiling its code is a fifth of a small `analyze`, so that command keeps the result between runs.
import { join } from 'node:path';
import { CacheFolder } from './cache-folder.ts';
import { runWithCache } from './chunks.ts';

const entry = join(__dirname, 'chunks', 'cli.js');
const cache = process.argv[2] === 'analyze' && !process.env.NODE_DISABLE_COMPILE_CACHE && CacheFolder.open();
if (cache) runWithCache(entry, cache);
else require(entry);
