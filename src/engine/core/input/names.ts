import { distance } from 'fastest-levenshtein';

/** Names match whatever their letter case and spacing. */
export const nameKey = (name: string): string =>
  /^[a-z\d]+( [a-z\d]+){0,8}$/.test(name) ? name : name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** `; did you mean "x"?` if one of the known words is a likely spelling of this one, or else nothing. */
export function suggestion(word: string, known: Iterable<string>): string {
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
  return best === undefined ? '' : `; did you mean "${best}"?`;
}

const wordsOf = (name: string): string => ` ${nameKey(name).replace(/[_.-]/g, ' ')} `;

/** Offers a name that has this one among its words, as `park_bench_01` has `bench`. */
function fullerName(name: string, known: string[]): string {
  const words = wordsOf(name);
  const fuller = known.find((other) => wordsOf(other) !== words && wordsOf(other).includes(words));
  return fuller === undefined ? '' : `; did you mean "${fuller}"?`;
}

/** Says that a name is unknown, with the nearest known one or, if they are few, all of them. */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const choices = names.length > 0 && names.length <= 16 ? `; expected one of: ${names.join(', ')}` : '';
  return `unknown ${what} "${name}"${suggestion(name, names) || choices || fullerName(name, names)}`;
}

/** Finds an entry of a record by its name, whatever the letter case. */
export function entryNamed<T>(record: Record<string, T>, name: string): [name: string, value: T] | undefined {
  if (Object.hasOwn(record, name)) return [name, record[name]];
  const key = nameKey(name);
  return Object.entries(record).find(([candidate]) => nameKey(candidate) === key);
}
