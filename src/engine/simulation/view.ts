import type { Errand } from '../decision/errand.ts';
import { isLabel } from '../core/expression/vocabulary.ts';
import { atan2 } from '../core/numeric/portable-math.ts';
import { Activity, Posture, type VehicleSighting, type View } from './api.ts';
import type { Uses } from './resources.ts';
import { servedBy } from './under-way.ts';
import { watchVehicles } from './vehicles.ts';

const ACTIVITIES: Record<Errand['phase'], number> = {
  going: Activity.walking,
  approaching: Activity.walking,
  queuing: Activity.queuing,
  waiting: Activity.queuing,
  using: Activity.using,
};

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Ids and positions are the simulation's own columns. The rest is worked out when first read in a step. */
export class Viewer {
  private headings = new Float32Array();
  private activity = new Uint8Array();
  private posture = new Uint8Array();
  private floors = new Uint8Array();
  private current: View | undefined;

  private readonly vehicles: () => VehicleSighting[];

  constructor(
    private readonly deps: Uses<'transit' | 'world' | 'population' | 'steering' | 'errands' | 'staff' | 'hosts'>,
  ) {
    this.vehicles = watchVehicles(deps);
  }

  /** Call it whenever anyone has moved, come or gone. */
  expire(): void {
    this.current = undefined;
  }

  get view(): View {
    if (this.current) return this.current;
    const { population, world } = this.deps;
    const count = population.agents.length;
    if (this.headings.length < count) {
      const { length } = population.columns.id;
      this.headings = new Float32Array(length);
      this.activity = new Uint8Array(length);
      this.posture = new Uint8Array(length);
      this.floors = new Uint8Array(length);
    }
    const headings = once(() => this.headingsOf(count));
    const activity = once(() => this.activityOf(count));
    const posture = once(() => this.postureOf(count));
    const holding = once(() => this.holdingOf());
    const vehicles = once(this.vehicles);
    const floors = once(() => this.floorsOf(count));
    return (this.current = {
      count,
      ids: population.columns.id.subarray(0, count),
      positions: population.bodies.position.subarray(0, 3 * count),
      origin: [world.site.origin.x, world.site.origin.y, 0],
      get headings() {
        return headings();
      },
      get activity() {
        return activity();
      },
      get posture() {
        return posture();
      },
      get holding() {
        return holding();
      },
      get vehicles() {
        return vehicles();
      },
      get floors() {
        return floors();
      },
    });
  }

  private headingsOf(count: number): Float32Array {
    const { facing } = this.deps.steering.walks;
    for (let slot = 0; slot < count; slot++) this.headings[slot] = atan2(facing[2 * slot + 1], facing[2 * slot]);
    return this.headings.subarray(0, count);
  }

  private activityOf(count: number): Uint8Array {
    const { population, steering, errands } = this.deps;
    const { bodies } = population;
    for (let slot = 0; slot < count; slot++) {
      const errand = errands.all.bySlot[slot];
      const atRest = !errand && servedBy(this.deps, population.agents[slot]) ? Activity.using : Activity.idle;
      const meant = errand ? ACTIVITIES[errand.phase] : steering.isWalking(slot) ? Activity.walking : atRest;
      // Whether a placed body walks is up to the program, whatever its errand.
      const isFree = bodies.driven[slot] === 1 && meant <= Activity.walking;
      const own = !isFree ? meant : steering.isStraining(slot) ? Activity.walking : Activity.idle;
      this.activity[slot] = bodies.carried[slot]
        ? Activity.riding
        : steering.waitsForRide(slot)
          ? Activity.queuing
          : own;
    }
    return this.activity.subarray(0, count);
  }

  private postureOf(count: number): Uint8Array {
    const { bySlot } = this.deps.errands.all;
    const { breath } = this.deps.population.columns;
    for (let slot = 0; slot < count; slot++)
      this.posture[slot] = breath[slot] === 0 ? Posture.lying : (bySlot[slot]?.running?.service.posture ?? 0);
    return this.posture.subarray(0, count);
  }

  private holdingOf(): (string | undefined)[] {
    const { population } = this.deps;
    const attribute = population.vocabulary.find('agent', 'holding');
    return population.agents.map(({ slot }) => {
      const value = attribute ? population.valueOf(slot, attribute) : 0;
      return isLabel(value) ? String(population.vocabulary.decode(attribute!, value)) : undefined;
    });
  }

  private floorsOf(count: number): Uint8Array {
    const { world, population } = this.deps;
    for (let slot = 0; slot < count && world.site.floors.length > 1; slot++)
      this.floors[slot] = world.site.floorAt(population.spotOf(slot));
    return this.floors.subarray(0, count);
  }
}
