// What there is to be seen from each part of the world, for one arrangement of it. It is a cache, and is never saved.
import { BoxIndex } from '../core/geometry/box-index.ts';
import type { Located } from '../surface/navmesh.ts';
import { along, boxAround, contains, crossing, directionTo, distance, distanceToBox } from '../core/geometry/region.ts';
import { edgesOf, leftOf, type Box, type Point, type Segment } from '../core/geometry/region.ts';
import type { Entity } from '../world/entity.ts';
import { isOpaque } from '../world/ground.ts';
import type { World } from '../world/world.ts';
import type { Cone } from './cone.ts';
import { isPlainDoor, type Impression } from './impression.ts';
import { lookOf, USUAL_SIZE } from '../../vision/look.ts';
import type { Known } from '../../vision/recognition.ts';
import type { Lookout } from './lookouts.ts';
import type { FreeSpace } from '../surface/free-space.ts';
import { heightFrom, SAME_LEVEL, spotAt, type Heights, type Spot } from '../surface/spot.ts';

/** A point of an entity. The entity is in view if any of its marks is. */
interface Mark extends Spot {
  entity: Entity;
}

export interface Door extends Heights {
  id: number;
  box: Box;
  edges: Segment[];
}

/** A kind that has a look, with one of its things to say what the kind is good for. */
export interface Familiar extends Known {
  example: Entity;
}

/** What lies within some reach of one square, at about one height. */
export interface Surroundings {
  /** Five numbers for each mark, in the order of their entities: x, y, z, the entity's id and its size. */
  marks: Float32Array;
  /** Four for each lookout within `SURVEYED` metres: x, y, z and its id. */
  lookouts: Float32Array;
  doors: Door[];
}

/** Metres within which seeing a lookout is nearly as good as standing there. */
export const SURVEYED = 10;
/** Metres between the marks of a long side, and their distance from it. */
const MARK_SPACING = 2;
const MARK_DEPTH = 0.05;
const MOST_MARKS_A_SIDE = 16;
const MOST_SQUARES = 50_000;

const isWorthSeeing = ({ stations, admits, nature, spec }: Entity): boolean =>
  stations.length + admits.length > 0 || spec.type === 'area' || (nature.pointsTo ?? nature.look) !== undefined;

/** A sign that faces one way is not read from behind. */
export const showsItsBack = ({ nature, spec: { facing }, at }: Entity, { x, y }: Point): boolean =>
  nature.pointsTo !== undefined && facing !== undefined && facing.x * (x - at.x) + facing.y * (y - at.y) <= 0;

function sizeOf({ nature, box, region }: Entity): number {
  if (nature.look) return lookOf(nature.look).size;
  return region.length > 0 ? Math.max(box.maxX - box.minX, box.maxY - box.minY) : USUAL_SIZE;
}

/** Its middle, and points along its sides: just inside them or, if it is opaque, just outside. */
function pointsOf(entity: Entity): Point[] {
  const { at, region } = entity;
  const depth = isOpaque(entity) ? -MARK_DEPTH : MARK_DEPTH;
  const sides = edgesOf(region);
  const stride = Math.ceil(sides.length / MOST_MARKS_A_SIDE);
  const rim = sides.flatMap(([a, b], side) => {
    const count = side % stride > 0 ? 0 : Math.min(Math.ceil(distance(a, b) / MARK_SPACING), MOST_MARKS_A_SIDE);
    const direction = directionTo(a, b);
    return Array.from({ length: count }, (_, i) =>
      along(along(a, direction, ((i + 0.5) * distance(a, b)) / count), leftOf(direction), depth),
    );
  });
  return contains(region, at.x, at.y) ? [at, ...rim] : rim;
}

export class Scenery {
  readonly light: FreeSpace;
  private indices: { marks: BoxIndex<Mark>; doors: BoxIndex<Door> } | undefined;
  private readonly squares = new Map<number, Surroundings>();
  private familiar: Familiar[] | undefined;

  constructor(
    private readonly world: World,
    readonly lookouts: BoxIndex<Lookout>,
    /** Of every entity, as it is now. */
    private readonly impressions: ReadonlyMap<number, Impression>,
  ) {
    this.light = world.ground.light();
  }

  /** A thing with no kind is one of its own. */
  get repertoire(): Familiar[] {
    if (this.familiar) return this.familiar;
    const byKey = new Map<string, Familiar>();
    for (const example of this.world.entities.values()) {
      const { nature, spec } = example;
      const kind = spec.kind ?? spec.name;
      const look = nature.look && lookOf(nature.look);
      if (look) byKey.set(JSON.stringify([kind, look.signature, look.size, nature.pointsTo]), { kind, look, example });
    }
    return (this.familiar = [...byKey.values()]);
  }

  /** The entities that may be within a cone's length, each with its mark that is nearest. */
  nearestMarks(cone: Cone): { entity: Entity; mark: Point }[] {
    const { marks } = this.around(cone);
    const nearest = new Map<number, Point>();
    for (let i = 0; i < marks.length; i += 5) {
      const [mark, other] = [{ x: marks[i], y: marks[i + 1] }, nearest.get(marks[i + 3])];
      if (distance(mark, cone) < (other ? distance(other, cone) : cone.length)) nearest.set(marks[i + 3], mark);
    }
    return [...nearest].map(([id, mark]) => ({ entity: this.world.entities.get(id)!, mark }));
  }

  /** Squares grow with the reach, which is 16 m or a doubling of that. */
  around({ x, y, z, length }: Cone): Surroundings {
    const scale = 32 - Math.clz32(length / 16);
    const width = 4 << scale;
    const column = Math.round(x / width);
    const row = Math.round(y / width);
    const key = ((Math.round(z) * 8192 + column) * 8192 + row) * 8 + scale;
    let surroundings = this.squares.get(key);
    if (surroundings) return surroundings;
    if (this.squares.size > MOST_SQUARES) this.squares.clear();
    surroundings = this.gather(boxAround({ x: column * width, y: row * width }, width / 2), Math.round(z), 4 * width);
    this.squares.set(key, surroundings);
    return surroundings;
  }

  /** The nearest point that light gets to, for a thing that may hang on a wall or lie in one. */
  locate(spot: Spot): Located | undefined {
    return this.light.locate(spot, 2);
  }

  /** What stops light within so many metres, doors apart. */
  wallsAround(spot: Spot, metres: number): Segment[] {
    const { navmesh, outlines } = this.light;
    const loose = outlines
      .touching(boxAround(spot, metres))
      .filter(({ obstacle }) => heightFrom(obstacle, spot.z) < SAME_LEVEL);
    return [...navmesh.bordersNear(spot, metres, true).map(({ ends }) => ends), ...loose.flatMap(({ edges }) => edges)];
  }

  /** The opaque doors that are shut. */
  shutAmong(doors: readonly Door[]): Door[] {
    return doors.filter(({ id }) => this.impressions.get(id)!.isShut);
  }

  /** A door does not hide itself, so `of` is the id of the entity that is looked at. */
  sees(eye: Located, to: Spot, doors: readonly Door[], of = 0): boolean {
    if (!this.light.sees(eye, to)) return false;
    for (const { id, box, edges } of doors) {
      if (Math.min(eye.x, to.x) > box.maxX || Math.max(eye.x, to.x) < box.minX) continue;
      if (Math.min(eye.y, to.y) > box.maxY || Math.max(eye.y, to.y) < box.minY) continue;
      if (id !== of && this.impressions.get(id)!.isShut && edges.some(([a, b]) => crossing(eye, to, a, b) >= 0))
        return false;
    }
    return true;
  }

  private gather(square: Box, z: number, reach: number): Surroundings {
    const { marks, doors } = (this.indices ??= this.index());
    const rise = 0.5 + this.world.site.surface.riseOver(reach);
    const within = <T>(index: BoxIndex<T>, metres: number): T[] =>
      index.touching({
        minX: square.minX - metres,
        minY: square.minY - metres,
        maxX: square.maxX + metres,
        maxY: square.maxY + metres,
      });
    return {
      marks: Float32Array.from(
        within(marks, reach)
          .filter((mark) => Math.abs(mark.z - z) < rise && distanceToBox(mark, square) <= reach)
          .sort((a, b) => a.entity.id - b.entity.id)
          .flatMap(({ x, y, z, entity }) => [x, y, z, entity.id, sizeOf(entity)]),
      ),
      lookouts: Float32Array.from(
        within(this.lookouts, SURVEYED)
          .filter((lookout) => Math.abs(lookout.z - z) < rise && distanceToBox(lookout, square) <= SURVEYED)
          .flatMap(({ x, y, z, id }) => [x, y, z, id]),
      ),
      doors: within(doors, reach).filter((door) => heightFrom(door, z) < rise),
    };
  }

  private index(): NonNullable<Scenery['indices']> {
    const entities = [...this.world.entities.values()];
    const marks = entities.filter(isWorthSeeing).flatMap((entity) => {
      const lit = pointsOf(entity).flatMap(
        (point) => this.light.locate(this.world.site.surface.spotOn(entity, point)) ?? [],
      );
      return (lit.length > 0 ? lit : [this.offTheWall(entity.at)]).map(({ x, y, z }) => ({ x, y, z, entity }));
    });
    const doors = entities
      .filter((entity) => isPlainDoor(entity) && entity.nature.opaque !== false)
      .map(({ id, box, low, high, region }) => ({ id, box, low, high, edges: edgesOf(region) }));
    return { marks: new BoxIndex(marks, (mark) => boxAround(mark, 0)), doors: new BoxIndex(doors, ({ box }) => box) };
  }

  private offTheWall(at: Spot): Spot {
    const lit = this.locate(at) ?? at;
    const wall = this.light.navmesh.nearestWall(lit, MARK_DEPTH);
    return wall ? spotAt(along(wall.point, leftOf(directionTo(...wall.ends)), MARK_DEPTH), lit.z) : lit;
  }
}
