// Maps that fill themselves.

/** The list that a map holds for a key, which is made if there is none. */
export function listIn<K, V>(lists: Map<K, V[]>, key: K): V[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

export const addTo = <K, V>(lists: Map<K, V[]>, key: K, value: V): void => void listIn(lists, key).push(value);

/** Computes once for each key. */
export function remembering<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key) as V;
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value;
  };
}
