// Part of the reporter. The failing line is part of a signature, and early releases add it only in their own reporters.
import { readFileSync } from 'node:fs';
import type { TestError } from '@playwright/test/reporter';

const FRAME = /^ +at (?:.* \(|async )?(?:file:\/\/)?(.+):(\d+):(\d+)\)?$/gm;

export function withSnippet(error: TestError): TestError {
  const frames = error.snippet ? [] : [...(error.stack ?? '').matchAll(FRAME)];
  const [, file, line, column] = frames.find(([, path = '']) => !/^node:|[/\\]node_modules[/\\]/.test(path)) ?? [];
  if (!file) return error;
  try {
    const code = readFileSync(file, 'utf8').split(/\r?\n/)[Number(line) - 1] ?? '';
    return { ...error, location: { file, line: Number(line), column: Number(column) }, snippet: `> ${line} | ${code}` };
  } catch {
    return error;
  }
}
