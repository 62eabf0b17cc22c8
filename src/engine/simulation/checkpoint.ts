// The whole state of a simulation as the engine holds it, in plain data that JSON can carry. Only the engine that made
// a checkpoint reads it, so its form may change freely.
import type { SavedCrowd } from '../agents/crowd.ts';
import type { SavedPopulation } from '../agents/population.ts';
import { refuse } from '../core/input/input-error.ts';
import type { SavedErrands } from '../decision/errands.ts';
import type { SavedMinds } from '../decision/minds.ts';
import type { SavedDirection } from '../direction/director.ts';
import type { SavedTravel } from '../locomotion/travel.ts';
import type { SavedMemories } from '../perception/memory.ts';
import type { SavedTemperament } from '../temperament/temperament.ts';
import type { SavedNotes } from './agent-engine.ts';
import type { Loop } from './loop.ts';
import type { Outer } from './save/save.ts';
import type { SavedSetting } from './setting.ts';

export interface Checkpoint extends SavedSetting, Outer {
  step: number;
  totals: Loop['totals'];
  random: number[];
  crowds: SavedCrowd[];
  population: SavedPopulation;
  travel: SavedTravel;
  sight: SavedMemories | undefined;
  errands: SavedErrands;
  temperament: SavedTemperament;
  minds: SavedMinds;
  /** By crowd, what a user's engine remembers. */
  engines: (SavedNotes | null)[];
  direction: SavedDirection | undefined;
}

/** It shares its parts with the loop. */
export function checkpointOf(loop: Loop, outer: Outer): Checkpoint {
  const { world, ambitions, now, timeline, crowds, population } = loop.setting;
  return {
    ...outer,
    vocabulary: world.vocabulary.save(),
    world: world.save(),
    ambitions: ambitions.written,
    step: now.step,
    totals: loop.totals,
    random: loop.stage.random.save(),
    timeline: timeline.state,
    crowds: crowds.map((crowd) => crowd.save()),
    population: population.save(),
    travel: loop.travel.save(),
    sight: loop.sight?.save(),
    errands: loop.errands.save(),
    temperament: loop.temperament.save(),
    minds: loop.minds.save(),
    engines: loop.controls.map((control) => control?.save() ?? null),
    direction: loop.director?.save(),
  };
}

/** The loop must have been compiled with the same checkpoint. */
export function resume(loop: Loop, state: Checkpoint): void {
  const { timeline, crowds, population } = loop.setting;
  loop.setClock(state.step);
  loop.totals = state.totals;
  loop.stage.random.restore(state.random);
  // The events that a fork adds have no state yet.
  Object.assign(timeline.state, state.timeline);
  crowds.forEach((crowd, i) => crowd.restore(state.crowds[i]));
  population.restore(state.population);
  loop.travel.restore(state.travel);
  loop.sight?.restore(state.sight!);
  loop.errands.restore(state.errands);
  loop.temperament.restore(state.temperament);
  loop.minds.restore(state.minds);
  loop.controls.forEach((control, i) => {
    const notes = state.engines[i];
    if (!!control !== (notes !== null))
      refuse(['crowds', i, 'control'], 'give a restored simulation the same agent engines as the one that was saved');
    control?.restore(notes!);
  });
  if (state.direction) loop.direct().restore(state.direction);
}
