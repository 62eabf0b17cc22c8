// Adding, moving, turning, copying and removing items.
import { isBareShape } from '../../../format.ts';
import { centreOf, distanceToBox, translate, type Point } from '../../../geometry.ts';
import { boundsOfThings } from '../../../render.ts';
import { select, useView } from '../shell/view.ts';
import { changed, spelling } from '../text/data.ts';
import { edit, freeName, type Part } from '../text/part.ts';
import { takingGap } from './gaps.ts';
import {
  crowdParts,
  currentDraft,
  floorIndex,
  numberIn,
  obstaclesOf,
  pinsOf,
  scenarioPart,
  stopAt,
  type Draft,
  type Item,
} from './items.ts';
import { hire, staffOf } from './staffing.ts';
import { circleOf, pointOf, reshaped, turnAbout, writtenDirection, movedPoint, type Reshape } from './shapes.ts';

export const takenNames = ({ things }: Draft): string[] =>
  things.filter(({ home }) => ['objects', 'areas', 'stops', 'smoke'].includes(home)).map(({ name }) => name);

/** Puts a value on the floor in view, and gives its part. */
export function addItem(draft: Draft, home: Exclude<Item['home'], 'walkable'>, value: unknown, name = ''): Part {
  const { world, floors } = draft;
  const floor = floors[floorIndex(draft)];
  const onFloor = (record: unknown): unknown =>
    changed(record, [spelling(record, 'floor')], () => (floor === floors[0] ? undefined : floor.name));
  if (home === 'obstacles') return obstaclesOf(floor.part).append(value);
  if (home === 'objects' || home === 'stops') return world.at(home).append(onFloor(value));
  if (home === 'smoke') return scenarioPart().at(home).append(onFloor(value));
  if (home === 'spawn') return crowdParts()[useView.getState().crowd].at('socket', home).append(onFloor(value));
  if (home !== 'areas') return world.at(home).append(value);
  const area = world.at(home, name);
  area.set(isBareShape(value) ? (floor === floors[0] ? value : onFloor({ shape: value })) : onFloor(value));
  return area;
}

/** The parts of an item that change when its points are moved, each with its new value. */
function changesOf({ part, shape, pins, facing, home }: Item, move: Reshape, degrees: number): [Part, unknown][] {
  const points = [...pins, ...part.at('queue').rows].filter(pointOf);
  const changes = points.map((pin): [Part, unknown] => [pin, movedPoint(pin, move(pointOf(pin)!))]);
  if (shape) changes.push([shape, reshaped(shape, move)]);
  if (facing && degrees !== 0 && home !== 'stairs')
    changes.push([part.at('facing'), writtenDirection(turnAbout({ x: 0, y: 0 }, degrees)(facing))]);
  return changes;
}

/** The entrances that are drawn round an exit or a door, as an import draws them, and the staff of a counter. */
function arrivalsWith(items: Item[]): Item[] {
  const ways = items.filter(({ role, home }) => home === 'objects' && (role === 'exit' || role === 'door'));
  const isRound = ({ shape, floors }: Item): boolean => {
    const centre = shape && circleOf(shape)?.centre;
    return ways.some((way) => centre && way.floors[0] === floors[0] && distanceToBox(centre, way.box) < 0.05);
  };
  const staff = new Set(items.map((item) => staffOf(item)?.key));
  return currentDraft().things.filter(
    (item) => item.home === 'spawn' && !items.includes(item) && (isRound(item) || staff.has(item.key)),
  );
}

/** Those of the stops whose platforms these are. */
const vehicleDoorsWith = (items: Item[]): Part[] =>
  items.flatMap(({ home, name }) => {
    const stop = home === 'areas' || home === 'objects' ? stopAt(currentDraft().world, name) : undefined;
    return stop ? pinsOf(stop.at('doors')) : [];
  });

export function reshape(items: Item[], move: Reshape, degrees = 0, gesture?: string): void {
  const changes = [...items, ...arrivalsWith(items)].flatMap((item) => changesOf(item, move, degrees));
  for (const door of vehicleDoorsWith(items)) changes.push([door, movedPoint(door, move(pointOf(door)!))]);
  takingGap(items, () => changes.forEach(([part, value]) => part.set(value)), gesture);
}

export const shiftBy =
  (by: Point): Reshape =>
  ({ x, y }) => ({ x: x + by.x, y: y + by.y });

export const rotate = (items: Item[], degrees: number): void =>
  reshape(items, turnAbout(centreOf(boundsOfThings(items)), degrees), degrees);

/** Adds copies, so far from the originals, and selects them. */
export function copyItems(draft: Draft, items: Item[], by: Point): void {
  const taken = takenNames(draft);
  const copies: Part[] = [];
  edit(() => {
    for (const item of items) {
      if (item.home === 'walkable') continue;
      const name = freeName(item.name, taken);
      taken.push(name);
      const renamed: [Part, unknown][] = ['objects', 'stops', 'smoke'].includes(item.home)
        ? [[item.part.at('name'), name]]
        : [];
      const value = [...changesOf(item, shiftBy(by), 0), ...renamed, [item.part.at('id'), undefined] as const].reduce(
        (data, [{ path }, next]) => changed(data, path.slice(item.part.path.length), () => next),
        structuredClone(item.part.value),
      );
      const [copy, staff] = [addItem(draft, item.home, value, name), staffOf(item)];
      copies.push(copy);
      if (staff) hire(copy, translate([...item.region, item.points], by.x, by.y), [], numberIn(staff.at('count'), 1));
    }
  });
  select(...copies);
}
