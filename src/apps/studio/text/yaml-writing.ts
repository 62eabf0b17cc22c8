// New values in the style of the examples: small things on one line, and the structure round them indented.
import { stringify } from 'yaml';
import { isCollection, isRecord } from './data.ts';

const LONGEST_INLINE = 100;

function scalar(value: unknown): string {
  if (typeof value === 'string' && /[\n\r]/.test(value)) return JSON.stringify(value);
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0, singleQuote: true } as const;
  return stringify([value], options).trim().slice(1, -1);
}

export const keyText = (key: string): string => (/^(0|[1-9]\d*)$/.test(key) ? key : scalar(key));

export const entriesOf = (record: object): [string, unknown][] =>
  Object.entries(record).filter(([, value]) => value !== undefined);

export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (!isRecord(value)) return scalar(value);
  const entries = entriesOf(value).map(([key, item]) => `${keyText(key)}: ${inline(item)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

export function fitsInline(value: unknown): boolean {
  if (!isCollection(value)) return true;
  if (Array.isArray(value))
    return !value.some((item) => isRecord(item) || (JSON.stringify(item) ?? '').length > LONGEST_INLINE);
  const items = entriesOf(value).map(([, item]) => item);
  const isStructure = items.length > 0 && items.every(isRecord);
  return !isStructure && items.every(fitsInline) && inline(value).length <= LONGEST_INLINE;
}

/** Its first line is not indented. */
export function block(value: object, indent: string): string {
  const items = Array.isArray(value) ? value.map((item): [number, unknown] => [0, item]) : entriesOf(value);
  return items.map(([key, item]) => blockItem(key, item, indent)).join(`\n${indent}`);
}

/** An entry of a record, or with a number for its key a row of a list. */
export function blockItem(key: string | number, value: unknown, indent: string): string {
  const head = typeof key === 'number' ? '-' : `${keyText(key)}:`;
  if (fitsInline(value)) return `${head} ${inline(value)}`;
  return `${head}${typeof key === 'number' ? ' ' : `\n${indent}  `}${block(value as object, `${indent}  `)}`;
}
