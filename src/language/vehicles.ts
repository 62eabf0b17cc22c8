// "The train at platform 1 is 5 minutes late", "cancel the next bus at stop B" and "platform 1 moves to platform 2".
import { call } from '../engine/direction/condition.ts';
import type { Action } from '../engine/direction/statement.ts';
import { nameKey } from '../engine/core/input/names.ts';
import type { Glossary } from './glossary.ts';
import { fault } from './sentences.ts';
import { around, is, keyOf, quote, timeAt, without, type Words } from './words.ts';

const VEHICLE = 'train|bus|tram|flight|plane|ferry|boat|metro|coach|vehicle|departure|service';
const FILLER = `${VEHICLE}|next|at|from|on|be|will|now|have|run|'s`;

/** The change to a stop's attribute that a clause asks for, if it is about a stop's next vehicle. */
export function vehicleChange(glossary: Glossary, words: Words): Action['set'] {
  const stopIn = (some: Words): { name: string; rest: Words } | undefined => {
    for (let length = Math.min(some.length, 8); length > 0; length--)
      for (let from = 0; from + length <= some.length; from++) {
        const key = keyOf(some.slice(from, from + length));
        const stop = glossary.world.stops.find(({ spec }) => glossary.keyOf(spec.name) === key);
        if (stop) return { name: stop.spec.name, rest: some.toSpliced(from, length) };
      }
    return undefined;
  };
  const [before, behind] = around(words, 'to|instead at|instead from', 1) ?? [];
  const to = behind && stopIn(behind);
  const stop = stopIn(to ? before! : words);
  if (!stop) return undefined;
  const rest = without(stop.rest, FILLER);
  const set = (attribute: string, value: number | string): Action['set'] => ({
    signal: call('most', [attribute, nameKey(stop.name)]),
    value,
  });
  if (to)
    return rest.length === 1 && is(rest[0], 'move|divert|change|switch|send|go') ? set('movedTo', to.name) : undefined;
  if (rest.length === 1 && is(rest[0], 'cancel|cancelled')) return set('cancelled', 1);
  if (!rest.some((word) => is(word, 'delay|late|hold|held'))) return undefined;
  const time = timeAt(without(rest, 'delay|late|hold|held|by|for|of'));
  if (time?.rest.length === 0 && !time.isClock) return set('delay', time.seconds);
  return fault(words[0], `"${quote(words)}" needs a length of time, as in "is 5 minutes late"`);
}
