// A run's results are written aside and moved into place at the end, and never over a file that is the user's.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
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

export class OutputFolder {
  private staging = '';
  private keepStaging = false;

  /** `written` are the names that this run writes, and `unwritten` those that only other runs do. */
  constructor(
    private readonly folder: string,
    private readonly names: { written: string[]; unwritten: string[] },
    private readonly force: boolean,
  ) {}

  /** Refuses before the run, rather than after it, if its results could not be kept. */
  async open(): Promise<void> {
    try {
      fs.mkdirSync(this.folder, { recursive: true });
    } catch (error) {
      const inTheWay = ['EEXIST', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
      throw inTheWay ? new UsageError(`--out needs a folder, and a file is in the way of "${this.folder}"`) : error;
    }
    await this.replaceable();
    this.staging = fs.mkdtempSync(join(this.folder, '.unfinished-'));
  }

  /** Where to write a file until `commit`. */
  pathOf(name: string): string {
    return join(this.staging, name);
  }

  /** The files that this run replaces or outdates, with their hashes. */
  private async replaceable(): Promise<Hashes> {
    const known = readManifest(this.folder);
    const found: Hashes = {};
    for (const name of [...this.names.written, ...this.names.unwritten.filter((other) => other in known)]) {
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

  async commit(): Promise<void> {
    const earlier = await this.replaceable().catch((error: Error) => {
      this.keepStaging = true;
      error.message += `. This run's results are in "${this.staging}"`;
      throw error;
    });
    // The manifest goes first and vouches for the old files too, so that a crash between two renames disowns none.
    const files = { ...earlier };
    for (const name of this.names.written) files[name] = [await hashOf(this.pathOf(name)), ...(earlier[name] ?? [])];
    fs.writeFileSync(this.pathOf(MANIFEST), JSON.stringify({ format: 1, files }));
    for (const name of [MANIFEST, ...this.names.written]) fs.renameSync(this.pathOf(name), join(this.folder, name));
    const outdated = this.names.unwritten.filter((name) => name in earlier);
    for (const name of outdated) fs.rmSync(join(this.folder, name));
    if (outdated.length === 0) return;
    for (const name of outdated) delete files[name];
    fs.writeFileSync(this.pathOf(MANIFEST), JSON.stringify({ format: 1, files }));
    fs.renameSync(this.pathOf(MANIFEST), join(this.folder, MANIFEST));
  }

  close(): void {
    if (this.staging && !this.keepStaging) fs.rmSync(this.staging, { recursive: true, force: true });
  }
}
