// Changes to a scenario as it was written, in which a key may have any letter case and spacing.
import { fieldKey } from '../core/input/fields.ts';

/** A written scenario or event with other values under some of its keys, however it spells them. */
export function overridden<T extends object>(written: T, values: Record<string, unknown>): T {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const kept = Object.entries(written).filter(([key]) => !given.some(([other]) => other === fieldKey(key)));
  return Object.fromEntries([...kept, ...given]) as T;
}

/** The rows of a list as the schema counts them: one may stand alone, and empty ones are dropped. */
export const rowsOf = (list: unknown): unknown[] => [list ?? []].flat().filter((row) => row !== null);

export const rowsUnder = (written: object, key: string): unknown[] =>
  rowsOf(Object.entries(written).find(([spelling]) => fieldKey(spelling) === key)?.[1]);

export const withRows = <T extends object>(written: T, key: string, rows: readonly unknown[]): T =>
  overridden(written, { [key]: [...rowsUnder(written, key), ...rows] });
