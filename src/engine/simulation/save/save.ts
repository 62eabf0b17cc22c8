// Makes the durable save of a simulation, and opens one in a scenario that may have been edited since.
import { STEPS_PER_SECOND } from '../../avoidance/motion-engine.ts';
import type { Problem } from '../../core/input/input-error.ts';
import { keepFooting } from '../../locomotion/footing.ts';
import type { MeasurerState } from '../../measure/measurer.ts';
import { measurerOf } from '../measuring.ts';
import type { Resources } from '../resources.ts';
import { enrolHanded } from '../setting.ts';
import { refit, setClock } from '../systems.ts';
import { openAbsences, saveAbsences } from './absences.ts';
import { openAlarm, saveAlarm } from './alarm.ts';
import { openBeliefs, saveBeliefs } from './beliefs.ts';
import { openCommands, saveCommands } from './commands.ts';
import { positionOf, putOnGround, spotAt } from './ground.ts';
import { openMeasures, saveMeasures } from './measures.ts';
import { openMinds, saveMinds } from './minds.ts';
import { Orders, saveDirection } from './orders.ts';
import { declareAttributes, noteMoved, openPeople, savePeople } from './people.ts';
import { Losses } from './reopening.ts';
import type { Save } from './schema.ts';
import { openSpawns, saveSpawns } from './spawns.ts';
import { countUses, saveThings, useOf, type Things } from './things.ts';

/** What a `Simulation` keeps outside its resources. */
export interface Outer {
  /** Seconds that `advance` has been given and has not yet used. */
  spare: number;
  measurer: MeasurerState | undefined;
}

/** It shares nothing that the simulation goes on to change. */
export function saveOf(resources: Resources, { spare, measurer }: Outer): Save {
  const { spec, world, population, crowds, now, timeline, alarms, sight, temperament, placed, controls } = resources;
  const { director } = resources.direction;
  const { usual, people } = savePeople(resources);
  saveMinds(resources, people);
  saveCommands(resources, people);
  if (sight) saveBeliefs(world, sight, people);
  return {
    clock: { time: now.time, spare },
    totals: { ...resources.totals, spawned: population.spawned, nextHandle: world.nextId },
    usual,
    people,
    away: saveAbsences(resources),
    things: saveThings(world),
    offered: useOf(resources.hosts.everyone),
    retired: structuredClone(world.retired),
    crowds: saveSpawns(crowds),
    held: timeline.held,
    bodies: Array.from(placed.bodies, ([name, body]) => ({
      name,
      at: positionOf(world.site, body),
      radius: body.radius,
      ...(body.person && { person: body.person }),
    })),
    alarm: saveAlarm(alarms.save(), temperament.emergency.save(), people),
    transit: structuredClone(resources.transit?.save()),
    clearance: resources.clearance.save(),
    doses: structuredClone(temperament.exposure.doses),
    direction: director && structuredClone(saveDirection(resources, director.save(), people)),
    measures: measurer && saveMeasures(spec.measures!, measurer),
    memories: structuredClone(controls.flatMap((control) => control?.save() ?? [])),
  };
}

/** The resources are as at the start, with their things numbered by `things`. It takes over the save, which must be a copy. */
export function openSave(resources: Resources, save: Save, things: Things): Outer & { problems: Problem[] } {
  const { spec, world, population, crowds, now, editor, sight, minds, temperament, placed } = resources;
  const losses = new Losses();

  // Measures, rules and paths are about the world as it starts.
  const fresh = measurerOf(resources)?.save();
  const measurer = fresh && save.measures ? openMeasures(save.measures, spec.measures!, fresh, losses) : fresh;
  const orders =
    (save.direction ?? resources.direction.director) && new Orders(resources, save, resources.direction.open());

  setClock(resources, Math.round(save.clock.time * STEPS_PER_SECOND));
  resources.timeline.skipTo(now.time, save.held);
  // The streams would otherwise repeat what they drew at the start.
  for (const stream of [resources.random, ...crowds.flatMap(({ random }) => Object.values(random))])
    stream.branch(now.step);
  openSpawns(save, crowds);
  resources.transit?.restore(save.transit);
  if (save.clearance) resources.clearance.restore(save.clearance);
  if (save.doses) temperament.exposure.doses = save.doses;

  // What was saved may name things that are gone.
  world.directory.isStrict = false;
  things.rearrange(world, editor);
  const attributeOf = declareAttributes(save, population);
  for (const { name, at, radius } of save.bodies) placed.place(name, spotAt(world.site, at), radius);
  orders?.readStatements();
  for (const { name, handle } of things.finish(world, editor))
    losses.add({ code: 'object-gone', data: { name, handle } });
  world.ground.obstacles.settle(now.step, true);
  refit(resources);

  const returned = openPeople(save, resources, attributeOf, resources.random, losses);
  const gone = save.people.filter(({ id }) => !population.byId.has(id));
  const { left, returned: back = 0, stayed, peak } = save.totals;
  openAbsences(resources, save.away ?? [], attributeOf, losses);
  const { everyone } = resources.hosts;
  countUses(world, { name: everyone.spec.name, handle: everyone.id, services: save.offered }, everyone);
  Object.assign(resources.totals, {
    returned: back,
    left: left + gone.length,
    stayed: gone.reduce((sum, { entered }) => sum + now.time - entered, stayed),
    peak,
  });
  putOnGround(population, world);
  keepFooting(resources, true);
  for (const { name, at, radius, person = 0 } of save.bodies)
    if (population.byId.has(person)) placed.place(name, spotAt(world.site, at), radius, { person });
  noteMoved(returned, resources, losses);
  for (const [agent] of returned) minds.enter(agent);
  resources.controls.forEach((control, crowd) =>
    control?.restore(save.memories.filter(([id]) => population.byId.get(id)?.crowd === crowd)),
  );
  if (sight) openBeliefs(world, sight, returned);
  if (save.alarm) openAlarm(save.alarm, resources.alarms, temperament.emergency, returned);
  for (const [agent, { alert }] of returned)
    if (alert?.flees) minds.escape(agent, temperament.emergency.escapeOf(agent));
  openCommands(resources, returned, losses);
  orders?.open(returned, losses);
  resources.permissions.watchDoors(true);
  openMinds(resources, returned, things, losses);
  enrolHanded(resources);
  world.directory.isStrict = true;
  resources.events.length = 0;
  return { spare: save.clock.spare, measurer, problems: losses.problems };
}
