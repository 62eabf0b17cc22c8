// Files that carry their own checksum, so that one which has been edited is never replaced.
import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeTogether } from '../disk/write-whole.ts';
import { laterFormat } from '../engine/core/input/causes.ts';
import { refuse } from '../engine/core/input/input-error.ts';
import { UsageError } from './usage-error.ts';

const FORMAT = 2;

/** How a seal is written into a kind of file, so many bytes before its end. */
interface Sealing {
  before: number;
  /** The seal's text in each format, from 1. Every later one starts as `LABEL` says. */
  texts: ((checksum: string) => string)[];
  wrap(text: string): Buffer;
}

const LABEL = /Throngway seal (\d+)/;
/** Bytes at the end of a file, among which its seal is. */
const TAIL = 256;

const YAML: Sealing = {
  before: 0,
  texts: [
    (checksum) => `Importing again replaces this file only while it is unchanged: ${checksum}`,
    (checksum) => `Throngway seal 2. Importing again replaces this file only while it is unchanged: ${checksum}`,
  ],
  wrap: (text) => Buffer.from(`# ${text}\n`),
};

/** A text chunk before the picture's last. */
const PNG: Sealing = {
  before: 12,
  texts: [(checksum) => `Throngway checksum\0${checksum}`, (checksum) => `Throngway seal 2\0${checksum}`],
  wrap(text) {
    const body = Buffer.from(`tEXt${text}`);
    const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    chunk.writeUInt32BE(body.length - 4);
    chunk.writeUInt32BE(crc32(body), 4 + body.length);
    return chunk;
  },
};

const SVG: Sealing = {
  before: 0,
  texts: [(checksum) => `Throngway checksum ${checksum}`, (checksum) => `Throngway seal 2: ${checksum}`],
  wrap: (text) => Buffer.from(`\n<!-- ${text} -->\n`),
};

const SEALINGS: Record<string, Sealing> = { '.png': PNG, '.svg': SVG };

/** JSON has no place for one. */
function sealingOf(file: string): Sealing | undefined {
  const ending = extname(file).toLowerCase();
  return ending === '.json' ? undefined : (SEALINGS[ending] ?? YAML);
}

function sealed(content: Buffer, { before, texts, wrap }: Sealing, format = FORMAT): Buffer {
  const checksum = hash('sha256', content).slice(0, 16);
  const end = content.length - before;
  return Buffer.concat([content.subarray(0, end), wrap(texts[format - 1](checksum)), content.subarray(end)]);
}

function isUntouched(file: string, sealing: Sealing): boolean {
  const bytes = readFileSync(file);
  const format = Number(LABEL.exec(bytes.subarray(-TAIL).toString('latin1'))?.[1]) || 1;
  if (format > FORMAT) refuse({ file }, laterFormat(FORMAT));
  const end = bytes.length - sealing.before;
  const { length } = sealing.wrap(sealing.texts[format - 1]('0'.repeat(16)));
  const content = Buffer.concat([bytes.subarray(0, Math.max(end - length, 0)), bytes.subarray(end)]);
  return sealed(content, sealing, format).equals(bytes);
}

/** Writes all the files or, if one is the user's own or edited, none. */
export function writeSealed(files: Map<string, Buffer>, force = false): void {
  for (const [file, content] of files) {
    const [stats, sealing] = [statSync(file, { throwIfNoEntry: false }), sealingOf(file)];
    if (stats && !stats.isFile()) throw new UsageError(`"${file}" is a folder, and the name of a file is needed`);
    if (!stats || force || stats.size === 0) continue;
    if (sealing ? isUntouched(file, sealing) : readFileSync(file).equals(content)) continue;
    throw new UsageError(`"${file}" is your own or has been edited: write to another file, or replace it with --force`);
  }
  for (const file of files.keys()) mkdirSync(dirname(file), { recursive: true });
  writeTogether(
    [...files].map(([file, content]) => {
      const sealing = sealingOf(file);
      return [file, sealing ? sealed(content, sealing) : content];
    }),
  );
}
