// What there is to be seen from each part of the world, for one arrangement of it. It is a cache, and is never saved.
import { BoxIndex } from '../core/geometry/box-index.ts';
import type { Located } from '../core/geometry/mesh.ts';
import { along, boxAround, contains, crossing, directionTo, distance, distanceToBox } from '../core/geometry/region.ts';
import { edgesOf, leftOf, type Box, type Point, type Segment } from '../core/geometry/region.ts';
import type { Entity } from '../world/entity.ts';
import { isOpaque } from '../world/light.ts';
import type { World } from '../world/world.ts';
import type { Cone } from './cone.ts';
import { isPlainDoor, type Impression } from './impression.ts';
import { lookOf, USUAL_SIZE } from '../../vision/look.ts';
import type { Known } from '../../vision/recognition.ts';
import type { Screens } from './screens.ts';

/** A point of an entity. The entity is in view if any of its marks is. */
interface Mark extends Point {
  entity: Entity;
}

export interface Door {
  id: number;
  box: Box;
  edges: Segment[];
}

/** A kind that has a look, with one of its things to say what the kind is good for. */
export interface Familiar extends Known {
  example: Entity;
}

/** What lies within some reach of one square of a deck. */
export interface Surroundings {
  /** Four numbers for each mark, in the order of their entities: x, y, the entity's id and its size. */
  marks: Float32Array;
  /** Three for each lookout within `SURVEYED` metres: x, y and its id. */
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
  private readonly decks: { marks: BoxIndex<Mark>; doors: BoxIndex<Door> }[] = [];
  private readonly squares = new Map<number, Surroundings>();
  private familiar: Familiar[] | undefined;

  constructor(
    private readonly world: World,
    readonly screens: Screens,
    /** Of every entity, as it is now. */
    private readonly impressions: ReadonlyMap<number, Impression>,
  ) {}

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
    for (let i = 0; i < marks.length; i += 4) {
      const [mark, other] = [{ x: marks[i], y: marks[i + 1] }, nearest.get(marks[i + 2])];
      if (distance(mark, cone) < (other ? distance(other, cone) : cone.length)) nearest.set(marks[i + 2], mark);
    }
    return [...nearest].map(([id, mark]) => ({ entity: this.world.entities.get(id)!, mark }));
  }

  /** Squares grow with the reach, which is 16 m or a doubling of that. */
  around({ x, y, deck, length }: Cone): Surroundings {
    const scale = 32 - Math.clz32(length / 16);
    const width = 4 << scale;
    const column = Math.round(x / width);
    const row = Math.round(y / width);
    const key = ((deck * 8192 + column) * 8192 + row) * 8 + scale;
    let surroundings = this.squares.get(key);
    if (surroundings) return surroundings;
    if (this.squares.size > MOST_SQUARES) this.squares.clear();
    surroundings = this.gather(boxAround({ x: column * width, y: row * width }, width / 2), deck, 4 * width);
    this.squares.set(key, surroundings);
    return surroundings;
  }

  /** The nearest point that light gets to, for a thing that may hang on a wall or lie in one. */
  locate(deck: number, point: Point): Located | undefined {
    return this.screens.meshOf(deck).locate(point, 2);
  }

  /** The opaque doors that are shut. */
  shutAmong(doors: readonly Door[]): Door[] {
    return doors.filter(({ id }) => this.impressions.get(id)!.isShut);
  }

  /** A door does not hide itself, so `of` is the id of the entity that is looked at. */
  sees(deck: number, eye: Located, to: Point, doors: readonly Door[], of = 0): boolean {
    if (!this.screens.meshOf(deck).sees(eye, to)) return false;
    for (const { id, box, edges } of doors) {
      if (Math.min(eye.x, to.x) > box.maxX || Math.max(eye.x, to.x) < box.minX) continue;
      if (Math.min(eye.y, to.y) > box.maxY || Math.max(eye.y, to.y) < box.minY) continue;
      if (id !== of && this.impressions.get(id)!.isShut && edges.some(([a, b]) => crossing(eye, to, a, b) >= 0))
        return false;
    }
    return true;
  }

  private gather(square: Box, deck: number, reach: number): Surroundings {
    const { marks, doors } = (this.decks[deck] ??= this.index(deck));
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
          .filter((mark) => distanceToBox(mark, square) <= reach)
          .sort((a, b) => a.entity.id - b.entity.id)
          .flatMap(({ x, y, entity }) => [x, y, entity.id, sizeOf(entity)]),
      ),
      lookouts: Float32Array.from(
        within(this.screens.lookouts, SURVEYED)
          .filter((lookout) => lookout.deck === deck && distanceToBox(lookout, square) <= SURVEYED)
          .flatMap(({ x, y, id }) => [x, y, id]),
      ),
      doors: within(doors, reach),
    };
  }

  private index(deck: number): Scenery['decks'][number] {
    const mesh = this.screens.meshOf(deck);
    const entities = [...this.world.entities.values()].filter((entity) => entity.deck === deck);
    const marks = entities.filter(isWorthSeeing).flatMap((entity) => {
      const lit = pointsOf(entity).filter(({ x, y }) => mesh.triangleAt(x, y) >= 0);
      return (lit.length > 0 ? lit : [this.offTheWall(deck, entity.at)]).map(({ x, y }) => ({ x, y, entity }));
    });
    const doors = entities
      .filter((entity) => isPlainDoor(entity) && entity.nature.opaque !== false)
      .map(({ id, box, region }) => ({ id, box, edges: edgesOf(region) }));
    return { marks: new BoxIndex(marks, (mark) => boxAround(mark, 0)), doors: new BoxIndex(doors, ({ box }) => box) };
  }

  private offTheWall(deck: number, at: Point): Point {
    const lit = this.locate(deck, at) ?? at;
    const wall = this.screens.meshOf(deck).outline.nearest(lit, MARK_DEPTH);
    return wall ? along(wall.point, leftOf(directionTo(...wall.edge)), MARK_DEPTH) : lit;
  }
}
