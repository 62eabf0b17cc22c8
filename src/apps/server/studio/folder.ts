// The folder that the studio has open. Nothing outside it, and nothing hidden in it, is read or written.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { writeWhole } from '../../../node.ts';
import { LIMITS } from '../../../format.ts';
import type { Listing, StoredFile } from './listing.ts';

export class Refusal extends Error {
  constructor(
    readonly status: 403 | 404 | 409 | 412 | 413,
    message: string,
  ) {
    super(message);
  }
}

/** Files and folders. Those nearest the top are listed first. */
const MOST_LISTED = 5000;

/** The loader reads the record beside a folder's modules. */
const isShown = (name: string): boolean =>
  name === '.generated.json' || (/^[^.]/.test(name) && !/[\\\0]/.test(name) && name !== 'node_modules');

function versionOf(file: string): Omit<StoredFile, 'path'> | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile()
    ? { size: Number(stats.size), version: `"${stats.ino}-${stats.ctimeNs}-${stats.size}"` }
    : undefined;
}

/** Each method runs to its end without yielding, so two requests never meet inside one. */
export class Folder {
  readonly id: string;
  private readonly root: string;

  constructor(root: string) {
    this.root = realpathSync(root);
    this.id = createHash('sha256').update(this.root).digest('hex').slice(0, 16);
  }

  list(): Listing {
    const [paths, files] = [[''], [] as StoredFile[]];
    for (const path of paths) {
      try {
        const place = join(this.root, path);
        const stats = lstatSync(place);
        if (stats.isDirectory()) {
          const names = readdirSync(place)
            .filter(isShown)
            .sort()
            .slice(0, MOST_LISTED - paths.length);
          paths.push(...names.map((name) => (path ? `${path}/${name}` : name)));
        } else {
          const found = versionOf(stats.isSymbolicLink() ? this.placeOf(path) : place);
          if (found) files.push({ path, ...found });
        }
      } catch {
        // It is unreadable, has just gone, or is a link that leads out.
      }
    }
    return { id: this.id, name: basename(this.root), files };
  }

  read(path: string): { bytes: Buffer<ArrayBuffer>; version: string } {
    const file = this.placeOf(path);
    const found = versionOf(file);
    if (!found) throw new Refusal(404, `There is no file "${path}".`);
    if (found.size > LIMITS.fileBytes)
      throw new Refusal(413, `"${path}" is too large: the most is ${LIMITS.fileBytes / 1e6} MB.`);
    return { bytes: readFileSync(file), version: found.version };
  }

  /** `expected` is the version that is being replaced, or nothing for a new file. Gives the new version. */
  write(path: string, bytes: Uint8Array, expected: string | undefined): string {
    const file = this.unchanged(path, expected);
    mkdirSync(dirname(file), { recursive: true });
    writeWhole(file, bytes);
    return versionOf(file)!.version;
  }

  /** A link goes, and what it leads to stays. */
  delete(path: string, expected: string | undefined): void {
    this.unchanged(path, expected);
    rmSync(join(path.includes('/') ? this.placeOf(dirname(path)) : this.root, basename(path)));
  }

  /** The place of a file that has the version expected. */
  private unchanged(path: string, expected: string | undefined): string {
    const file = this.placeOf(path);
    const found = versionOf(file);
    if (!found && existsSync(file)) throw new Refusal(409, `"${path}" is not a file.`);
    if (found?.version !== expected) throw new Refusal(412, `"${path}" has changed since it was read.`);
    return file;
  }

  /** Links are followed before the place is judged. */
  private placeOf(path: string): string {
    const outside = new Refusal(403, `"${path}" is not in the studio's folder.`);
    if (!path.split('/').every(isShown)) throw outside;
    const file = join(this.root, path);
    let known = file;
    while (!lstatSync(known, { throwIfNoEntry: false })) known = dirname(known);
    if (!existsSync(known)) throw outside;
    const inside = relative(this.root, realpathSync(known));
    if (isAbsolute(inside) || (inside !== '' && !inside.split(sep).every(isShown))) throw outside;
    return join(this.root, inside, relative(known, file));
  }
}
