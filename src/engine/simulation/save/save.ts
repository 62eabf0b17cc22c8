// Makes the durable save of a simulation, and opens one in a scenario that may have been edited since.
import { STEPS_PER_SECOND } from '../../avoidance/motion-engine.ts';
import type { Problem } from '../../core/input/input-error.ts';
import { keepFooting } from '../../locomotion/footing.ts';
import { Measurer, type MeasurerState } from '../../measure/measurer.ts';
import { describeLayout } from '../describe.ts';
import type { Loop } from '../loop.ts';
import { enrolHanded } from '../setting.ts';
import { openAlarm, saveAlarm } from './alarm.ts';
import { openBeliefs, saveBeliefs } from './beliefs.ts';
import { positionOf, putOnGround, spotAt } from './ground.ts';
import { openMeasures, saveMeasures } from './measures.ts';
import { openMinds, saveMinds } from './minds.ts';
import { Orders, saveDirection } from './orders.ts';
import { declareAttributes, noteMoved, openPeople, savePeople } from './people.ts';
import { Losses } from './reopening.ts';
import type { Save } from './schema.ts';
import { openSpawns, saveSpawns } from './spawns.ts';
import { saveThings, type Things } from './things.ts';

/** What a `Simulation` keeps outside its loop. */
export interface Outer {
  /** Seconds that `advance` has been given and has not yet used. */
  spare: number;
  measurer: MeasurerState | undefined;
}

/** It shares nothing that the simulation goes on to change. */
export function saveOf(loop: Loop, { spare, measurer }: Outer): Save {
  const { setting, sight, director, temperament, travel, controls } = loop;
  const { spec, world, population, crowds, now, timeline, alarms } = setting;
  const { usual, people } = savePeople(setting);
  saveMinds(loop, people);
  if (sight) saveBeliefs(world, sight, people);
  return {
    clock: { time: now.time, spare },
    totals: { ...loop.totals, spawned: population.spawned, nextHandle: world.nextId },
    usual,
    people,
    things: saveThings(world),
    retired: structuredClone(world.retired),
    crowds: saveSpawns(crowds),
    held: timeline.held,
    bodies: Array.from(travel.placed.bodies, ([name, body]) => ({
      name,
      at: positionOf(world.site, body),
      radius: body.radius,
    })),
    alarm: saveAlarm(alarms.save(), temperament.emergency.save(), people),
    direction: director && structuredClone(saveDirection(loop, director.save(), people)),
    measures: measurer && saveMeasures(spec.measures!, measurer),
    memories: structuredClone(controls.flatMap((control) => control?.save() ?? [])),
  };
}

/** The loop is at its start, with its things numbered by `things`. It takes over the save, which must be a copy. */
export function openSave(loop: Loop, save: Save, things: Things): Outer & { problems: Problem[] } {
  const { setting, stagehand, sight, minds, temperament, travel } = loop;
  const { spec, world, population, crowds, now } = setting;
  const losses = new Losses();

  // Measures, rules and paths are about the world as it starts.
  const fresh =
    spec.measures && new Measurer(spec.measures, { layout: describeLayout(world), starts: spec.starts }).save();
  const measurer = fresh && save.measures ? openMeasures(save.measures, spec.measures!, fresh, losses) : fresh;
  const orders = (save.direction ?? loop.director) && new Orders(loop, save, loop.direct());

  loop.setClock(Math.round(save.clock.time * STEPS_PER_SECOND));
  setting.timeline.skipTo(now.time, save.held);
  // The streams would otherwise repeat what they drew at the start.
  for (const stream of [loop.stage.random, ...crowds.flatMap(({ random }) => Object.values(random))])
    stream.branch(now.step);
  openSpawns(save, crowds);

  // What was saved may name things that are gone.
  world.directory.isStrict = false;
  things.rearrange(world, stagehand);
  const attributeOf = declareAttributes(save, population);
  orders?.readStatements();
  for (const { name, handle } of things.finish(world, stagehand))
    losses.add({ code: 'object-gone', data: { name, handle } });
  world.ground.obstacles.settle(now.step, true);
  loop.refit();

  const returned = openPeople(save, setting, attributeOf, loop.stage.random, losses);
  const gone = save.people.filter(({ id }) => !population.byId.has(id));
  const { left, stayed, peak } = save.totals;
  loop.totals = {
    left: left + gone.length,
    stayed: gone.reduce((sum, { entered }) => sum + now.time - entered, stayed),
    peak,
  };
  putOnGround(population, world);
  keepFooting(population, world.site.surface, world.ground.zoning, true);
  noteMoved(returned, setting, losses);
  for (const { name, at, radius } of save.bodies) travel.placed.place(name, spotAt(world.site, at), radius);
  for (const [agent] of returned) minds.enter(agent);
  loop.controls.forEach((control, crowd) =>
    control?.restore(save.memories.filter(([id]) => population.byId.get(id)?.crowd === crowd)),
  );
  if (sight) openBeliefs(world, sight, returned);
  if (save.alarm) openAlarm(save.alarm, setting.alarms, temperament.emergency, returned);
  for (const [agent, { alert }] of returned)
    if (alert?.flees) minds.escape(agent, temperament.emergency.escapeOf(agent));
  orders?.open(returned, losses);
  travel.passes.watchDoors(true);
  openMinds(loop, returned, things, losses);
  enrolHanded(setting);
  world.directory.isStrict = true;
  loop.events.length = 0;
  return { spare: save.clock.spare, measurer, problems: losses.problems };
}
