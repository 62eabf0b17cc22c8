// Which of the written items of a list or a record stay in its new data, and under which keys.
import { diffArrays } from 'diff';
import { isCollection, isSame, originOf, valueAt } from './data.ts';
import type { SyntaxItem } from './syntax.ts';

type Key = SyntaxItem['key'];

export interface Pairing {
  /** For each item, its key in the new data. One without goes. */
  keys: (Key | undefined)[];
  /** The new keys that follow each item that stays. Those under -1 come first. */
  added: Map<number, Key[]>;
}

/** Past so many changed rows, those of a list are paired in order. */
const MOST_EDITS = 2000;
const MERGE = '<<';

/** A row is known by its identity, through any changes to it, or else by what it says. The rest are paired in order. */
export function pairRows(old: unknown[], next: unknown[]): Pairing {
  const [before, after] = [old, next].map((rows) => new Set(rows.filter(isCollection).map(originOf)));
  const isKnown = (row: unknown): boolean => isCollection(row) && before.has(originOf(row)) && after.has(originOf(row));
  const comparator = (a: unknown, b: unknown): boolean =>
    isKnown(a) || isKnown(b) ? originOf(a) === originOf(b) : isSame(a, b);
  const isInPlace = old.length === next.length && next.every((row, i) => !isKnown(row) || comparator(old[i], row));
  const runs = isInPlace ? undefined : diffArrays(old, next, { comparator, maxEditLength: MOST_EDITS });

  const pairing: Pairing = { keys: old.map(() => undefined), added: new Map() };
  let [item, row, last] = [0, 0, -1];
  function pairUpTo(itemEnd: number, rowEnd: number): void {
    while (item < itemEnd && row < rowEnd) pairing.keys[(last = item++)] = row++;
    if (row < rowEnd)
      pairing.added.set(
        last,
        Array.from({ length: rowEnd - row }, (_, i) => row + i),
      );
    [item, row] = [itemEnd, rowEnd];
  }
  let [itemEnd, rowEnd] = [0, 0];
  for (const { added, removed, count } of runs ?? []) {
    if (!added && !removed) pairUpTo(itemEnd, rowEnd);
    if (!added) itemEnd += count;
    if (!removed) rowEnd += count;
    if (!added && !removed) pairUpTo(itemEnd, rowEnd);
  }
  pairUpTo(old.length, next.length);
  return pairing;
}

/** An entry whose value turns up under a new key has been renamed. */
export function pairEntries(items: SyntaxItem[], old: object, next: object): Pairing {
  const written = new Set(items.map(({ key }) => key));
  const isMerged = written.has(MERGE);
  const has = (key: Key): boolean => valueAt(next, key) !== undefined;
  // A key that a merge may bring can go only if the merge does.
  const keepsMerge = Object.keys(old).every((key) => has(key) || (written.has(key) && !isMerged));
  const fresh = Object.keys(next).filter(
    (key) => has(key) && !written.has(key) && !(keepsMerge && isSame(valueAt(old, key), valueAt(next, key))),
  );
  const keys = items.map(({ key }) => {
    if (key === MERGE) return keepsMerge ? key : undefined;
    if (has(key)) return key;
    const renamed = fresh.findIndex((other) => originOf(valueAt(next, other)) === originOf(valueAt(old, key)));
    return renamed < 0 ? undefined : fresh.splice(renamed, 1)[0];
  });
  return { keys, added: new Map(fresh.length > 0 ? [[keys.findLastIndex((key) => key !== undefined), fresh]] : []) };
}
