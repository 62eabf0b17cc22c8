// A run's results are written aside and moved into place at the end, and never over a file that is the user's.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { writeWhole } from '../../disk/write-whole.ts';
import { UsageError } from './flags.ts';

const MANIFEST = '.throngway.json';

/** The hashes that each file had when a run wrote it. */
type Hashes = Record<string, string[]>;

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(fs.createReadStream(file, { highWaterMark: 1 << 20 }), hash);
  return hash.digest('hex');
}

/** A lost or damaged manifest vouches for nothing. */
function readManifest(folder: string): Hashes {
  try {
    const files = Object.entries(JSON.parse(fs.readFileSync(join(folder, MANIFEST), 'utf8')).files);
    return Object.fromEntries(files.filter(([, hashes]) => Array.isArray(hashes))) as Hashes;
  } catch {
    return {};
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class OutputFolder {
  private staging = '';
  /** Whether the working folder holds a checkpoint, and so stays if the run fails. */
  isResumable = false;
  /** Every file that this run or another of its kind may write. */
  private names: string[] = [];

  /** A command works in a folder named for itself and its process, so that another can tell whether it has died. */
  private readonly prefix: string;

  constructor(
    command: string,
    private readonly folder: string,
    private readonly force: boolean,
  ) {
    this.prefix = `.unfinished-${command}-`;
  }

  /** The working folders that other processes have here. */
  private stagings(): { path: string; pid: number }[] {
    const names = fs.statSync(this.folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(this.folder) : [];
    return names
      .filter((name) => name.startsWith(this.prefix))
      .map((name) => ({ path: join(this.folder, name), pid: parseInt(name.slice(this.prefix.length)) }))
      .filter(({ path, pid }) => pid > 0 && path !== this.staging);
  }

  /** The newest file of a name, among the results and what unfinished runs have left. */
  latest(name: string): string | undefined {
    const [newest] = [{ path: this.folder, pid: process.pid }, ...this.stagings()]
      .map(({ path, pid }) => ({ file: join(path, name), pid }))
      .filter(({ file }) => fs.existsSync(file))
      .sort((a, b) => fs.statSync(b.file).mtimeMs - fs.statSync(a.file).mtimeMs);
    if (newest && isRunning(newest.pid) && !this.force)
      throw new UsageError(
        `process ${newest.pid} seems still to be running in "${this.folder}": if it is not, add --force`,
      );
    return newest?.file;
  }

  /**
   * Refuses before the run, rather than after it, if its results could not be kept. It may write `names`, and only
   * other runs write `others`. It takes over the work of the run that left the file `resumed`.
   */
  async open(names: string[], others: string[] = [], resumed?: string): Promise<void> {
    fs.mkdirSync(this.folder, { recursive: true });
    fs.accessSync(this.folder, fs.constants.W_OK);
    this.names = [...new Set([...names, ...others])];
    await this.replaceable(names);
    const left = this.stagings().find(({ path }) => resumed !== undefined && path === dirname(resumed));
    this.staging = fs.mkdtempSync(join(this.folder, `${this.prefix}${process.pid}-`));
    if (!left) return;
    fs.rmdirSync(this.staging);
    fs.renameSync(left.path, this.staging);
    this.isResumable = true;
  }

  /** Where to write a file until `commit`. */
  pathOf(name: string): string {
    return join(this.staging, name);
  }

  /** Has a file of at least `length` bytes at `pathOf(name)`: the one that a dead run left, or a copy of the result. */
  takeUp(name: string, length: number): void {
    const [working, result] = [this.pathOf(name), join(this.folder, name)];
    const source = fs.existsSync(working) ? working : result;
    if ((fs.statSync(source, { throwIfNoEntry: false })?.size ?? -1) < length)
      throw new UsageError(`"${source}" is missing or has been cut short, so the run cannot be resumed`);
    if (source === working) return;
    fs.copyFileSync(result, `${working}.part`, fs.constants.COPYFILE_FICLONE);
    fs.renameSync(`${working}.part`, working);
  }

  /** The files that writing these replaces or outdates, with their hashes. */
  private async replaceable(written: string[]): Promise<Hashes> {
    const known = readManifest(this.folder);
    const found: Hashes = {};
    for (const name of this.names.filter((other) => written.includes(other) || other in known)) {
      const file = join(this.folder, name);
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (!stats) continue;
      if (!stats.isFile()) throw new UsageError(`"${file}" is not a file: move it, or choose another --out`);
      found[name] = this.force ? [] : [await hashOf(file)];
      if (this.force || known[name]?.includes(found[name][0])) continue;
      const cause = name in known ? 'has been edited since it was written' : 'was not written by throngway';
      throw new UsageError(`"${file}" ${cause}: move it, choose another --out, or replace it with --force`);
    }
    return found;
  }

  async commit(written: string[]): Promise<void> {
    const earlier = await this.replaceable(written).catch((error: Error) => {
      const kept = fs.mkdtempSync(join(this.folder, 'results-'));
      for (const name of written) fs.renameSync(this.pathOf(name), join(kept, name));
      this.isResumable = false;
      error.message += `. The new results are in "${kept}"`;
      throw error;
    });
    // The manifest goes first and vouches for the old files too, so that a crash between two renames disowns none.
    const others = Object.entries(readManifest(this.folder)).filter(([name]) => !this.names.includes(name));
    const files: Hashes = { ...Object.fromEntries([...written.map((name) => [name, []]), ...others]), ...earlier };
    for (const name of written) files[name] = [await hashOf(this.pathOf(name)), ...(earlier[name] ?? [])];
    this.writeManifest(files);
    for (const name of written) fs.renameSync(this.pathOf(name), join(this.folder, name));
    for (const name of Object.keys(earlier)) {
      if (written.includes(name)) files[name] = files[name].slice(0, 1);
      else {
        fs.rmSync(join(this.folder, name));
        delete files[name];
      }
    }
    this.writeManifest(files);
    this.isResumable = false;
    for (const { path, pid } of this.stagings()) if (!isRunning(pid)) fs.rmSync(path, { recursive: true, force: true });
  }

  private writeManifest(files: Hashes): void {
    writeWhole(join(this.folder, MANIFEST), JSON.stringify({ format: 1, files }), { fsync: false });
  }

  close(): void {
    if (this.staging && !this.isResumable) fs.rmSync(this.staging, { recursive: true, force: true });
  }
}
