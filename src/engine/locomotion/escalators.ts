// An escalator takes on the nearest of those who wait, one at a time for each file, and carries them at its own speed.
import type { Deps } from './deps.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { along, directionTo, distance, leftOf, type Point } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import type { Link } from '../routing/terrain.ts';
import type { Flight } from '../world/flight.ts';
import { HUMAN } from '../world/kinds.ts';
import { COMB, filesOn, RIDER_SPACING } from '../world/links.ts';
import { pickUp, setDown } from './carrying.ts';

export interface Belt {
  /** By file: when it next has a free tread. */
  freeAt: number[];
  /** `seen` is when the caller last still meant to ride. */
  calls: { agent: number; seen: number }[];
  /** `metres` is how far the rider's tread has come from the escalator's start. */
  riders: { agent: number; file: number; metres: number }[];
}

/** Metres from an escalator's landing at which someone stops to wait, and beyond its width from which they can step on. */
const AT_THE_COMB = 0.2;
const A_STRIDE = 0.4;
/** Seconds after which a caller who has not renewed the call has gone elsewhere. */
const FORGOTTEN = 1.5;
/** Metres a second, on top of the belt's, at which a rider steps onto their tread. */
const STEPPING_ON = 0.8;

/** Metres that walkers keep behind the one ahead: three treads. */
const WALKING_SPACING = 1.2;

/** The file in which people walk, or -1. */
const walkingFileOf = (flight: Flight): number =>
  flight.walkingSide === undefined ? -1 : flight.walkingSide === 'left' ? filesOn(flight) - 1 : 0;

/** So many metres along one file of an escalator. */
function treadOf(flight: Flight, file: number, metres: number): Point {
  const direction = directionTo(flight.from, flight.to);
  const aside = ((file + 0.5) / filesOn(flight) - 0.5) * flight.width;
  return along(along(flight.from, direction, metres), leftOf(direction), aside);
}

export class Escalators {
  belts: Belt[];

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now'>) {
    this.belts = deps.world.site.escalators.map((flight) => ({
      freeAt: Array.from({ length: filesOn(flight) }, () => 0),
      calls: [],
      riders: [],
    }));
  }

  /** Takes the call of someone so many metres from an escalator, and returns whether they are near enough to wait. */
  call(agent: number, { index }: Link, metres: number): boolean {
    const belt = this.belts[index];
    if (metres > this.deps.world.site.escalators[index].width + 2) return false;
    belt.calls = [...belt.calls.filter((call) => call.agent !== agent), { agent, seen: this.deps.now.time }];
    return metres < AT_THE_COMB;
  }

  update(): void {
    const { world, population, now } = this.deps;
    world.site.escalators.forEach((flight, i) => {
      const belt = this.belts[i];
      const isWaiting = (agent: number): boolean => {
        const { slot = -1 } = population.byId.get(agent) ?? {};
        return slot >= 0 && !population.bodies.carried[slot] && this.deps.steering.isWalking(slot);
      };
      belt.calls = belt.calls.filter(({ agent, seen }) => isWaiting(agent) && now.time - seen < FORGOTTEN);
      let leader = Infinity;
      belt.riders = belt.riders.filter((rider) => {
        if (!population.byId.has(rider.agent)) return false;
        const walks = rider.file === walkingFileOf(flight);
        const room = (leader - WALKING_SPACING - rider.metres) / STEP - flight.belt;
        const goesOn = this.carry(flight, rider, walks ? clamp(room, 0, this.climbOf(rider.agent, flight)) : 0);
        if (walks) leader = rider.metres;
        return goesOn;
      });
      belt.freeAt.forEach((time, file) => time <= now.time + 1e-6 && this.board(flight, belt, file));
    });
  }

  private board(flight: Flight, belt: Belt, file: number): void {
    const { population, now } = this.deps;
    const [landing, tread] = [treadOf(flight, (filesOn(flight) - 1) / 2, -COMB), treadOf(flight, file, -COMB)];
    const [first] = belt.calls
      .map(({ agent }) => ({ agent, at: population.spotOf(population.byId.get(agent)!.slot) }))
      .filter(({ at }) => distance(at, landing) < flight.width / 2 + A_STRIDE)
      .filter(({ agent }) => file !== walkingFileOf(flight) || this.isBrisk(agent))
      .sort((a, b) => distance(a.at, tread) - distance(b.at, tread));
    if (!first) return;
    belt.calls = belt.calls.filter(({ agent }) => agent !== first.agent);
    belt.riders.push({ agent: first.agent, file, metres: -COMB });
    // Carrying over what is left of a step keeps the flow at the belt's, and not just under it.
    const walks = file === walkingFileOf(flight);
    const seconds = walks
      ? WALKING_SPACING / (flight.belt + this.climbOf(first.agent, flight))
      : RIDER_SPACING / flight.belt;
    belt.freeAt[file] = Math.max(belt.freeAt[file], now.time - STEP) + seconds;
    pickUp(this.deps, population.byId.get(first.agent)!.slot);
  }

  private isBrisk(agent: number): boolean {
    const { population } = this.deps;
    return population.valueOf(population.byId.get(agent)!.slot, population.known.speed) >= HUMAN.speed;
  }

  /** Metres a second at which someone would walk along it if it stood still. */
  private climbOf(agent: number, { from, to }: Flight): number {
    const { population } = this.deps;
    const [{ slot }, { speed, upstairs, downstairs }] = [population.byId.get(agent)!, population.known];
    return population.valueOf(slot, speed) * population.valueOf(slot, to.z > from.z ? upstairs : downstairs);
  }

  /** Returns whether the ride goes on. The rider adds `climb` metres a second to the belt's. */
  private carry(flight: Flight, rider: Belt['riders'][number], climb: number): boolean {
    const { population } = this.deps;
    const { bodies, byId } = this.deps.population;
    const { slot } = byId.get(rider.agent)!;
    const [{ from, to }, belt] = [flight, flight.belt + climb];
    const [length, direction] = [distance(from, to), directionTo(from, to)];
    rider.metres += belt * STEP;
    const [here, tread] = [population.spotOf(slot), treadOf(flight, rider.file, rider.metres)];
    const { x, y } = along(
      here,
      directionTo(here, tread),
      Math.min(distance(here, tread), (belt + STEPPING_ON) * STEP),
    );
    const share = clamp(((x - from.x) * direction.x + (y - from.y) * direction.y) / length, 0, 1);
    bodies.position.set([x, y, from.z + share * (to.z - from.z)], 3 * slot);
    bodies.velocity.set([belt * direction.x, belt * direction.y], 2 * slot);
    if (rider.metres < length + COMB) return true;
    setDown(this.deps, slot);
    return false;
  }
}
