// A checksum of plain data that a trip through JSON, CBOR or a database leaves as it is: the order of keys does not
// count, an undefined value is an absent one, and a number that JSON cannot write is null. Snapshots store
// checksums, so the way of working one out never changes.

const mix = (hash: number, word: number): number => Math.imul(((hash << 5) | (hash >>> 27)) ^ word, 0x9e3779b1);

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function ofText(text: string): number {
  let hash = 3;
  // UTF-8 cannot carry half of a surrogate pair, so all codes from there up count as one.
  for (let i = 0; i < text.length; i++) hash = mix(hash, Math.min(text.charCodeAt(i), 0xd800));
  return hash;
}

export function checksumOf(data: unknown): number {
  const keys = new Map<string, number>();
  const of = (value: unknown): number => {
    if (typeof value === 'number' && Number.isFinite(value)) {
      double[0] = value + 0;
      return mix(mix(4, halves[0]), halves[1]);
    }
    if (typeof value === 'string') return ofText(value);
    if (typeof value === 'boolean') return value ? 1 : 2;
    if (typeof value !== 'object' || value === null) return 0;
    let hash = 5;
    if (Array.isArray(value)) {
      for (const item of value) hash = mix(hash, of(item));
      return hash;
    }
    for (const key in value) {
      const content = value[key as keyof object];
      if (content === undefined) continue;
      if (!keys.has(key)) keys.set(key, ofText(key));
      hash = (hash + mix(mix(keys.get(key)!, of(content)), 6)) | 0;
    }
    return mix(hash, 7);
  };
  return of(data) >>> 0;
}
