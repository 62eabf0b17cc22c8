// The site with its solid objects and its zones, as they stand now. Whatever follows from it compares version numbers.
import type { WallRing } from '../avoidance/motion-engine.ts';
import { Navigator } from '../routing/navigator.ts';
import type { Router } from '../routing/router.ts';
import type { Zone } from '../routing/terrain.ts';
import { watchFreeSpace, type FreeSpace } from '../surface/free-space.ts';
import { Navmesh, type Located } from '../surface/navmesh.ts';
import { isBody, Obstacles, type Obstacle, type Unrest } from '../surface/obstacles.ts';
import type { Footprint, Spot } from '../surface/spot.ts';
import { TileContents } from '../surface/tiles.ts';
import type { Entity } from './entity.ts';
import { HUMAN } from './kinds.ts';
import type { Site } from './site.ts';
import { isZone, Zoning } from './zoning.ts';

/** The solids that have not settled, by the ids of their entities. */
export type SavedGround = [id: number, unrest: Unrest][];

/** Metres from every wall that light keeps, so that none gets through a wall of no thickness. */
const LIGHT = 0.01;
/** The site's own obstacles have ids from here on. */
const FIXED = 1e12;

/** Unless it says, what people use or look at is furniture and is seen over, and any other solid is not. */
export const isOpaque = ({ solid, nature }: Entity): boolean =>
  solid && (nature.opaque ?? nature.services.size + nature.sites.size === 0);

const footprintOf = ({ region, box, low, high }: Footprint): Footprint => ({ region, box, low, high });

export class Ground {
  readonly obstacles: Obstacles;
  readonly zones: TileContents<Zone & { entity: Entity }>;
  readonly navigator: Navigator;
  /** Where light goes: among the walls and what is opaque. */
  readonly light: () => FreeSpace;
  /** By navmesh: where a body can be among the solids. */
  private readonly spaces = new Map<Navmesh, () => FreeSpace>();
  private currentZoning: Zoning | undefined;
  private fixed = { version: -1, rings: [] as readonly WallRing[] };
  private all = { loose: [] as unknown, fixed: [] as unknown, rings: [] as readonly WallRing[] };

  constructor(
    private readonly site: Site,
    entities: Iterable<Entity>,
    saved: SavedGround = [],
  ) {
    const { surface, links } = site;
    const paces = { up: HUMAN.upstairs, down: HUMAN.downstairs };
    const obstacles = (this.obstacles = new Obstacles(surface.tiles));
    const zones = (this.zones = new TileContents(surface.tiles));
    this.navigator = new Navigator({ surface, obstacles, zones, paces, links }, HUMAN.radius);
    this.light = watchFreeSpace(new Navmesh(surface, obstacles, LIGHT, (obstacle) => obstacle.isOpaque), () => true);
    site.obstacles.forEach((footprint, i) =>
      obstacles.put({ ...footprintOf(footprint), id: FIXED + i, isOpaque: true }),
    );
    const unrest = new Map(saved);
    for (const entity of entities) this.put(entity, unrest.get(entity.id));
  }

  /** Rises whenever a settled solid or a zone comes or goes. */
  get version(): number {
    return this.obstacles.settled.version + this.zones.version;
  }

  get zoning(): Zoning {
    const zoned = (): Entity[] => Array.from(this.zones.all.values(), ({ entity }) => entity);
    return (this.currentZoning ??= new Zoning(zoned().sort((a, b) => a.id - b.id)));
  }

  /** Routes for a body of the usual size, which decide where the standing places are. */
  get router(): Router {
    return this.navigator.routerFor(HUMAN.radius);
  }

  /** The walls, the solids and the fences. It is the same array until one of them changes. */
  get rings(): readonly WallRing[] {
    if (this.fixed.version !== this.version) {
      const solids = [...this.obstacles.settled.all.values()].sort((a, b) => a.id - b.id);
      const rings = [
        ...this.site.surface.outlines.map((points) => ({ points, barrier: 0, isLoose: false })),
        ...solids.flatMap((solid) => this.ringsOf(solid, 0, false)),
        ...this.zoning.fences.items.flatMap(({ id }) => this.ringsOf(this.zones.all.get(id)!, id, false)),
      ];
      this.fixed = { version: this.version, rings };
    }
    const [{ loose }, { fixed }] = [this.obstacles, this];
    if (this.all.loose !== loose || this.all.fixed !== fixed) {
      const rings = loose.flatMap((obstacle) => (isBody(obstacle) ? [] : this.ringsOf(obstacle, 0, true)));
      this.all = { loose, fixed, rings: fixed.rings.concat(rings) };
    }
    return this.all.rings;
  }

  /** Where the centre of a body can be. Placed bodies take nothing from it. */
  spaceFor(radius = HUMAN.radius): FreeSpace {
    const navmesh = this.navigator.navmeshFor(radius);
    if (!this.spaces.has(navmesh))
      this.spaces.set(
        navmesh,
        watchFreeSpace(navmesh, (obstacle) => !isBody(obstacle)),
      );
    return this.spaces.get(navmesh)!();
  }

  /** Takes in an entity that is new or has changed. A solid with no unrest is settled at once. */
  put(entity: Entity, unrest?: Unrest): void {
    const { id, solid, admits, nature, spec } = entity;
    const old = this.obstacles.get(id);
    const obstacle: Obstacle = { ...footprintOf(entity), id, isOpaque: isOpaque(entity) };
    const isSame =
      old?.isOpaque === obstacle.isOpaque &&
      old.low === obstacle.low &&
      JSON.stringify(old.region) === JSON.stringify(obstacle.region);
    if (!solid) this.obstacles.remove(id);
    else if (!isSame) this.obstacles.put(obstacle, unrest);
    this.removeZone(id);
    if (!isZone(entity)) return;
    const { pace, flow } = nature;
    this.zones.add({ ...footprintOf(entity), id, entity, barrier: admits.length > 0, pace, flow, oneWay: spec.oneWay });
    this.currentZoning = undefined;
  }

  remove({ id }: Entity): void {
    this.obstacles.remove(id);
    this.removeZone(id);
  }

  /** `spot` is located in the navmesh of the usual size. Nobody waits or is served on stairs. */
  isOnStairs({ triangle }: Located): boolean {
    return this.navigator.navmeshFor(HUMAN.radius).tileHolding(triangle).tile.layer.isStairs;
  }

  /** Whether the straight line between two spots goes into or out of a barrier or a meter. */
  crossesBarrier(a: Located, b: Spot): boolean {
    const { fenceIds } = this.zoning;
    if (fenceIds.size === 0) return false;
    return this.router.graph.zones.crossed(a, b).some((id) => fenceIds.has(id));
  }

  save(): SavedGround {
    return this.obstacles.loose.flatMap((obstacle): SavedGround => {
      const { id, since, isMoving } = obstacle;
      return isBody(obstacle) ? [] : [[id, { since, isMoving }]];
    });
  }

  private removeZone(id: number): void {
    if (this.zones.all.has(id)) this.currentZoning = undefined;
    this.zones.remove(id);
  }

  private ringsOf(footprint: Footprint, barrier: number, isLoose: boolean): WallRing[] {
    const { surface } = this.site;
    return footprint.region.map((ring) => ({ points: surface.drape(footprint, ring.toReversed()), barrier, isLoose }));
  }
}
