import { expect } from 'vitest';

/** Matches whatever has all the keys of a stored value, with values of the same types. Any figure may be null. */
export function shapeOf(stored) {
  if (stored === null || typeof stored === 'number')
    return expect.toSatisfy((value) => value === null || typeof value === 'number', 'a figure');
  if (Array.isArray(stored)) return expect.arrayContaining(stored.map(shapeOf));
  if (typeof stored !== 'object') return expect.any(stored.constructor);
  return expect.objectContaining(Object.fromEntries(Object.entries(stored).map(([key, part]) => [key, shapeOf(part)])));
}
