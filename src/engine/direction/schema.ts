// The keys of a scenario that direct its crowds.
import * as z from 'zod/mini';
import { amount, fields, list, name, named, optional, orElse } from '../core/input/fields.ts';

export const DIRECTED_CONTROLS = ['guided', 'scripted'];

export const directing = {
  rules: orElse(list(z.string()), [], 'Rules and events in English, or the file that holds them'),
  synonyms: orElse(named(list(name)), {}, "For a word of the world's, the other words that rules may use"),
  replay: orElse(
    list(fields({ time: amount('time', 0), text: z.string(), by: optional(name) })),
    [],
    'What was said to an earlier run',
  ),
};

export type DirectingSpec = z.output<z.ZodMiniObject<typeof directing>>;
