// A step is this list of systems. Each is a function that names the resources that it reads and writes.
import { STEP, STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { rateOf } from '../core/input/fields.ts';
import { DAY } from '../core/input/quantity.ts';
import { watchPlayer } from '../decision/players.ts';
import { keepFooting } from '../locomotion/footing.ts';
import { makeWay } from '../locomotion/making-way.ts';
import { settleStandoffs } from '../locomotion/standoffs.ts';
import { alight, bringBack, spawn } from './arrivals.ts';
import type { Resources, Uses } from './resources.ts';
import { enrolHanded } from './setting.ts';
import { think } from './turns.ts';

export function setClock({ now, spec }: Uses<'now' | 'spec'>, step: number): void {
  now.step = step;
  now.time = step / STEPS_PER_SECOND;
  now.clock = ((spec.starts ?? 0) + now.time * rateOf(spec)) % DAY;
}

/** What has settled may have opened or shut a way, which is a reason to try again what was set aside. */
function settleObstacles({ world, now }: Uses<'world' | 'now'>): void {
  if (world.ground.obstacles.settle(now.step).length > 0) world.version++;
}

/** Fits people's places, access and footing to a world that has been rearranged. */
export function refit(
  deps: Uses<'world' | 'population' | 'ambitions' | 'permissions' | 'sight' | 'errands' | 'fitted'>,
): void {
  const { world, fitted } = deps;
  const { ground, rearrangements } = world;
  if (rearrangements === fitted.rearrangements && ground.version === fitted.ground) return;
  enrolHanded(deps);
  if (ground.zones.version !== fitted.zones) {
    keepFooting(deps, true);
    deps.permissions.watchDoors(true);
  }
  deps.sight?.refit();
  deps.errands.redirect();
  Object.assign(fitted, { rearrangements, ground: ground.version, zones: ground.zones.version });
}

function steer(
  deps: Uses<'world' | 'population' | 'steering' | 'now' | 'errands' | 'lifts' | 'escalators' | 'crossings'>,
): void {
  const { agents } = deps.population;
  const rides = { lift: deps.lifts, escalator: deps.escalators, link: deps.crossings };
  deps.steering.steer(deps.now.step, deps.world.ground.navigator, {
    lost: (slot) => deps.errands.cancel(agents[slot], 'failed'),
    approaches: (slot, link, metres) =>
      !deps.population.isPlaced(agents[slot]) && rides[link.by].call(agents[slot].id, link, metres),
  });
}

/** The bodies stay where they were until the move is finished, and other threads work on it meanwhile. */
function beginMove({
  motion,
  population,
  permissions,
  placed,
}: Uses<'motion' | 'population' | 'permissions' | 'placed'>): void {
  const [{ engine }, { bodies, agents }, { walls }] = [motion, population, permissions];
  const count = placed.addBodies(agents.length);
  motion.finish = engine.begin?.(bodies, count, walls, STEP) ?? (() => engine.step(bodies, count, walls, STEP));
}

function finishMove({ motion }: Uses<'motion'>): void {
  const { finish } = motion;
  motion.finish = undefined;
  finish?.();
}

function runErrands({ population, steering, errands }: Uses<'population' | 'steering' | 'errands'>): void {
  steering.reportArrivals((slot) => errands.arrive(population.agents[slot]));
  errands.update();
}

const everySecond =
  (system: System): System =>
  (resources) => {
    if (resources.now.step % STEPS_PER_SECOND === STEPS_PER_SECOND - 1) system(resources);
  };

type System = (resources: Resources) => void;

/** In order, under the names of the phases that a profile times. */
const SCHEDULE: [phase: string, ...systems: System[]][] = [
  [
    'events',
    ({ direction }) => direction.director?.replay(),
    ({ timeline, now, editor }) => timeline.update(now, editor),
    ({ placed, now }) => placed.noteStanding(now.step),
    makeWay,
    settleObstacles,
    refit,
    ({ permissions }) => permissions.watchDoors(false),
  ],
  ['spawns', everySecond(bringBack), alight, spawn],
  ['steering', steer],
  ['motion', ({ meters }) => meters.update(), beginMove],
  ['steering', ({ steering }) => steering.turn()],
  [
    'errands',
    everySecond(({ staff, leavers }) => staff.update(leavers)),
    everySecond(({ hosts }) => hosts.update()),
    (resources) => resources.placed.people.forEach((agent) => watchPlayer(resources, agent)),
    runErrands,
    ({ transit }) => transit?.depart(),
    everySecond(({ transit }) => transit?.review()),
  ],
  [
    'temperament',
    ({ temperament, leavers }) => temperament.update(leavers),
    everySecond(({ rescues, leavers }) => rescues.update(leavers)),
  ],
  ['direction', ({ direction }) => direction.director?.update()],
  ['minds', think],
  [
    'motion',
    finishMove,
    ({ placed }) => placed.holdPeople(),
    keepFooting,
    ({ lifts }) => lifts.update(),
    ({ escalators }) => escalators.update(),
    ({ crossings }) => crossings.update(),
    everySecond(({ congestion }) => congestion.closeCount()),
    everySecond(settleStandoffs),
    (resources) => setClock(resources, resources.now.step + 1),
    ({ clearance }) => clearance.update(),
  ],
];

export function step(resources: Resources, afterPhase?: (phase: string) => void): void {
  try {
    for (const [phase, ...systems] of SCHEDULE) {
      for (const system of systems) system(resources);
      afterPhase?.(phase);
    }
  } finally {
    // A user's engine may throw while the other threads are at work.
    finishMove(resources);
  }
}
