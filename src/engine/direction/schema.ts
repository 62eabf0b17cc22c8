// The keys of a scenario that direct its crowds.
import * as z from 'zod/mini';
import { amount, fields, list, name, named, optional, orElse } from '../core/input/fields.ts';

export const DIRECTED_CONTROLS = ['guided', 'scripted'];

export const directing = {
  /** Rules and events in English, or the files that hold them. */
  rules: orElse(list(z.string()), []),
  /** Other words that rules may use for a name, as in `{counter: [ticket office]}`. */
  synonyms: orElse(named(list(name)), {}),
  /** What was said to an earlier run, each `{time, text, by}`. */
  replay: orElse(list(fields({ time: amount('time', 0), text: z.string(), by: optional(name) })), []),
};

export type DirectingSpec = z.output<z.ZodMiniObject<typeof directing>>;
