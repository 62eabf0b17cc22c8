// Text files, and places in them.
import { refuse, type Problem } from '../../engine/core/input/input-error.ts';
import { basename, dirname } from 'pathe';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { suggestion } from '../../engine/core/input/names.ts';
import type { Reason } from '../../engine/core/input/causes.ts';
import { firstAtLeast } from '../../engine/core/numeric/sorted.ts';
import { decodeText } from '../../text/decode.ts';
import type { Files } from './files.ts';

export interface Source {
  file: string;
  text: string;
}

export interface Place {
  source: Source;
  offset: number;
}

export const startOf = (file: string): Place => ({ source: { file, text: '' }, offset: 0 });

/** Where the lines start in each text that a place has been asked of. */
const lineStarts = new WeakMap<Source, Float64Array>();

export function positionOf({ source, offset }: Place): Pick<Problem, 'file' | 'line' | 'column'> {
  const starts = lineStarts.get(source) ?? Float64Array.from(`\n${source.text}`.matchAll(/\n/g), ({ index }) => index);
  lineStarts.set(source, starts);
  const line = firstAtLeast(starts, offset + 1);
  return { file: source.file, line, column: offset - starts[line - 1] + 1 };
}

export function refuseAt(place: Place, reason: Reason): never {
  refuse(positionOf(place), reason);
}

function neighboursOf(files: Files, file: string): string[] {
  try {
    return files.list(dirname(file));
  } catch {
    return [];
  }
}

/** Refuses a file that cannot be read, at the place that names it. `alternatives` are other words that fit there. */
export function requireFile(
  files: Files,
  file: string,
  mostBytes: number,
  namedAt = startOf(file),
  alternatives: string[] = [],
): void {
  const stats = files.stat(file);
  if (!stats) {
    const [name, known] = [basename(file), [...alternatives, ...neighboursOf(files, file)]];
    const otherCase = known.find((other) => other.toLowerCase() === name.toLowerCase());
    const hint = otherCase ? `; did you mean "${otherCase}"?` : suggestion(name, known);
    const builtIn = alternatives.length > 0 ? `, and it is not built in (${alternatives.join(', ')})` : '';
    refuseAt(namedAt, `there is no file "${file}"${builtIn}${hint}`);
  }
  if (stats.type !== 'file') refuseAt(namedAt, `"${file}" is ${stats.type === 'folder' ? 'a folder, ' : ''}not a file`);
  if (stats.size > mostBytes) refuseAt(namedAt, `"${file}" is too large: the most is ${mostBytes / 1e6} MB`);
}

export function readSource(files: Files, file: string, namedAt?: Place, alternatives?: string[]): Source {
  requireFile(files, file, LIMITS.fileBytes, namedAt, alternatives);
  return { file, text: decodeText(files.read(file), file) };
}
