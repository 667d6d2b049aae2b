import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { crc32 } from 'node:zlib';

const EXTENSION = '.code';
const CHECKSUM_BYTES = 4;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const WRITABLE_BY_OTHERS = 0o022;

/** Not the temporary folder: a sandbox lets its agent write there, and what is in this one gets run. */
function userCaches(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === 'win32' && LOCALAPPDATA) return LOCALAPPDATA;
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

function isOnlyOurs(path: string): boolean {
  const stats = lstatSync(path);
  if (!stats.isDirectory()) return false;
  return process.getuid === undefined || (stats.uid === process.getuid() && (stats.mode & WRITABLE_BY_OTHERS) === 0);
}

/** Files that only save time. Whatever goes wrong with them is a miss, and never an error. */
export class CacheFolder {
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  static open(): CacheFolder | undefined {
    try {
      const path = join(userCaches(), 'faultline');
      // With an empty HOME it would lie in the checkout, whose files anyone may have written.
      if (!isAbsolute(path)) return undefined;
      mkdirSync(path, { recursive: true, mode: 0o700 });
      return isOnlyOurs(path) ? new CacheFolder(path) : undefined;
    } catch {
      return undefined;
    }
  }

  /** V8 does not check what it is given, and crashes on damage. */
  read(name: string): Buffer | undefined {
    try {
      const stored = readFileSync(join(this.#path, name + EXTENSION));
      const content = stored.subarray(0, -CHECKSUM_BYTES);
      return crc32(content) === stored.readUInt32LE(content.length) ? content : undefined;
    } catch {
      return undefined;
    }
  }

  /** Also removes what other releases left behind. */
  write(files: Iterable<readonly [name: string, content: Buffer]>): void {
    try {
      for (const name of readdirSync(this.#path).filter((file) => file.endsWith(EXTENSION))) {
        const path = join(this.#path, name);
        if (Date.now() - lstatSync(path).mtimeMs > KEPT_MS) rmSync(path, { force: true });
      }
      for (const [name, content] of files) {
        const checksum = Buffer.alloc(CHECKSUM_BYTES);
        checksum.writeUInt32LE(crc32(content));
        const draft = join(this.#path, `${name}.${process.pid}${EXTENSION}`);
        writeFileSync(draft, Buffer.concat([content, checksum]), { mode: 0o600 });
        renameSync(draft, join(this.#path, name + EXTENSION));
      }
    } catch {
      // A full or read-only disk only costs the next run its head start.
    }
  }
}
