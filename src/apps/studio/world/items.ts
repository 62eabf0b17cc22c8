// The things that the text puts on the plan, each with the part of the text that it is.
import { shallow } from 'zustand/shallow';
import type { Meaning } from '../../../files.ts';
import { carWidth, isBareShape, isWktPath, nameKey, readDirection, readQuantity } from '../../../format.ts';
import { floorNearest, placed, roleOf, type Plan, type Role, type Thing } from '../../../render.ts';
import type { Resolution } from '../engine/resolving.ts';
import { kindOf } from '../files/catalogue.ts';
import { useWorkspace } from '../files/workspace.ts';
import { useRun } from '../run/state.ts';
import { useView } from '../shell/view.ts';
import { Part } from '../text/part.ts';
import { flightAlong } from './flights.ts';
import { pointOf, rectangle, shapeOf } from './shapes.ts';

export interface Item extends Thing {
  key: string;
  part: Part;
  /** The list or record of the world that it is in. */
  home: 'walkable' | 'obstacles' | 'areas' | 'objects' | 'stairs' | 'lifts' | 'stops' | 'smoke' | 'spawn';
  /** The parts that hold its shape, or its points. An entrance in a named area has neither. */
  shape?: Part;
  pins: Part[];
  meaning?: Meaning;
}

interface Floor {
  name: string;
  elevation: number;
  /** Holds its `walkable` and `obstacles`. */
  part: Part;
}

export interface Draft extends Plan<Item> {
  floors: Floor[];
  world: Part;
  /** Whether a plan file gives it floors and things that the text lacks. */
  hasPlanFile: boolean;
  /** Whether its ground is a navmesh, which the tools leave as it is. */
  isUneven: boolean;
}

export const numberIn = ({ text }: Part, otherwise: number): number => readQuantity(text)?.value ?? otherwise;

export const scenarioPart = (): Part => Part.of(useWorkspace.getState().current);

export function worldPart(): Part {
  const root = scenarioPart();
  const world = kindOf(root.file) === 'world' ? root : root.at('world').follow();
  return world.text ? world.assuming({ [isWktPath(world.value) ? 'walkable' : 'plan']: world.value }) : world;
}

export const floorIndex = ({ floors }: Draft): number => Math.min(useView.getState().floor, floors.length - 1);

/** The stop whose platform has this name. */
export const stopAt = (world: Part, name: string): Part | undefined =>
  world.at('stops').rows.find((stop) => nameKey(stop.at('platform').text || stop.at('name').text) === nameKey(name));

export const crowdParts = (): Part[] => scenarioPart().at('crowds').rows;

/** As a list, even where one shape stands without the brackets. */
export function obstaclesOf(floor: Part): Part {
  const obstacles = floor.at('obstacles');
  return pointOf(obstacles.at(0)) ? obstacles.assuming([obstacles.value]) : obstacles;
}

function floorsOf(world: Part, known: Plan['floors']): Floor[] {
  const listed = world
    .at('floors')
    .entries.map((part) => ({ name: part.name, elevation: numberIn(part.at('elevation'), 0), part }));
  if (world.at('plan').exists && known.length > 0)
    return known.map(({ name, elevation }, i) => ({
      name,
      elevation,
      part: i === 0 ? world : world.at('floors', name),
    }));
  return world.at('walkable').exists || listed.length === 0
    ? [{ name: 'ground', elevation: 0, part: world }, ...listed]
    : listed;
}

const spawnSummary = (spawn: Part): string => {
  const count = spawn.at('count').text || (spawn.at('at').exists && String(pinsOf(spawn.at('at')).length));
  return [count, spawn.at('rate').text].filter(Boolean).join(' at ');
};

export const pinsOf = (points: Part): Part[] => (pointOf(points) ? [points] : points.rows.filter(pointOf));

export const unnumbered = (name: string): string => nameKey(name).replace(/[ _-]?\d+$/, '');

/** By their name, their kind, or their name without its number. Only those on the floor of the first. */
function itemsCalled(called: string, items: Item[]): Item[] {
  const key = nameKey(called);
  const matching = items.filter(({ name, meaning }) => nameKey(name) === key || meaning?.kinds.includes(key));
  const found = matching.length > 0 ? matching : items.filter(({ name }) => unnumbered(name) === key);
  return found.filter(({ floors }) => floors[0] === found[0].floors[0]);
}

function readDraft(resolved: Resolution['world']): Draft {
  const world = worldPart();
  const floors = floorsOf(world, resolved?.layout.floors ?? []);
  const floorOf = ({ text }: Part): number =>
    Math.max(
      0,
      floors.findIndex(({ name }) => nameKey(name) === nameKey(text)),
    );
  const levelOf = (part: Part): number =>
    part.at('elevation').exists ? floorNearest(floors, numberIn(part.at('elevation'), 0)) : floorOf(part.at('floor'));
  const things: Item[] = [];

  function add(home: Item['home'], role: Role, part: Part, rest: Partial<Item>): void {
    const region = rest.region ?? (rest.shape && shapeOf(rest.shape)?.flat()) ?? [];
    const points = region.length > 0 ? [] : (rest.pins ?? []).flatMap((pin) => pointOf(pin) ?? []);
    if (region.length + points.length === 0) return;
    const usual = { name: part.at('name').text, floors: [levelOf(part)], pins: [] };
    things.push({ key: part.key, home, role, part, ...usual, ...rest, ...placed(region, points) });
  }

  const meanings = new Map<string, Meaning[]>();
  for (const meaning of resolved?.meanings.toReversed() ?? []) {
    const key = meaning.type + nameKey(meaning.name);
    (meanings.get(key) ?? meanings.set(key, []).get(key)!).push(meaning);
  }
  function addEntity(type: 'object' | 'area', part: Part, name: string, shape: Part): void {
    const meaning = meanings.get(type + nameKey(name))?.pop();
    // The written kind is known before the world has been read again.
    const kinds = [nameKey(part.at('kind').text), ...(meaning?.kinds ?? [])];
    const role = roleOf({ type, kinds, exit: kinds.includes('exit') });
    add(type === 'area' ? 'areas' : 'objects', role, part, {
      name,
      meaning,
      ...(shape.exists ? { shape } : { pins: [part.at('at')] }),
      facing: readDirection(part.at('facing').value),
      serves: Object.keys(meaning?.services ?? {}).length > 0,
      isFlat: meaning?.solid === false,
    });
  }

  function addWalls(holder: Part, floor: number): void {
    for (const wall of obstaclesOf(holder).rows) {
      const shape = wall.at('shape').exists ? wall.at('shape') : wall;
      add('obstacles', 'wall', wall, {
        name: 'wall',
        floors: [wall.at('elevation').exists ? levelOf(wall) : floor],
        shape,
      });
    }
  }

  floors.forEach(({ name, part }, i) => {
    add('walkable', 'floor', part.at('walkable'), { name, floors: [i], shape: part.at('walkable') });
    addWalls(part, i);
  });
  // Those of a navmesh stand at the top of the world, even where it lists its floors.
  if (floors[0].part !== world) addWalls(world, 0);
  for (const area of world.at('areas').entries)
    addEntity('area', area, area.name, isBareShape(area.value) ? area : area.at('shape'));
  for (const object of world.at('objects').rows)
    addEntity('object', object, object.at('name').text, object.at('shape'));
  for (const flight of world.at('stairs').rows) {
    const ends = [flight.at('from'), flight.at('to')];
    const pins = [ends[0].at('at'), ...pinsOf(flight.at('via')), ends[1].at('at')];
    if (!pins.every(pointOf)) continue;
    const joined = ends.map((end) => floorOf(end.at('floor')));
    add('stairs', 'stairs', flight, {
      name: flight.at('name').text || 'stairs',
      floors: joined,
      pins,
      ...flightAlong(
        pins.map((pin) => pointOf(pin)!),
        numberIn(flight.at('width'), 1.5),
      ),
      ...(flight.at('ramp').value === true && { contours: [] }),
    });
  }
  for (const lift of world.at('lifts').rows) {
    const at = pointOf(lift.at('at'));
    if (!at) continue;
    const half = carWidth({ capacity: numberIn(lift.at('capacity'), 8) }) / 2;
    const region = [rectangle({ x: at.x - half, y: at.y - half }, { x: at.x + half, y: at.y + half })];
    const joined = lift.at('floors').exists ? lift.at('floors').rows.map(floorOf) : [...floors.keys()];
    add('lifts', 'lift', lift, { name: lift.at('name').text || 'lift', floors: joined, region, pins: [lift.at('at')] });
  }
  // A stop with a platform is edited as a part of that.
  const platforms = new Set(world.at('stops').exists ? things.map(({ name }) => stopAt(world, name)?.key) : []);
  for (const stop of world.at('stops').rows)
    if (!platforms.has(stop.key)) add('stops', 'object', stop, { pins: pinsOf(stop.at('doors')), serves: true });
  const placeOf = (area: Part): Partial<Item> => {
    const named = area.text ? itemsCalled(area.text, things) : [];
    return named.length > 0
      ? { region: named.flatMap(({ region }) => region), floors: named[0].floors }
      : { shape: area };
  };
  for (const smoke of scenarioPart().at('smoke').rows)
    if (smoke.at('area').exists)
      add('smoke', 'area', smoke, { name: smoke.at('name').text || 'smoke', ...placeOf(smoke.at('area')) });
  for (const crowd of crowdParts()) {
    for (const spawn of crowd.at('socket', 'spawn').rows) {
      const place = spawn.at('area').exists ? placeOf(spawn.at('area')) : { pins: pinsOf(spawn.at('at')) };
      add('spawn', 'entrance', spawn, {
        name: [crowdParts().length > 1 && crowd.at('name').text, spawnSummary(spawn)].filter(Boolean).join(' · '),
        ...place,
      });
    }
  }
  return {
    world,
    floors,
    things,
    hasPlanFile: world.at('plan').exists,
    isUneven: world.at('navmesh').exists || resolved?.layout.navmesh !== undefined,
  };
}

/** With the changes of an edit that is under way. */
export const editedDraft = (): Draft => readDraft(useRun.getState().resolution?.world);

let last: { sources: unknown[]; draft: Draft } | undefined;

export function currentDraft(): Draft {
  const { files, current } = useWorkspace.getState();
  const resolved = useRun.getState().resolution?.world;
  const sources = [files, current, resolved];
  if (!last || !shallow(last.sources, sources)) last = { sources, draft: readDraft(resolved) };
  return last.draft;
}

export function useDraft(): Draft {
  useWorkspace();
  useRun(({ resolution }) => resolution);
  return currentDraft();
}
