// The whole state of a simulation as the engine holds it, in plain data that JSON can carry. Only the engine that made
// a checkpoint reads it, so its form may change freely.
import type { SavedCrowd } from '../agents/crowd.ts';
import type { SavedPopulation } from '../agents/population.ts';
import { refuse } from '../core/input/input-error.ts';
import type { SavedErrands } from '../decision/errands.ts';
import type { SavedHosts } from '../decision/hosts.ts';
import type { SavedMinds } from '../decision/minds.ts';
import type { SavedStaff } from '../decision/staff.ts';
import type { SavedDirection } from '../direction/director.ts';
import type { SavedCongestion } from '../locomotion/congestion.ts';
import type { Crossing } from '../locomotion/crossings.ts';
import type { Belt } from '../locomotion/escalators.ts';
import type { Car } from '../locomotion/lifts.ts';
import type { SavedPermissions } from '../locomotion/permissions.ts';
import type { PlacedBody } from '../locomotion/placed-bodies.ts';
import type { SavedSteering } from '../locomotion/steering.ts';
import type { SavedMemories } from '../perception/memory.ts';
import type { SavedTemperament } from '../temperament/temperament.ts';
import type { SavedTransit } from '../transit/transit.ts';
import type { Absentee } from './absences.ts';
import type { SavedNotes } from './agent-engine.ts';
import type { SavedClearance } from './clearance.ts';
import type { Resources, Totals } from './resources.ts';
import type { Outer } from './save/save.ts';
import type { SavedSetting } from './setting.ts';
import { setClock } from './systems.ts';

export interface Checkpoint extends SavedSetting, Outer {
  step: number;
  totals: Totals;
  random: number[];
  crowds: SavedCrowd[];
  population: SavedPopulation;
  steering: SavedSteering;
  permissions: SavedPermissions;
  congestion: SavedCongestion;
  /** One for each lift, and for each escalator. */
  cars: Car[];
  belts: Belt[];
  crossings: Crossing[];
  meters: [entity: number, readyAt: number][];
  placed: [name: string, body: PlacedBody][];
  sight: SavedMemories | undefined;
  hosts: SavedHosts;
  staff: SavedStaff;
  absent: Absentee[];
  clearance: SavedClearance;
  transit: SavedTransit | undefined;
  errands: SavedErrands;
  temperament: SavedTemperament;
  minds: SavedMinds;
  /** By crowd, what a user's engine remembers. */
  engines: (SavedNotes | null)[];
  direction: SavedDirection | undefined;
}

/** It shares its parts with the simulation. */
export function checkpointOf(resources: Resources, outer: Outer): Checkpoint {
  const { world, ambitions, now, timeline, crowds, population } = resources;
  return {
    ...outer,
    vocabulary: world.vocabulary.save(),
    world: world.save(),
    ambitions: ambitions.written,
    step: now.step,
    totals: resources.totals,
    random: resources.random.save(),
    timeline: timeline.state,
    crowds: crowds.map((crowd) => crowd.save()),
    population: population.save(),
    steering: resources.steering.save(),
    permissions: resources.permissions.save(),
    congestion: resources.congestion.save(),
    cars: resources.lifts.cars,
    belts: resources.escalators.belts,
    crossings: resources.crossings.all,
    meters: [...resources.meters.readyAt],
    placed: [...resources.placed.bodies],
    sight: resources.sight?.save(),
    hosts: resources.hosts.save(),
    staff: resources.staff.save(),
    clearance: resources.clearance.save(),
    absent: resources.absences.all,
    transit: resources.transit?.save(),
    errands: resources.errands.save(),
    temperament: resources.temperament.save(),
    minds: resources.minds.save(),
    engines: resources.controls.map((control) => control?.save() ?? null),
    direction: resources.direction.director?.save(),
  };
}

/** The resources must have been compiled with the same checkpoint. */
export function resume(resources: Resources, state: Checkpoint): void {
  const { timeline, crowds, population } = resources;
  setClock(resources, state.step);
  Object.assign(resources.totals, state.totals);
  resources.random.restore(state.random);
  // The events that a fork adds have no state yet.
  Object.assign(timeline.state, state.timeline);
  crowds.forEach((crowd, i) => crowd.restore(state.crowds[i]));
  population.restore(state.population);
  resources.steering.restore(state.steering);
  resources.permissions.restore(state.permissions);
  resources.congestion.restore(state.congestion);
  resources.lifts.cars = state.cars;
  resources.escalators.belts = state.belts;
  resources.crossings.all = state.crossings;
  for (const [id, time] of state.meters) resources.meters.readyAt.set(id, time);
  for (const [name, body] of state.placed) resources.placed.bodies.set(name, body);
  resources.placed.noteStanding(state.step - 1);
  resources.sight?.restore(state.sight!);
  resources.hosts.restore(state.hosts);
  resources.staff.restore(state.staff);
  resources.clearance.restore(state.clearance);
  resources.absences.all = state.absent;
  resources.transit?.restore(state.transit);
  resources.errands.restore(state.errands);
  resources.temperament.restore(state.temperament);
  resources.minds.restore(state.minds);
  resources.controls.forEach((control, i) => {
    const notes = state.engines[i];
    if (!!control !== (notes !== null))
      refuse(['crowds', i, 'control'], 'give a restored simulation the same agent engines as the one that was saved');
    control?.restore(notes!);
  });
  if (state.direction) resources.direction.open().restore(state.direction);
}
