import * as z from 'zod/mini';
import { commaHint, complain, list, named, readAs } from '../input/fields.ts';
import { readClock, readQuantity } from '../input/quantity.ts';
import type { Value } from './vocabulary.ts';

export const expression = readAs(z.union([z.string(), z.number(), z.boolean()]), String);

/** Conditions that must all hold, or effects that all land. */
export const expressions = list(expression);

/** Text is a quantity, a time of day or a truth where it reads as one, and a label otherwise. */
export function readValue(written: Value): Value {
  if (typeof written !== 'string') return written;
  const text = written.trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return readQuantity(text)?.value ?? readClock(text) ?? text;
}

export const value = readAs(z.union([z.number(), z.boolean(), z.string()]), (written, context) => {
  const mistyped = typeof written === 'string' && /^\s*-?\d+,\d+/.test(written);
  return mistyped ? complain(context, `cannot read "${written}"${commaHint(written)}`) : readValue(written);
});

export const attributes = named(value);
