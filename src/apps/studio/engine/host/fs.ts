// Stands in for `node:fs` over the workspace's files, with their unsaved edits.
import { normalize } from 'pathe';
import { INSTALLED, readInstalled } from './installed.ts';

/** Its text or bytes, or only its size if it has not been read from the shelf yet. */
export type Content = string | Uint8Array | number;

export const disk = {
  files: new Map<string, Content>(),
  /** What the loader has asked for, whether or not it was at hand. */
  asked: new Set<string>(),
};

interface Stats {
  size: number;
  isFile(): boolean;
  isDirectory(): boolean;
}

export const realpathSync = (path: string): string => normalize(path).replace(/\/$/, '');

export function readdirSync(folder: string): string[] {
  const prefix = `${realpathSync(folder)}/`.replace(/^\.\/$/, '');
  const inside = [...disk.files.keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(inside.map((path) => path.slice(prefix.length).split('/')[0]))];
}

export function statSync(path: string, { throwIfNoEntry = true } = {}): Stats | undefined {
  const content = disk.files.get(realpathSync(path));
  const isFile = content !== undefined;
  const size = typeof content === 'number' ? content : (content?.length ?? 0);
  if (isFile || readdirSync(path).length > 0) return { size, isFile: () => isFile, isDirectory: () => !isFile };
  if (throwIfNoEntry) throw new Error(`There is no file "${path}".`);
  return undefined;
}

export const existsSync = (path: string): boolean => statSync(path, { throwIfNoEntry: false }) !== undefined;

/** One that is not at hand reads as empty. The page then fetches it, and the loader starts again. */
export function readFileSync(path: string, encoding?: string): string | Uint8Array {
  const content = path.startsWith(INSTALLED) ? readInstalled(path) : disk.files.get(realpathSync(path));
  if (content === undefined) throw new Error(`There is no file "${path}".`);
  if (!path.startsWith(INSTALLED)) disk.asked.add(realpathSync(path));
  const bytes =
    typeof content === 'object' ? content : new TextEncoder().encode(typeof content === 'string' ? content : '');
  return encoding ? new TextDecoder(encoding).decode(bytes) : bytes;
}

export { mkdirSync } from './absent.ts';
