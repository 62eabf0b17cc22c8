// What people have spent their time on, from the events of a run.
import type { SimulationEvent } from '../engine/simulation/api.ts';

/** Seconds between two uses of one thing that make one spell. */
const PAUSE = 60;

/** What someone is at while they are not in the world. */
export const OUT = 'out';

/** A stretch of one person's day: a service and its object, or `OUT`. One that is still going on has no end. */
export interface Spell {
  from: number;
  to?: number;
  what: string;
  where?: string;
}

function begin(spells: Spell[] | undefined, spell: Spell, most: number): void {
  const last = spells?.at(-1);
  const goesOn =
    last?.what === spell.what && last.where === spell.where && spell.from - (last.to ?? spell.from) < PAUSE;
  if (goesOn) delete last.to;
  else if (spells && spells.length < most) spells.push(spell);
}

function close(spells: Spell[] | undefined, what: string, time: number): void {
  const open = spells?.findLast((spell) => spell.what === what);
  if (open) open.to ??= time;
}

/** Begins or ends a spell for each whom an event concerns, if `spellsOf` has a list for them. A list grows to `most`. */
export function noteSpells(
  { type, time, agent, service, object, with: other }: SimulationEvent,
  spellsOf: (id: number) => Spell[] | undefined,
  most: number,
): void {
  const spells = spellsOf(agent);
  const hosted = object === undefined && other !== undefined ? spellsOf(other) : undefined;
  for (const list of [spells, hosted]) {
    if (type === 'start') begin(list, { from: time, what: service!, where: object }, most);
    else if (type === 'finish' || type === 'interrupt') close(list, service!, time);
  }
  if (type === 'leave') begin(spells, { from: time, what: OUT }, most);
  else if (type === 'enter') close(spells, OUT, time);
}
