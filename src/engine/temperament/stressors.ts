// The four stressors of Kim, Guy, Manocha and Lin: time, area, position and crowding. The intensities are our own.
import type { Agent } from '../agents/population.ts';
import type { Deps } from '../locomotion/deps.ts';
import { distance, distanceToBox, edgesOf, nearestOnSegment, type Point } from '../core/geometry/region.ts';
import type { Spot } from '../surface/spot.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { covers, heightFrom } from '../surface/spot.ts';
import type { Entity } from '../world/entity.ts';
import type { Alarms } from './alarms.ts';
import type { Surroundings } from './surroundings.ts';
import type { Traits } from './traits.ts';

/** Time pressure begins with so many seconds to spare, and is full at so many seconds late. */
const SPARE = 10;
const LATE = 20;
/** Metres over which an object's stress falls off unless it says. */
const USUAL_REACH = 10;
/** Crowding is full with so many more people within so many metres than someone tolerates. */
const CROWDING = { excess: 8, metres: 1.5 };
const CLEAR_ALARM = 0.25;

/** The point of an entity that is nearest to a spot, at the nearest of its heights. */
export function nearestPointOf(entity: Entity, spot: Spot): Spot {
  if (covers(entity, spot)) return spot;
  const point = edgesOf(entity.region)
    .map(([a, b]) => nearestOnSegment(a, b, spot))
    .reduce<Point>((best, other) => (distance(other, spot) < distance(best, spot) ? other : best), entity.at);
  return { x: point.x, y: point.y, z: clamp(spot.z, entity.low, entity.high) };
}

export class Stressors {
  private sources = { step: -1, entities: [] as Entity[] };

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now'>,
    private readonly traits: Traits,
    private readonly surroundings: Surroundings,
    private readonly alarms: Alarms,
    /** The time by which an agent must be where it is going. */
    private readonly deadlineOf: (agent: Agent) => number,
  ) {}

  /** The sum of all four, each of which is about 1 at its worst. An alarm counts as an area. */
  intensityOn(agent: Agent): number {
    const { slot } = agent;
    const spot = this.deps.population.spotOf(slot);
    const tolerated = Math.round(this.traits.number(slot, 'crowdTolerance'));
    const near = this.surroundings.nearest(slot, tolerated + CROWDING.excess, CROWDING.metres).length;
    const crowding = Math.max(near - tolerated, 0) / CROWDING.excess;
    return this.lateness(agent) + this.ofPlace(spot) + CLEAR_ALARM * this.alarms.cueAt(spot) + crowding;
  }

  private lateness(agent: Agent): number {
    const { population, now, steering } = this.deps;
    const { known } = population;
    const metres = steering.isWalking(agent.slot) ? steering.remaining(agent.slot) : 0;
    const arrival = now.time + (metres < Infinity ? metres / (population.valueOf(agent.slot, known.speed) || 1) : 0);
    return clamp((arrival - this.deadlineOf(agent) + SPARE) / (SPARE + LATE), 0, 1);
  }

  private ofPlace(spot: Spot): number {
    const { world, now } = this.deps;
    const [strength, reach, active] = ['stressor', 'stressReach', 'active'].map(
      (name) => world.vocabulary.find('entity', name)?.index ?? -1,
    );
    if (strength < 0) return 0;
    if (this.sources.step !== now.step) {
      const isOn = ({ values, nature }: Entity): boolean =>
        values[strength] > 0 && (!nature.lineage.has('hazard') || Boolean(values[active]));
      this.sources = { step: now.step, entities: [...world.entities.values()].filter(isOn) };
    }
    let sum = 0;
    for (const entity of this.sources.entities) {
      const metres = entity.values[reach] || (entity.spec.type === 'area' ? 0 : USUAL_REACH);
      if (heightFrom(entity, spot.z) >= world.site.surface.riseOver(metres) || distanceToBox(spot, entity.box) > metres)
        continue;
      const away = distance(nearestPointOf(entity, spot), spot);
      sum += entity.values[strength] * (away === 0 ? 1 : Math.max(1 - away / metres, 0));
    }
    return sum;
  }
}
