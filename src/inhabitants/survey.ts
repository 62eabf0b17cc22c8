// The rooms of a world and the things in them, as far as they call for people.
import { BoxIndex } from '../engine/core/geometry/box-index.ts';
import { areaOf, boxAround, distance, distanceToBox } from '../engine/core/geometry/region.ts';
import { remembering } from '../engine/core/numeric/maps.ts';
import { goalAt } from '../engine/routing/goal.ts';
import { Accesses } from '../engine/routing/access.ts';
import { compileWorld } from '../engine/simulation/visit.ts';
import { covers, isLevelWith, type Spot } from '../engine/surface/spot.ts';
import { isExit, type Entity } from '../engine/world/entity.ts';
import type { WorldInput } from '../engine/world/schema.ts';
import type { World } from '../engine/world/world.ts';
import { useOfRoom } from '../import/plans/uses.ts';
import { PEOPLE } from './library.generated.ts';
import type { Role, RoomRule } from './library.ts';

export const offers = ({ stations }: Entity, services: readonly string[]): boolean =>
  stations.some(({ service }) => service.offered && services.includes(service.key));

export const hasRole = (entity: Entity, role: Role): boolean => offers(entity, PEOPLE.roles[role]);

export const floorAreaOf = ({ region }: Entity): number => areaOf(region);

const isBuilding = ({ nature }: Entity): boolean => nature.properties.has('building');

/** Metres. What stands against a wall, or in it, may lie just outside its room's floor. */
const RECESS = 1.3;
/** So many of the nearest as the crow flies are tried for the nearest on foot. */
const TRIED = 5;

export class Survey {
  readonly world: World;
  /** Objects and areas, without their sites. */
  readonly entities: Entity[];
  private readonly openWays = new Accesses().barring([]);

  constructor(written: WorldInput) {
    this.world = compileWorld(written);
    this.entities = [...this.world.entities.values()].filter(({ spec }) => spec.type !== 'site');
  }

  /** By its properties, as an import writes them, or else by its name. */
  readonly ruleOf = remembering(({ spec }: Entity): RoomRule | undefined => {
    if (spec.type !== 'area') return undefined;
    const [use = useOfRoom(spec.name, spec.kind ?? '') ?? ''] = spec.properties ?? [];
    return Object.hasOwn(PEOPLE.rooms, use) ? PEOPLE.rooms[use] : undefined;
  });

  /** The smallest room with a rule that holds a thing, or else that it stands at the edge of. A room is in itself. */
  readonly roomOf = remembering((entity: Entity): Entity | undefined => {
    if (this.ruleOf(entity)) return entity;
    const near = this.areasAround(entity);
    const holding = near.filter((area) => covers(area, entity.at) && !isBuilding(area));
    return (holding.length > 0 ? holding : near).find((area) => this.ruleOf(area));
  });

  buildingOf(entity: Entity): Entity | undefined {
    return this.areasAround(entity).find((area) => isBuilding(area) && covers(area, entity.at));
  }

  /** Where someone stands who uses it. */
  readonly spotOf = remembering(
    ({ stations }: Entity): Spot | undefined =>
      stations.flatMap((station) => this.world.places.standsAt(station)).at(0)?.goal,
  );

  /** Tells whether one of some exits can be reached from a spot. */
  leadsOut(counts: (exit: Entity) => boolean = () => true): (spot: Spot) => boolean {
    const { ground, places } = this.world;
    const exits = this.entities
      .filter(counts)
      .flatMap(({ stations }) => stations.filter(({ service }) => service.leaves));
    const ends = exits.flatMap((exit) => places.standsAt(exit).flatMap(({ goal }) => ground.router.endsOf(goal)));
    return ground.router.graph.reachedFrom(ends, true);
  }

  /** Those that offer something other than a way out, and can be reached from one. */
  usable(): Entity[] {
    const leadsOut = this.leadsOut();
    return this.entities.filter((entity) => {
      const spot = !entity.stations.some(isExit) && this.spotOf(entity);
      return spot && leadsOut(spot);
    });
  }

  /** Finds the nearest on foot of some things, within so many metres. */
  finder(among: readonly Entity[], most: number): (from: Entity) => { entity: Entity; metres: number } | undefined {
    const index = new BoxIndex(among, ({ box }) => box);
    return (from) => {
      const spot = this.spotOf(from)!;
      const building = this.buildingOf(from);
      const near = index
        .touching(boxAround(spot, most))
        .filter((other) => this.buildingOf(other) === building)
        .map((entity) => ({ entity, beeline: distance(spot, entity.at) + 2 * Math.abs(spot.z - entity.at.z) }))
        .sort((a, b) => a.beeline - b.beeline || a.entity.id - b.entity.id);
      let best: { entity: Entity; metres: number } | undefined;
      for (const { entity } of near.slice(0, TRIED)) {
        const metres = this.world.ground.router.metres(spot, goalAt(this.spotOf(entity)!), this.openWays, most);
        if (metres < (best?.metres ?? most)) best = { entity, metres };
      }
      return best;
    };
  }

  /** On the same level. */
  around(entity: Entity, metres: number): Entity[] {
    return this.world.directory.vicinity.around(entity.at, metres).filter(({ spec }) => spec.type !== 'site');
  }

  /** The smallest first. */
  private areasAround({ at }: Entity): Entity[] {
    return this.world.directory.vicinity
      .around(at, RECESS)
      .filter((area) => area.spec.type === 'area' && isLevelWith(area.at, at) && distanceToBox(at, area.box) < RECESS)
      .sort((a, b) => floorAreaOf(a) - floorAreaOf(b));
  }
}
