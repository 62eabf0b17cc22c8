// Where a world's things stand: their sizes, their rooms and their neighbours. What is malformed is passed over.
import { BoxIndex } from '../../engine/core/geometry/box-index.ts';
import {
  areaOf,
  boundsOf,
  boxAround,
  centreOf,
  contains,
  distance,
  edgesOf,
  type Box,
  type Region,
} from '../../engine/core/geometry/region.ts';
import { isBareShape, point, shape } from '../../engine/core/geometry/shape.ts';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import { hypot } from '../../engine/core/numeric/portable-math.ts';
import { wordsOfName } from '../words/asset-name.ts';
import { isWithin, type Ancestry } from '../words/wordnet.ts';
import type { Thing } from './world-draft.ts';

/** What a thing's place tells of it. */
export interface Setting {
  /** The plain words of the name, kind and properties of the smallest area that it is in. */
  room: string;
  /** In metres and square metres, if it has a shape. */
  size?: { width: number; area: number };
  /** The nearest thing of these classes in its room, if the gap between their boxes is within `reach` metres. */
  nearest(classes: readonly string[], reach: number): { name: string; gap: number } | undefined;
}

interface Spot {
  thing: Thing;
  box: Box;
  region?: Region;
  area: number;
  floor: string;
  elevation?: number;
  properties: unknown;
}

/** Metres of height between things on different storeys. */
const STOREY = 2;
/** Of the nearest things of a class, so many are tried for one in the same room. */
const MOST_TRIED = 12;

const gapBetween = (a: Box, b: Box): number =>
  hypot(Math.max(a.minX - b.maxX, b.minX - a.maxX, 0), Math.max(a.minY - b.maxY, b.minY - a.maxY, 0));

const areLevel = (a: Spot, b: Spot): boolean =>
  a.elevation === undefined || b.elevation === undefined || Math.abs(a.elevation - b.elevation) < STOREY;

/** The width is exact for a rectangle, however it is turned. */
function sizeOf({ region, area, box }: Spot): Setting['size'] {
  if (!region || area === 0) return undefined;
  const longest = edgesOf(region).reduce((most, [a, b]) => Math.max(most, distance(a, b)), 0);
  return { area, width: Math.min(area / longest, box.maxX - box.minX, box.maxY - box.minY) };
}

export class Surroundings {
  private readonly fieldOf = remembering(fieldKey);

  /** `senses` are those of the things that were read by their names. */
  constructor(
    private readonly things: readonly Thing[],
    private readonly senses: readonly { ancestry: Ancestry; things: readonly Thing[] }[],
  ) {}

  of(thing: Thing): Setting | undefined {
    const spot = this.spotOf(thing);
    if (!spot) return undefined;
    const [room, { box }] = [this.roomOf(spot), spot];
    const radius = hypot(box.maxX - box.minX, box.maxY - box.minY) / 2;
    const nearest: Setting['nearest'] = (classes, reach) => {
      const found = this.members(classes)
        .get(spot.floor)
        ?.nearest(centreOf(box), MOST_TRIED, reach + radius);
      const other = found?.find((each) => each !== spot && areLevel(each, spot) && this.roomOf(each) === room);
      const gap = other ? gapBetween(box, other.box) : Infinity;
      return gap <= reach ? { name: other!.thing.name!.value, gap } : undefined;
    };
    return { room: room ? this.wordsOf(room) : '', size: sizeOf(spot), nearest };
  }

  private readonly spotOf = remembering((thing: Thing): Spot | undefined => {
    const given: Record<string, unknown> = {};
    for (const key in thing.value) given[this.fieldOf(key)] = thing.value[key];
    const outline = thing.isArea && isBareShape(thing.written) ? thing.written : given.shape;
    const region = outline ? shape.safeParse(outline).data?.map(([outer]) => outer) : undefined;
    const at = region ? undefined : point.safeParse(given.at).data;
    if (!region && !at) return undefined;
    return {
      thing,
      region,
      box: region ? boundsOf(region) : boxAround(at!, 0),
      area: region?.reduce((sum, ring) => sum + Math.abs(areaOf([ring])), 0) ?? 0,
      floor: typeof given.floor === 'string' || typeof given.floor === 'number' ? nameKey(String(given.floor)) : '',
      elevation: typeof given.elevation === 'number' ? given.elevation : undefined,
      properties: given.properties,
    };
  });

  /** By floor. */
  private indexOf(things: readonly Thing[]): Map<string, BoxIndex<Spot>> {
    const floors = new Map<string, Spot[]>();
    for (const spot of things.map(this.spotOf)) if (spot) addTo(floors, spot.floor, spot);
    return new Map(Array.from(floors, ([floor, spots]) => [floor, new BoxIndex(spots, ({ box }) => box)]));
  }

  private readonly members = remembering((classes: readonly string[]) => {
    const found = this.senses.flatMap(({ ancestry, things }) => (isWithin(ancestry, classes) ? things : []));
    return this.indexOf(found.filter(({ isArea }) => !isArea));
  });

  private rooms: Map<string, BoxIndex<Spot>> | undefined;

  private readonly roomOf = remembering((spot: Spot): Spot | undefined => {
    this.rooms ??= this.indexOf(this.things.filter(({ isArea }) => isArea));
    const centre = centreOf(spot.box);
    const holds = (room: Spot): boolean =>
      room.area > spot.area && areLevel(room, spot) && contains(room.region!, centre.x, centre.y);
    const around = this.rooms.get(spot.floor)?.touching(boxAround(centre, 0)).filter(holds) ?? [];
    return around.sort((a, b) => a.area - b.area)[0];
  });

  private readonly wordsOf = remembering(({ thing, properties }: Spot): string => {
    const names = [thing.name?.value, thing.kind?.value, properties].flat().filter((name) => typeof name === 'string');
    return names
      .flatMap(wordsOfName)
      .map(({ text }) => text)
      .join(' ');
  });
}
