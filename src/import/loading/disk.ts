// The machine's own files. Node only.
import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import { installedText } from '../../lexicon/words/installed-wordnet.ts';
import type { Files } from './files.ts';

export const disk: Files = {
  stat(path) {
    try {
      const stats = statSync(path);
      return { type: stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other', size: stats.size };
    } catch {
      // It is missing, or the way to it leads through a file or a closed folder.
      return undefined;
    }
  },
  read: (path) => new Uint8Array(readFileSync(path)),
  readPart(path, offset, length) {
    const [file, bytes] = [openSync(path, 'r'), new Uint8Array(length)];
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    } finally {
      closeSync(file);
    }
  },
  list: (folder) => readdirSync(folder),
  realPath: (path) => realpathSync(path),
  installed: installedText,
  database: async (target) => (await import('../../lexicon/store/store.ts')).readStore(target),
};
