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

/** A copy in which a value is changed. Whatever becomes undefined is taken out. */
export function changed(data: unknown, [step, ...rest]: Path, change: (value: unknown) => unknown): unknown {
  if (step === undefined) return change(data);
  const old = valueAt(data, step);
  const value = changed(old, rest, change);
  if (value === old) return data;
  if (typeof step === 'number')
    return ([data ?? []].flat() as unknown[]).toSpliced(step, 1, ...(value === undefined ? [] : [value]));
  const record = { ...(isRecord(data) && data), [step]: value };
  if (value === undefined) delete record[step];
  return record;
}
