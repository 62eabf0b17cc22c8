// The files of a folder that a user names. Node only.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../input/limits.ts';
import type { TextFile } from './verbnet.ts';
import { refuseAt } from './xml.ts';

export function readText(file: string): TextFile {
  const start = { file, line: 1, column: 1 };
  if (statSync(file).size > LIMITS.fileBytes)
    refuseAt(start, `the file is too large: the most is ${LIMITS.fileBytes / 1e6} MB`);
  const text = new TextDecoder().decode(readFileSync(file));
  if (text.includes('\0') || text.includes('\uFFFD'))
    refuseAt(start, 'this is not UTF-8 text: save the file with the encoding UTF-8');
  return { file, text };
}

/** In the order of their names, without the hidden files that editors and other systems leave. */
export function filesIn(folder: string, extension: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    refuseAt({ file: folder, line: 1, column: 1 }, `there is no folder "${folder}"`);
  const names = readdirSync(folder).filter((name) => !name.startsWith('.') && name.toLowerCase().endsWith(extension));
  return names
    .sort()
    .map((name) => join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}
