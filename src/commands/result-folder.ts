// A folder of results, whose manifest tells the files that we wrote from those that are the user's own or edited.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { writeWhole } from '../disk/write-whole.ts';
import { laterFormat } from '../engine/core/input/causes.ts';
import { refuse } from '../engine/core/input/input-error.ts';
import { UsageError } from './usage-error.ts';

const MANIFEST = '.throngway.json';
const FORMAT = 1;

/** The hashes that each file had when a run wrote it. */
type Hashes = Record<string, string[]>;

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(fs.createReadStream(file, { highWaterMark: 1 << 20 }), hash);
  return hash.digest('hex');
}

function jsonIn(file: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

export class ResultFolder {
  constructor(
    readonly path: string,
    private readonly force = false,
  ) {}

  has(name: string): boolean {
    return fs.existsSync(join(this.path, name));
  }

  /** Whether it holds the results of a run or a sweep that reached its end. */
  get isComplete(): boolean {
    return this.has('summary.json') && jsonIn(join(this.path, 'summary.json'))?.stopped !== true;
  }

  /** A lost or damaged manifest vouches for nothing. */
  private readManifest(): Hashes {
    const file = join(this.path, MANIFEST);
    const { format, files } = jsonIn(file) ?? {};
    if (Number(format) > FORMAT && !this.force) refuse({ file }, laterFormat(FORMAT));
    if (format !== FORMAT) return {};
    return Object.fromEntries(Object.entries(files ?? {}).filter(([, hashes]) => Array.isArray(hashes))) as Hashes;
  }

  private writeManifest(files: Hashes): void {
    writeWhole(join(this.path, MANIFEST), JSON.stringify({ format: FORMAT, files }), { fsync: false });
  }

  /**
   * The files that writing `written` replaces, and those of `outdated` that we wrote, with their hashes. Throws a
   * `UsageError` if one of them is the user's own or edited.
   */
  async replaceable(written: string[], outdated: string[]): Promise<Hashes> {
    const known = this.readManifest();
    const found: Hashes = {};
    for (const name of new Set([...written, ...outdated.filter((other) => other in known)])) {
      const file = join(this.path, name);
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

  /** Moves `written` in from the folder `from`, and removes the rest of `outdated`. */
  async replace(from: string, written: string[], outdated: string[]): Promise<void> {
    const earlier = await this.replaceable(written, outdated);
    fs.mkdirSync(this.path, { recursive: true });
    // The manifest goes first and vouches for the old files too, so that a crash between two renames disowns none.
    const files: Hashes = {};
    for (const name of written) files[name] = [await hashOf(join(from, name)), ...(earlier[name] ?? [])];
    for (const [name, hashes] of Object.entries(this.readManifest()))
      if (!outdated.includes(name)) files[name] ??= hashes;
    this.writeManifest({ ...earlier, ...files });
    for (const name of written) {
      fs.renameSync(join(from, name), join(this.path, name));
      files[name].length = 1;
    }
    for (const name of Object.keys(earlier)) if (!written.includes(name)) fs.rmSync(join(this.path, name));
    this.writeManifest(files);
  }

  /** Moves those of the files that we wrote to a new folder, in the order given. */
  moveTo(folder: ResultFolder, names: string[]): void {
    const known = this.readManifest();
    const moved = names.filter((name) => name in known && this.has(name));
    fs.mkdirSync(folder.path);
    folder.writeManifest(Object.fromEntries(moved.map((name) => [name, known[name]])));
    for (const name of moved) fs.renameSync(join(this.path, name), join(folder.path, name));
  }

  /** Removes the folder, unless it holds anything but unedited files of ours. */
  async removeIfUntouched(): Promise<void> {
    if (!this.has(MANIFEST)) return;
    const known = this.readManifest();
    for (const entry of fs.readdirSync(this.path, { withFileTypes: true })) {
      if (entry.name === MANIFEST) continue;
      const hashes = entry.isFile() && Object.hasOwn(known, entry.name) ? known[entry.name] : undefined;
      if (!hashes?.includes(await hashOf(join(this.path, entry.name)))) return;
    }
    fs.rmSync(this.path, { recursive: true });
  }
}
