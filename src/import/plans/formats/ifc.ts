// Buildings as architects hand them over, in IFC.
import { areaOf, boundsOf, contains, distance, type Point } from '../../../engine/core/geometry/region.ts';
import { counted, type Brief } from '../brief.ts';
import type { Drawing, Landing, Level, Lift, Thing } from '../drawing.ts';
import { buildingOf, type Element } from '../ifc/elements.ts';
import { storeyOf, type Storey } from '../ifc/floors.ts';
import { Model } from '../ifc/model.ts';
import { levelsOf } from '../ifc/storeys.ts';
import { flightsOf } from '../ifc/treads.ts';
import { flightInWell } from '../ifc/wells.ts';
import { Parts } from '../parts.ts';
import type { PlanFile } from '../plan-file.ts';
import { best, extentOf, middleOf, simplified } from '../shapes.ts';
import { useOfRoom } from '../uses.ts';

/** Metres, and square metres. */
const LARGEST_FURNITURE = 8;
const SMALLEST_FITTING = 0.08;

/** What stands on a floor or on a worktop. What hangs over people's heads or lies flat is in nobody's way. */
function furnitureOf(elements: Element[], levels: Level[]): Thing[] {
  return elements.flatMap(({ part, name, hull, low, high }) => {
    const level = levels.find(({ elevation: z }) => low > z - 0.4 && low < z + 1.1 && high > z + 0.2);
    if (part !== 'furniture' || !level || extentOf(boundsOf([hull])) > LARGEST_FURNITURE) return [];
    if (low > level.elevation + 0.2 && areaOf([hull]) < SMALLEST_FITTING) return [];
    // Libraries put the thing before its variant, as in `Bed-Standard`.
    const called = name.replace(/^([A-Z][\w ]*[a-z]) ?- ?([A-Z].*)/, '$1 ($2)');
    return { name: called, role: 'object', level, region: simplified([hull], 0.02), at: middleOf([hull]), solid: true };
  });
}

/** Cars, and rooms that are called lifts. A car is drawn at one storey, and serves all that have floor by its shaft. */
function liftsOf(elements: Element[], storeys: Storey[]): Lift[] {
  const shafts = [
    ...storeys
      .flatMap(({ rooms }) => rooms)
      .filter(
        ({ name, region }) =>
          useOfRoom(name) === 'lift' && areaOf(region!) < 15 && !/lobby|hall|mach|vorraum/i.test(name),
      ),
    ...elements.flatMap(({ part, hull }) =>
      part === 'lift' && areaOf([hull]) > 0.8 ? { at: middleOf([hull]), region: [hull] } : [],
    ),
  ];
  const middles: Point[] = [];
  for (const { at, region } of shafts) if (!middles.some(({ x, y }) => contains(region!, x, y))) middles.push(at);
  return middles.map((at) => ({ at, levels: storeys.map(({ level }) => level) }));
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const model = await Model.open(file, brief);
  const building = buildingOf(model, file, brief);
  const [{ elements }, all] = [building, levelsOf(building, file)];
  const floored = all
    .map((level) => storeyOf(level, all, elements, model))
    .filter(({ indoors }) => areaOf(indoors) > 2);
  if (floored.length === 0) file.refuse('no storey of the model has a floor: are its slabs or spaces exported?');

  const parts = new Map(floored.map(({ level, indoors }) => [level, new Parts(indoors, 0.1)]));
  const isIndoors = ({ level, at }: Landing): boolean => parts.get(level)!.nearest(at, 1) !== undefined;
  const flights = flightsOf(elements, [...parts.keys()]);
  const stairs = flights.filter(({ from, to }) => isIndoors(from) && isIndoors(to));
  const hasDoors = ({ level, outerDoors }: Storey): boolean => level.doorways.length + outerDoors.length > 0;
  const isServed = (storey: Storey): boolean =>
    hasDoors(storey) || stairs.some(({ from, to }) => from.level === storey.level || to.level === storey.level);
  const isUsed = [isServed, ({ rooms }: Storey) => rooms.length > 0].find((test) => floored.some(test));
  const storeys = floored.filter((storey) => (isUsed?.(storey) ?? true) || storey.rooms.length > 1);
  const levels = storeys.map(({ level }) => level);
  const unused = all.filter((level) => !levels.includes(level)).map(({ name }) => name);
  brief.list('ignored', 'storeys with no floor, or no door or stairs', unused);

  for (const [i, upper] of brief.told.asDrawn ? [] : storeys.slice(1).entries())
    if (!stairs.some(({ to }) => to.level === upper.level)) stairs.push(...flightInWell(storeys[i], upper, brief));

  const withDoors = storeys.filter(({ outerDoors }) => outerDoors.length > 0);
  const ground = best(withDoors.length > 0 ? withDoors : storeys, ({ level }) => -Math.abs(level.elevation))!.level;
  // Higher up, an outer door leads onto a balcony or a roof, unless there are steps down from it.
  const outer = storeys.flatMap(({ outerDoors }) => outerDoors);
  const outside = flights.filter((flight) => !stairs.includes(flight)).flatMap(({ from, to }) => [from, to]);
  const exits = outer.filter(
    ({ level, at }) =>
      level.elevation < ground.elevation + 2 || outside.some((end) => end.level === level && distance(end.at, at) < 6),
  );
  if (exits.length < outer.length)
    brief.note('ignored', `${counted(outer.length - exits.length, 'outer door')} above the ground, with no steps down`);
  return {
    levels: [ground, ...levels.filter((level) => level !== ground)],
    things: [...exits, ...storeys.flatMap(({ rooms }) => rooms), ...furnitureOf(elements, levels)],
    stairs,
    lifts: liftsOf(elements, storeys),
    opens: elements.some(({ part }) => part === 'door') ? 'none' : 'all',
  };
}
