import { distance } from 'fastest-levenshtein';
import { hint, type Cause } from './causes.ts';

/** Names match whatever their letter case and spacing. */
export const nameKey = (name: string): string =>
  /^[a-z\d]+( [a-z\d]+){0,8}$/.test(name) ? name : name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** The known word of which this one is a likely misspelling. */
export function nearestName(word: string, known: Iterable<string>): string | undefined {
  const key = nameKey(word);
  let best: string | undefined;
  let least = Math.min(Math.max(1.5, 0.41 * key.length), 4);
  for (const candidate of known) {
    const other = nameKey(candidate);
    if (other === key || Math.abs(other.length - key.length) > least) continue;
    const swapped = [...key].sort().join('') === [...other].sort().join('');
    const edits = distance(key, other) - (swapped ? 1 : 0);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** `; did you mean "x"?` for the end of a sentence, or else nothing. */
export const suggestion = (word: string, known: Iterable<string>): string => hint(nearestName(word, known));

const wordsOf = (name: string): string => ` ${nameKey(name).replace(/[_.-]/g, ' ')} `;

/** Offers a name that has this one among its words, as `park_bench_01` has `bench`. */
function fullerName(name: string, known: string[]): string | undefined {
  const words = wordsOf(name);
  return known.find((other) => wordsOf(other) !== words && wordsOf(other).includes(words));
}

/** An unknown name, with the nearest known one or, if they are few, all of them. */
export function unknownName(what: string, name: string, known: Iterable<string>): Cause<'unknown-name'> {
  const names = [...new Set(known)];
  const areFew = names.length > 0 && names.length <= 16;
  const nearest = nearestName(name, names) ?? (areFew ? undefined : fullerName(name, names));
  const help = nearest !== undefined ? { nearest } : areFew ? { choices: names } : {};
  return { code: 'unknown-name', data: { what, name, ...help } };
}

/** Finds an entry of a record by its name, whatever the letter case. */
export function entryNamed<T>(record: Record<string, T>, name: string): [name: string, value: T] | undefined {
  if (Object.hasOwn(record, name)) return [name, record[name]];
  const key = nameKey(name);
  return Object.entries(record).find(([candidate]) => nameKey(candidate) === key);
}
