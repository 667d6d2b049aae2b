import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../domain/user-error.ts';
import type { Records } from '../../fix/ports.ts';
import { git } from '../git/run-git.ts';
import { writeWhole } from './drafts.ts';

const KEPT_RUNS = 20;
const PRIVATE = { mode: 0o600 };

const errnoOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

function isRunning(pid: number): boolean {
  try {
    if (!(pid > 0) || pid === process.pid) return false;
    // A dead process that nobody has collected still takes a signal, and so does another that got its number.
    if (existsSync('/proc/self')) return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes('fix');
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === 'EPERM';
  }
}

/** The session, the logs and the patches. They are in git's own folder, where they are no change to the checkout. */
export class RecordFolder implements Records {
  readonly sessionFile: string;
  /** Of this process. */
  readonly logs: string;
  readonly patches: string;
  readonly #folder: string;

  private constructor(folder: string) {
    const run = new Date().toISOString().replaceAll(':', '-');
    this.#folder = folder;
    this.sessionFile = join(folder, 'session.json');
    this.logs = join(folder, 'logs', run);
    this.patches = join(folder, 'patches', run);
  }

  static async of(checkout: string): Promise<RecordFolder> {
    return new RecordFolder(join((await git(checkout, ['rev-parse', '--absolute-git-dir'])).trim(), 'faultline/fix'));
  }

  #write(path: string, write: () => void): void {
    try {
      mkdirSync(dirname(path), { recursive: true });
      write();
    } catch (error) {
      if (!errnoOf(error)) throw error;
      throw new UserError(`"${path}" cannot be written (${errnoOf(error)}).`, 'Check its folder, and the free space.');
    }
  }

  /** Two loops in one checkout would overwrite each other's session. Returns what ends the claim. */
  claim(): () => void {
    const lock = join(this.#folder, 'lock');
    this.#write(lock, () => {
      if (existsSync(lock)) {
        const holder = Number(readFileSync(lock, 'utf8'));
        if (isRunning(holder)) {
          throw new UserError(
            `Another "faultline fix" is at work in this checkout (process ${holder}).`,
            `Wait for it to end. If there is none, delete "${lock}".`,
          );
        }
        rmSync(lock);
      }
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
    });
    for (const parent of [this.logs, this.patches].map(dirname).filter(existsSync)) {
      for (const old of readdirSync(parent).sort().slice(0, -KEPT_RUNS))
        rmSync(join(parent, old), { recursive: true, force: true });
    }
    return () => rmSync(lock, { force: true });
  }

  readSession(): string | undefined {
    try {
      return readFileSync(this.sessionFile, 'utf8');
    } catch (error) {
      if (errnoOf(error) === 'ENOENT') return undefined;
      throw new UserError(`"${this.sessionFile}" cannot be read (${errnoOf(error)}).`, 'Delete it to start again.');
    }
  }

  saveSession(text: string): void {
    this.#write(this.sessionFile, () => writeWhole(this.sessionFile, text, PRIVATE.mode));
  }

  deleteSession(): void {
    rmSync(this.sessionFile, { force: true });
  }

  saveLog(file: string, text: string): void {
    const path = join(this.logs, file);
    this.#write(path, () => writeFileSync(path, text, PRIVATE));
  }

  savePatch(file: string, diff: string): string {
    const path = join(this.patches, file);
    this.#write(path, () => writeWhole(path, diff, PRIVATE.mode));
    return path;
  }
}
