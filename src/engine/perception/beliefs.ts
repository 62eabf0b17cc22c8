// What everyone believes, and how that comes apart from the world as the world changes.
import type { Knowledge } from '../agents/knowledge.ts';
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent, Population } from '../agents/population.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import type { Spot } from '../surface/spot.ts';
import { covers, SAME_LEVEL } from '../surface/spot.ts';
import type { Entity, Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';
import { impressionOf, isPlainDoor, isSame, isSamePlace, type Impression } from './impression.ts';
import { exclude, holds, include, type Memory } from './memory.ts';

export class Beliefs implements Knowledge {
  /** The all-knowing have none. */
  readonly memories: PerAgent<Memory>;
  /** Of every entity, as it is now. */
  readonly impressions = new Map<number, Impression>();
  /** What the one who looked last has learnt by it: the ids of entities, and 0 for any other change of belief. */
  readonly news: number[] = [];

  constructor(
    private readonly world: World,
    private readonly population: Population,
  ) {
    this.memories = new PerAgent(population);
    for (const entity of world.entities.values()) this.impressions.set(entity.id, impressionOf(world, entity));
  }

  isStranger(agent: Agent): boolean {
    return this.memories.of(agent) !== undefined;
  }

  knows(agent: Agent, { id }: Entity): boolean {
    const memory = this.memories.of(agent);
    return !memory || holds(memory.known, id);
  }

  among(agent: Agent, stations: readonly Station[]): readonly Station[] {
    const memory = this.memories.of(agent);
    if (!memory) return stations;
    const here = this.population.spotOf(agent.slot);
    const { catalogue, entities } = this.world;
    // A long list is that of a whole offer, and the shorter of the two is gone through.
    const offer = stations.length > Math.max(4 * memory.known.length, 64) && catalogue.offerOf(stations[0]);
    const known = offer
      ? memory.known.flatMap((id) =>
          entities.get(id)!.stations.filter((station) => catalogue.offerOf(station) === offer),
        )
      : stations.filter(({ entity }) => holds(memory.known, entity.id));
    return known.sort((a, b) => distanceToBox(here, a.entity.box) - distanceToBox(here, b.entity.box));
  }

  hasJustFound({ service: { outcome } }: Station): boolean {
    return this.news.some((id) =>
      this.world.entities.get(id)?.stations.some(({ service }) => service.outcome === outcome),
    );
  }

  /** A door that has never been seen is taken to be open. */
  barring(agent: number, barred: number[]): number[] {
    const memory = this.memories.ofId(agent);
    if (!memory || barred.length + memory.stale.length === 0) return barred;
    const { known, stale } = memory;
    const remembered = stale.filter(
      (belief) => belief.isShut && isSamePlace(belief, this.impressions.get(belief.entity)),
    );
    return [
      ...barred.filter((id) => holds(known, id) || !isPlainDoor(this.world.entities.get(id)!)),
      ...remembered.map(({ entity }) => entity),
    ];
  }

  /** Takes in an entity that may have changed, come or gone. Returns whether it is no longer where it was. */
  notice(entity: Entity): boolean {
    const { id } = entity;
    const before = this.impressions.get(id);
    const after = this.world.entities.has(id) ? impressionOf(this.world, entity) : undefined;
    if (after) this.impressions.set(id, after);
    else this.impressions.delete(id);
    if (before ? isSame(before, after) : !after) return false;
    for (const memory of this.memories.bySlot) {
      if (!memory) continue;
      memory.stance = 0;
      if (before && exclude(memory.known, id)) memory.stale.push(before);
      else if (memory.stale.some((belief) => belief.entity === id && isSame(belief, after))) this.learn(memory, id);
    }
    this.dropNews();
    return !before || !isSamePlace(before, after);
  }

  /** News is not saved, so it lasts only from a look to the end of the thought that follows. */
  dropNews(): void {
    if (this.news.length > 0) this.news.length = 0;
  }

  /** From now on it knows the entity as it is. */
  learn(memory: Memory, id: number): void {
    if (!include(memory.known, id)) return;
    if (memory.stale.length > 0) memory.stale = memory.stale.filter(({ entity }) => entity !== id);
    this.news.push(id);
  }

  /** With its sites, and with all that an area holds. What it has seen for itself counts for more. */
  hearOf(memory: Memory, entity: Entity): void {
    const { directory } = this.world;
    const { at, box, low, high, spec } = entity;
    const reach = distance(at, { x: box.maxX, y: box.maxY });
    const near = spec.type === 'area' ? directory.vicinity.around(at, reach, SAME_LEVEL + high - low) : [];
    const inside = near.filter((other) => covers(entity, other.at));
    for (const { id, at } of [entity, ...directory.sitesOf(entity), ...inside])
      if (!memory.stale.some((belief) => belief.entity === id && isSamePlace(belief, at))) this.learn(memory, id);
  }

  /** For each name or kind on a sign, the one that is nearest to the sign. */
  readSign(memory: Memory, pointsTo: readonly string[], sign: Spot): void {
    const away = ({ at, floor }: Entity): number =>
      distance(at, sign) + 1e5 * Math.abs(floor - this.world.site.floorAt(sign));
    for (const name of pointsTo) {
      const meant = this.world.directory.matching(nameKey(name));
      if (meant.length > 0)
        this.hearOf(
          memory,
          meant.reduce((a, b) => (away(b) < away(a) ? b : a)),
        );
    }
  }

  imagine(memory: Memory, belief: Impression): void {
    memory.stale.push(belief);
    this.news.push(0);
  }

  /** It has looked where it believed a thing to be. What it imagined is kept as disproved, so that it is fooled once. */
  correct(memory: Memory, belief: Impression): void {
    if (isSamePlace(belief, this.impressions.get(belief.entity))) return this.learn(memory, belief.entity);
    memory.stale = memory.stale.filter((other) => other !== belief);
    if (belief.entity === 0) memory.stale.push({ ...belief, gains: [] });
    this.news.push(0);
  }
}
