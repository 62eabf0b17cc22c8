// Texts compared line by line.
import { diffLines } from 'diff';

/** Milliseconds. Texts that take longer to compare count as wholly different. */
const PATIENCE = 2000;

/** Lines from `start` up to `end` give way to others. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

export const linesIn = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function hunksBetween(from: string, to: string): Hunk[] {
  const runs = diffLines(from, to, { timeout: PATIENCE });
  if (!runs) return [{ start: 0, end: linesIn(from).length, lines: linesIn(to) }];
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, count, value } of runs) {
    if ((added || removed) && hunks.at(-1)?.end !== line) hunks.push({ start: line, end: line, lines: [] });
    if (added) hunks.at(-1)!.lines = linesIn(value);
    else line += count;
    if (removed) hunks.at(-1)!.end = line;
  }
  return hunks;
}

/** The hunks must be in order. */
export const patched = (lines: string[], hunks: Hunk[]): string =>
  hunks.map((hunk, i) => lines.slice(hunks[i - 1]?.end ?? 0, hunk.start).join('') + hunk.lines.join('')).join('') +
  lines.slice(hunks.at(-1)?.end ?? 0).join('');

/** Both sets of changes to a text, or nothing if they change the same lines. */
export function merged(base: string, one: string, other: string): string | undefined {
  const hunks = [one, other]
    .flatMap((text) => hunksBetween(base, text))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  return hunks.some((hunk, i) => i > 0 && hunk.start < hunks[i - 1].end) ? undefined : patched(linesIn(base), hunks);
}
