// Ambitions, plans and errands. Routes are found again, and so are the places at a service and in its queue.
import type { Agent } from '../../agents/population.ts';
import { STEPS_PER_SECOND } from '../../avoidance/motion-engine.ts';
import { InputError } from '../../core/input/input-error.ts';
import { nameKey } from '../../core/input/names.ts';
import { parse } from '../../core/input/parse.ts';
import { remembering } from '../../core/numeric/maps.ts';
import { NEVER } from '../../core/numeric/portable-math.ts';
import { stationAt, type Errand } from '../../decision/errand.ts';
import type { Goal } from '../../decision/goal.ts';
import { currentOf, isTold, withTask, type Mind } from '../../decision/mind.ts';
import { hand, type Pursuit } from '../../decision/pursuit.ts';
import { goalAt } from '../../routing/goal.ts';
import type { Station, StationKey } from '../../world/entity.ts';
import { ambition as ambitionSchema } from '../../world/schema.ts';
import type { Uses } from '../resources.ts';
import { asWritten, tidied } from './as-written.ts';
import { positionOf, spotAt } from './ground.ts';
import { attempt, type Losses, type Returned } from './reopening.ts';
import type { SavedAmbition, SavedErrand, SavedPerson, ServiceAt } from './schema.ts';
import type { Things } from './things.ts';

/** Metres short of where an engine has sent someone that will do. */
const NEAR_ENOUGH = 0.3;

const serviceAt = ([thing, service]: StationKey): ServiceAt => ({ thing, service });
const keyOf = ({ thing, service }: ServiceAt): StationKey => [thing, nameKey(service)];

function savedErrand({ station, phase, since, waited, ends, running, reactions, with: other }: Errand): SavedErrand {
  const saved: SavedErrand = { thing: station.key[0], service: station.key[1], phase, since, waited };
  if (running) saved.running = serviceAt(running.key);
  if (running && ends >= 0) saved.ends = ends / STEPS_PER_SECOND;
  if (other) saved.with = other;
  if (reactions) saved.reactions = { pending: reactions.pending.map(serviceAt), fired: reactions.fired.map(serviceAt) };
  return saved;
}

/** Gives what is worth saving of someone's pursuits. */
export function savedAmbitions({ ambitions }: Uses<'ambitions'>): (pursuits: readonly Pursuit[]) => SavedAmbition[] {
  const givenAs = remembering((index: number) => asWritten(ambitions.written[index].spec));
  return (pursuits) =>
    pursuits.flatMap(({ ambition, restsUntil, begun, targets }) => {
      const { name, handed } = ambitions.written[ambition];
      if (!handed && !restsUntil && !begun && !targets) return [];
      const rest = restsUntil === NEVER ? { isOver: true } : restsUntil > 0 && { restsUntil };
      return tidied({ name, given: handed ? givenAs(ambition) : undefined, ...rest, begun, targets: targets?.slice() });
    });
}

/** `people` are by row. */
export function saveMinds(
  { world, steering, ambitions, minds, errands }: Uses<'world' | 'steering' | 'ambitions' | 'minds' | 'errands'>,
  people: SavedPerson[],
): void {
  const ambitionsIn = savedAmbitions({ ambitions });
  people.forEach((person, slot) => {
    const [mind, errand] = [minds.all.bySlot[slot]!, errands.all.bySlot[slot]];
    const noted = ambitionsIn(mind.pursuits);
    if (noted.length > 0) person.ambitions = noted;
    const pursued = mind.pursuits[currentOf(mind)];
    if (pursued) person.pursues = ambitions.all[pursued.ambition].name;
    if (mind.plan.length > 0)
      person.plan = mind.plan.map(({ station: [thing, service], times, pinned }) => ({
        thing,
        service,
        times,
        pinned,
      }));
    if (errand) person.errand = savedErrand(errand);
    if (mind.avoids) person.avoids = { thing: mind.avoids.entity, until: mind.avoids.until };
    const goal = mind.stack[0]?.task.source === 'engine' && mind.phase === 'walk' && steering.goals[slot];
    if (goal) person.walksTo = positionOf(world.site, goal);
  });
}

/** An ambition that the profile no longer has is dropped. One that was handed over stays as it was given. */
export function openAmbitions({ ambitions }: Uses<'ambitions'>, pursuits: Pursuit[], saved: SavedAmbition[]): void {
  for (const { name, given, restsUntil = 0, isOver, begun = false, targets } of saved) {
    const handed =
      given && attempt(() => ambitions.enrol({ name, spec: parse(ambitionSchema, given), path: [], handed: true }));
    if (handed instanceof InputError) continue;
    const pursuit = handed
      ? pursuits[hand(pursuits, handed)]
      : pursuits.find(({ ambition }) => nameKey(ambitions.all[ambition].name) === nameKey(name));
    if (!pursuit) continue;
    const fits = targets?.length === ambitions.all[pursuit.ambition].changes.length;
    Object.assign(pursuit, { restsUntil: isOver ? NEVER : restsUntil, begun, targets: fits ? targets : undefined });
  }
}

/** Puts what the person had chosen on top of their stack. Returns whether the saved plan is for what is then on top. */
function takeUp(
  { world, steering, ambitions, controls }: Uses<'world' | 'steering' | 'ambitions' | 'controls'>,
  agent: Agent,
  mind: Mind,
  { pursues, errand, walksTo }: SavedPerson,
): boolean {
  if (isTold(mind)) return pursues === undefined && errand !== undefined;
  const choose = (source: 'ambition' | 'engine', goal: Goal): true => {
    mind.stack = withTask(mind.stack, { source, goals: [goal] });
    return true;
  };
  if (controls[agent.crowd]) {
    if (errand)
      return choose('engine', { type: 'use', name: errand.service, services: [nameKey(errand.service)], times: 1 });
    if (!walksTo) return false;
    const [x, y] = walksTo;
    choose('engine', { type: 'go', name: `${x}, ${y}`, at: [x, y] });
    mind.phase = 'walk';
    steering.walk(agent.slot, goalAt(spotAt(world.site, walksTo)), NEAR_ENOUGH);
    return false;
  }
  const isPursued = ({ ambition }: Mind['pursuits'][number]): boolean =>
    pursues !== undefined && nameKey(ambitions.all[ambition].name) === nameKey(pursues);
  const pursuit = mind.pursuits.findLastIndex(isPursued);
  return pursuit >= 0 && choose('ambition', { type: 'pursue', pursuit });
}

/** Those who hold a slot come first, then each queue from its head, and then those on their way. */
function inOrderOfService(returned: Returned, queues: number[][]): Returned {
  const places = new Map(queues.flatMap((queue) => queue.map((id, place) => [id, place])));
  const rankOf = ([{ id }, { errand }]: Returned[number]): number =>
    ({ using: -3, waiting: -2, approaching: -1, queuing: places.get(id) ?? 0, going: NEVER })[errand!.phase];
  return returned.filter(([, { errand }]) => errand).sort((a, b) => rankOf(a) - rankOf(b));
}

/** Call it once the tasks that people were given are on their stacks. Whoever has lost their target plans again. */
export function openMinds(
  deps: Uses<
    'world' | 'steering' | 'ambitions' | 'now' | 'minds' | 'errands' | 'controls' | 'population' | 'hosts' | 'staff'
  >,
  returned: Returned,
  things: Things,
  losses: Losses,
): void {
  const { minds, errands } = deps;
  const { world, now, population } = deps;
  const stationOf = (saved: ServiceAt, person: number): Station | undefined => {
    const station = stationAt(world, keyOf(saved));
    const [name, handle] = [things.nameOf(saved.thing), saved.thing];
    if (station || handle < 0 || things.wasRemoved(handle)) return station;
    if (world.entities.has(handle))
      losses.add({ code: 'service-gone', data: { name, handle, service: saved.service } }, person);
    else losses.add({ code: 'object-gone', data: { name, handle } }, person);
    return undefined;
  };
  for (const [agent, person] of returned) {
    const mind = minds.all.of(agent)!;
    openAmbitions(deps, mind.pursuits, person.ambitions ?? []);
    mind.avoids = person.avoids && { entity: person.avoids.thing, until: person.avoids.until };
    if (!takeUp(deps, agent, mind, person)) continue;
    mind.phase = 'steps';
    for (const { times, pinned = false, ...step } of person.plan ?? []) {
      const station = stationOf(step, agent.id);
      if (!station) break;
      mind.plan = [...mind.plan, { station: station.key, firstChoice: step.thing, pinned, times }];
    }
  }
  for (const [agent, { errand }] of inOrderOfService(returned, things.queues)) {
    const { phase, since, waited, running, ends, reactions, thing } = errand!;
    const station = stationOf(errand!, agent.id);
    const underWay = running && stationOf(running, agent.id);
    if (!station) continue;
    const mind = minds.all.of(agent)!;
    mind.isUnderWay = mind.plan.length > 0;
    if (things.displaced.has(thing) || (running && !underWay)) {
      errands.begin(agent, station);
      continue;
    }
    const host = population.byId.get(-thing);
    if (host && !deps.hosts.meetingOf(host)) deps.hosts.meet(host, population.spotOf(host.slot), agent);
    const provider = station.service.provider && population.byId.get(errand!.with ?? 0);
    errands.resume(agent, {
      station,
      phase,
      place: -1,
      since,
      waited,
      ends: ends === undefined ? -1 : Math.max(Math.round(ends * STEPS_PER_SECOND), now.step),
      running: underWay,
      with: (underWay && (provider ?? host)?.id) ?? 0,
      reactions: reactions && { pending: reactions.pending.map(keyOf), fired: reactions.fired.map(keyOf) },
    });
    if (provider && errands.all.of(agent)?.with) deps.staff.serve(provider, station.entity, agent);
  }
}
