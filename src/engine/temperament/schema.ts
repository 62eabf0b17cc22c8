// An alarm as users write it.
import * as z from 'zod/mini';
import { nameOrShape } from '../core/geometry/shape.ts';
import { either, fields, flag, isRecord, name, oneOf, optional, orElse, readAs } from '../core/input/fields.ts';

const cue = oneOf('cue', ['clear', 'ambiguous']);

const sounding = fields({
  cue: orElse(cue, 'clear'),
  /** Where it is heard: a name, a kind or a shape. Everywhere, unless said. */
  area: optional(nameOrShape),
  floor: optional(name),
});

export type AlarmSpec = z.output<typeof sounding>;

export const alarm = either(
  isRecord,
  sounding,
  either(
    (written) => flag.safeParse(written).success,
    readAs(flag, (sounds): AlarmSpec | false => sounds && { cue: 'clear' }),
    readAs(cue, (only): AlarmSpec => ({ cue: only })),
  ),
);

export type AlarmInput = z.input<typeof alarm>;
