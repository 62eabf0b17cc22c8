import { allHold } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { subtract } from '../core/geometry/clipping.ts';
import type { Mesh } from '../core/geometry/mesh.ts';
import { boxAround, type Point } from '../core/geometry/region.ts';
import type { WallRing } from '../avoidance/motion-engine.ts';
import { Navigator } from '../routing/navigator.ts';
import { findPinches, type Pinch } from '../routing/pinches.ts';
import type { Router } from '../routing/router.ts';
import type { Spot, Zone } from '../routing/terrain.ts';
import { addTo } from '../core/numeric/maps.ts';
import { covers, type Entity } from './entity.ts';
import { HUMAN } from './kinds.ts';
import type { Site } from './site.ts';

const isZone = ({ admits, nature, spec }: Entity): boolean =>
  admits.length > 0 || nature.pace !== undefined || nature.flow !== undefined || spec.oneWay !== undefined;

/** Whether adding, moving or removing the entity changes where people can walk. */
export const shapesGround = (entity: Entity): boolean => entity.solid || isZone(entity);

function byWhomTheyAdmit(gates: readonly Entity[]): Entity[][] {
  const groups = new Map<Entity | string, Entity[]>();
  for (const gate of gates) {
    const readsOnlyAgent = gate.admits.every(({ reads }) => reads.every(({ of }) => of === 'agent'));
    addTo(groups, readsOnlyAgent ? gate.nature.admits!.texts.join('\n') : gate, gate);
  }
  return [...groups.values()];
}

/** The site with its solid objects and its zones, as they stand at one time. */
export class Ground {
  readonly navigator: Navigator;
  readonly rings: WallRing[];
  /** The entities that admit only some. */
  readonly barriers: Entity[];
  /** Those of them that are open or shut for everyone alike. */
  readonly doors: Entity[];
  /** The rest, in groups that admit the same people. */
  readonly gates: Entity[][];
  /** The barriers of the kind `hazard`. */
  readonly hazards: Entity[];
  /** The entities that cap the flow into them. */
  readonly meters: Entity[];
  readonly slowZones: BoxIndex<Entity>;
  /** Doorways and other narrow places. Pinch `i` is the zone `-1 - i`. */
  readonly pinches: BoxIndex<Pinch>;
  /** The barriers and the meters, which are walls to some, and their ids. */
  private readonly fences: BoxIndex<Entity>;
  private readonly fenceIds: Set<number>;

  constructor(site: Site, entities: readonly Entity[]) {
    const solids = entities.filter(({ solid }) => solid);
    const decks = site.decks.map((region, deck) =>
      subtract(
        region,
        solids.filter((solid) => solid.deck === deck).map((solid) => solid.region),
      ),
    );
    const zoned = entities.filter(isZone);
    this.barriers = zoned.filter(({ admits }) => admits.length > 0);
    this.doors = this.barriers.filter(({ nature }) => nature.admits === undefined);
    this.gates = byWhomTheyAdmit(this.barriers.filter(({ nature }) => nature.admits !== undefined));
    this.hazards = this.barriers.filter(({ nature }) => nature.lineage.has('hazard'));
    this.meters = zoned.filter(({ nature }) => nature.flow !== undefined);
    this.slowZones = new BoxIndex(
      zoned.filter(({ nature }) => nature.pace !== undefined),
      ({ box }) => box,
    );
    const fences = [...new Set([...this.barriers, ...this.meters])];
    this.fences = new BoxIndex(fences, ({ box }) => box);
    this.fenceIds = new Set(fences.map(({ id }) => id));
    const pinches = decks.slice(0, site.floors.length).flatMap(findPinches);
    this.pinches = new BoxIndex(pinches, ({ box }) => box);

    const zones: Zone[] = [
      ...zoned.map(({ id, deck, region, admits, nature, spec }) => ({
        id,
        deck,
        region,
        barrier: admits.length > 0,
        pace: nature.pace,
        oneWay: spec.oneWay,
      })),
      ...pinches.map(({ deck, region }, i) => ({ id: -1 - i, deck, region })),
    ];
    this.navigator = new Navigator({ decks, zones, links: site.links });
    this.rings = [
      ...decks.flatMap((region, deck) => region.map((points) => ({ deck, points, barrier: 0 }))),
      ...fences.flatMap(({ id, deck, region }) =>
        region.map((ring) => ({ deck, points: ring.toReversed(), barrier: id })),
      ),
    ];
  }

  /** Routes for a body of the usual size, which decide where the standing places are. */
  get router(): Router {
    return this.navigator.routerFor(HUMAN.radius);
  }

  meshOf(deck: number): Mesh {
    return this.router.graph.decks[deck].mesh;
  }

  /** Whether the straight line between two points goes into or out of a barrier. */
  crossesBarrier(deck: number, a: Point, b: Point): boolean {
    if (this.fenceIds.size === 0) return false;
    const { zones } = this.router.graph.decks[deck];
    const entered = [...zones.passage(a, b).entered, ...zones.passage(b, a).entered];
    return entered.some((id) => this.fenceIds.has(id));
  }

  /** Whether someone could be at a spot, for all that the barriers round it say. It changes their scope. */
  admits(scope: Scope, spot: Spot): boolean {
    const around = this.fences.touching(boxAround(spot, 0)).filter((fence) => covers(fence, spot));
    return around.every((self) => allHold(self.admits, Object.assign(scope, spot, { self })));
  }

  isInDoorway(spot: Spot, margin: number): boolean {
    return this.pinches.touching(boxAround(spot, margin)).some(({ deck, width }) => deck === spot.deck && width < 2);
  }

  /** Walking speed at a spot, as a share of the usual. */
  paceAt(spot: Spot): number {
    const zones = this.slowZones.touching(boxAround(spot, 0)).filter((zone) => covers(zone, spot));
    return Math.min(1, ...zones.map(({ nature }) => nature.pace!));
  }
}
