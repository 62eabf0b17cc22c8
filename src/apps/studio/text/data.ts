// Plain data, read in any spelling and changed by copying.
import { fieldKey } from '../../../format.ts';
import type { Path } from '../../../index.ts';

export const isCollection = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  isCollection(value) && !Array.isArray(value);

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export const valueAt = (data: unknown, step: string | number): unknown =>
  isCollection(data) && Object.hasOwn(data, step) ? (data as Record<string, unknown>)[step] : undefined;

/** The key as the record spells it. */
export function spelling(data: unknown, key: string): string {
  if (!isRecord(data) || Object.hasOwn(data, key)) return key;
  return Object.keys(data).find((written) => fieldKey(written) === fieldKey(key)) ?? key;
}

const origins = new WeakMap<object, object>();

/** The value that this one is a changed copy of, or else itself. */
export const originOf = (value: unknown): unknown => (isCollection(value) && origins.get(value)) || value;

function descended<T extends object>(copy: T, from: unknown): T {
  if (isCollection(from) && Array.isArray(from) === Array.isArray(copy)) origins.set(copy, originOf(from) as object);
  return copy;
}

/** Whatever the order of their keys. */
export function saysTheSame(a: unknown, b: unknown): boolean {
  if (!isCollection(a) || !isCollection(b)) return isSame(a, b);
  const keys = [...Object.keys(a), ...Object.keys(b).filter((key) => !Object.hasOwn(a, key))];
  return Array.isArray(a) === Array.isArray(b) && keys.every((key) => saysTheSame(valueAt(a, key), valueAt(b, key)));
}

/** A copy in which a value is changed. Whatever becomes undefined is taken out. */
export function changed(data: unknown, [step, ...rest]: Path, change: (value: unknown) => unknown): unknown {
  if (step === undefined) return change(data);
  const old = valueAt(data, step);
  const value = changed(old, rest, change);
  if (value === old) return data;
  if (typeof step === 'number')
    return descended(
      ([data ?? []].flat() as unknown[]).toSpliced(step, 1, ...(value === undefined ? [] : [value])),
      data,
    );
  const record = { ...(isRecord(data) && data), [step]: value };
  if (value === undefined) delete record[step];
  return descended(record, data);
}
