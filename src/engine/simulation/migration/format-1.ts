// From the state in a snapshot of format 1 to a save. It reads plain data and the scenario, and nothing of the engine's
// workings, so those are free to change.
import type { Value } from '../../core/expression/vocabulary.ts';
import { directionTo, distance, type Point } from '../../core/geometry/region.ts';
import { isRecord } from '../../core/input/fields.ts';
import { refuse } from '../../core/input/input-error.ts';
import { atan2, clamp } from '../../core/numeric/portable-math.ts';
import { restoreColumn } from '../../core/numeric/table.ts';
import type { ScenarioSpec } from '../../scenario/schema.ts';
import type { WorldSpec } from '../../world/schema.ts';
import { Site } from '../../world/site.ts';
import { saveAlarm } from '../save/alarm.ts';
import { asWritten, tidied } from '../save/as-written.ts';
import { saveMeasures } from '../save/measures.ts';
import { splitAttributes } from '../save/people.ts';
import type { Position3 } from '../api.ts';
import type { Save, SavedErrand, SavedPerson, ServiceAt } from '../save/schema.ts';
import { scheduleOf } from '../save/spawns.ts';
import { directionIn, isObeying, toldIn } from './format-1-orders.ts';
import type { Column, Errand, Mind, Spot, State, StationKey } from './format-1-state.ts';
import { thingsIn } from './format-1-things.ts';

const STEPS_A_SECOND = 10;
const FIRST_LABEL = 1e15;
const NEVER = Number.MAX_SAFE_INTEGER;
/** The least of a walker's modes in which it was on its way. */
const WALKING = 3;

const PARTS = {
  number: ['step', 'spare'],
  list: ['ambitions', 'timeline', 'crowds', 'minds', 'engines'],
  record: ['vocabulary', 'world', 'totals', 'population', 'travel', 'errands', 'temperament'],
} as const;

/** Format 1 has no checksums, so what can be told from its outline is checked here. */
function requireParts(state: State, spec: ScenarioSpec): void {
  const damaged = (part: string, how: string): never =>
    refuse(['state', part], { code: 'damaged-snapshot', data: { how } });
  const tests = { number: Number.isFinite, list: Array.isArray, record: isRecord };
  for (const type of ['number', 'list', 'record'] as const)
    for (const part of PARTS[type]) if (!tests[type](state[part])) damaged(part, `it lacks "${part}"`);
  for (const [part, { length }] of Object.entries({ minds: state.minds, errands: state.errands.errands }))
    if (length !== state.population.agents.length)
      damaged(part, `"${part}" and "population" do not hold the same people`);
  const fits =
    state.crowds.length === spec.crowds.length &&
    spec.crowds.every(({ socket }, i) => socket.spawn.length === state.crowds[i].intakes.length) &&
    state.timeline.length <= spec.events.length &&
    !state.measurer === !spec.measures;
  if (!fits) refuse(['scenario'], { code: 'changed-scenario', data: {} });
}

/** Gives a spot's position in the world's own coordinates. `z` is the height that a person had. */
function placer(world: WorldSpec): (spot: Spot, z?: number) => Position3 {
  const site = new Site({ ...world, stairs: [] });
  const { origin, floors } = site;
  const flights = world.stairs.map(({ from, to }) => [from, to].map((end) => site.spotOn(site.local(end.at), end, [])));
  const heightAt = (point: Point, deck: number): number => {
    if (deck < floors.length) return floors[deck].elevation;
    const [from, to] = flights[deck - floors.length];
    const direction = directionTo(from, to);
    const share = ((point.x - from.x) * direction.x + (point.y - from.y) * direction.y) / distance(from, to);
    return from.z + (to.z - from.z) * clamp(share, 0, 1);
  };
  return ({ x, y, deck }, z) => {
    // A floor that left no headroom has been raised since.
    const height = deck < 0 ? z! : heightAt({ x, y }, deck);
    return [x + origin.x, y + origin.y, z !== undefined && Math.abs(z - height) < 0.01 ? z : height];
  };
}

const serviceAt = ([thing, service]: StationKey): ServiceAt => ({ thing, service });

const errandIn = ({ station, phase, since, waited, ends, running, reactions }: Errand): SavedErrand =>
  tidied({
    ...serviceAt(station),
    phase,
    since,
    waited,
    running: running && serviceAt(running),
    ends: running && ends >= 0 ? ends / STEPS_A_SECOND : undefined,
    reactions: reactions && { pending: reactions.pending.map(serviceAt), fired: reactions.fired.map(serviceAt) },
  });

function mindIn({ pursuits, current, avoids }: Mind, { ambitions }: State): Partial<SavedPerson> {
  const standings = pursuits.map(({ ambition, restsUntil, begun, targets }) => {
    const { name, spec, handed } = ambitions[ambition];
    const isOver = restsUntil === NEVER;
    return tidied({
      name,
      given: handed ? asWritten(spec) : undefined,
      restsUntil: (!isOver && restsUntil) || undefined,
      isOver,
      begun,
      targets,
    });
  });
  return {
    ambitions: standings.filter((standing) => Object.keys(standing).length > 1),
    pursues: standings[current]?.name,
    avoids: avoids && { thing: avoids.entity, until: avoids.until },
  };
}

export function migrateFormat1(given: object, spec: ScenarioSpec): Save {
  const state = given as State;
  requireParts(state, spec);
  const { population, vocabulary, sight, direction, world, temperament } = state;
  const { agents, stride, steering } = population;
  const decode = ({ types }: Column, value: number): Value => {
    if (value >= FIRST_LABEL) return vocabulary.labels[value - FIRST_LABEL];
    return types.length > 0 && !types.includes('number') && (value === 0 || value === 1) ? value === 1 : value;
  };
  const place = placer(spec.world);
  const values = restoreColumn(population.columns, 'values', new Float64Array(stride * agents.length));
  const positions = restoreColumn(population.bodies, 'position', new Float32Array(3 * agents.length));
  const decks = restoreColumn(population.bodies, 'deck', new Int32Array(agents.length));
  const facings = restoreColumn(steering.walks, 'facing', new Float32Array(2 * agents.length));
  const modes = restoreColumn(steering.walks, 'mode', new Uint8Array(agents.length));
  const { usual, attributesOf } = splitAttributes(
    vocabulary.agent.slice(0, stride),
    (row, i) => values[row * stride + i],
    decode,
  );
  const beliefs = sight?.impressions.map(({ entity, name, isShut, gains, ...spot }) => ({
    ...tidied({ thing: entity, name, at: place(spot), isShut }),
    gains: gains.map(([i, operator, value]): [string, 'to' | 'by', Value] => [
      vocabulary.agent[i].name,
      operator,
      decode(vocabulary.agent[i], value),
    ]),
  }));

  const people = agents.map(({ id, crowd, spawn, persona, entered, owns, group }, row): SavedPerson => {
    const [x, y, z] = positions.subarray(3 * row, 3 * row + 3);
    const [mind, errand] = [state.minds[row], state.errands.errands[row]];
    const [memory, charge] = [sight?.memories[row], direction?.guidance.charges[row]];
    const course = charge && isObeying(charge) ? errand && charge.course : mind;
    const isSent = state.engines[crowd] && !charge && !errand && modes[row] >= WALKING;
    return {
      id,
      crowd: spec.crowds[crowd].name,
      demographics: population.personas[persona].demographics,
      entered,
      at: place({ x, y, deck: decks[row] }, z),
      heading: atan2(facings[2 * row + 1], facings[2 * row]),
      attributes: attributesOf(row),
      ...(memory && { knows: memory.known }),
      ...tidied({
        group: group || undefined,
        entry: spawn || undefined,
        owns,
        ...(mind && mindIn(mind, state)),
        plan: course?.plan.map(({ station, times, pinned }) => tidied({ ...serviceAt(station), times, pinned })),
        errand: errand ? errandIn(errand) : undefined,
        walksTo: isSent ? place(steering.goals[steering.goalOf[row]]) : undefined,
        believes: memory?.stale.map((i) => beliefs![i]),
        told: charge ? toldIn(charge) : undefined,
      }),
    };
  });

  return {
    clock: { time: state.step / STEPS_A_SECOND, spare: state.spare },
    totals: { ...state.totals, spawned: population.nextId - 1, nextHandle: world.nextId },
    usual,
    people,
    things: thingsIn(state, spec.world, decode),
    retired: world.retired.map((record) => ({ ...record, left: record.service === 'leave' ? record.uses : 0 })),
    crowds: spec.crowds.map(({ name, socket }, i) => ({
      name,
      spawns: state.crowds[i].intakes.map(({ admitted, waiting, timetable }, k) => ({
        schedule: scheduleOf(socket.spawn[k]),
        admitted,
        waiting,
        ...timetable,
      })),
    })),
    held: state.timeline.flatMap(({ held }, i) => (held ? [spec.events[i].when] : [])),
    bodies: state.travel.outsiders.map(([name, body]) => ({ name, at: place(body), radius: body.radius })),
    alarm: saveAlarm(temperament.alarms, temperament.emergency, people),
    direction:
      direction &&
      directionIn(
        direction,
        spec.crowds.map(({ name }) => name),
      ),
    measures: spec.measures && saveMeasures(spec.measures, state.measurer!),
    memories: state.engines.flatMap((memories) => memories ?? []),
  };
}
