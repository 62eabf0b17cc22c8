// What every format's reader gives: a place in metres, with y up, that is still to be repaired and joined up.
import type { Point, Region } from '../../engine/core/geometry/region.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { listed, type Brief } from './brief.ts';
import type { Vertex } from './levels/triangles.ts';
import type { PlanFile } from './plan-file.ts';
import type { Line } from './shapes.ts';
import type { Use } from './uses.ts';

export interface Label {
  text: string;
  /** Its middle. */
  at: Point;
  /** Of its letters. */
  height: number;
  /** What is written under a name, such as a room's size. */
  remark?: string;
}

export interface Level {
  name: string;
  elevation: number;
  floor: Region[];
  walls: Region[];
  /** Floor, even where there is a wall. */
  doorways: Region[];
  /** Where the plan shows a door, which may or may not be a gap in its wall. */
  doors: Point[];
  /** Doors that nobody may use. Their walls are given no other. */
  shutDoors?: Point[];
  /** The floor that is no room, if the plan says. */
  passages?: Region;
  sheet?: Sheet;
  /** Its walls surround nothing, so its floor is only the ground between them. */
  isOpenAir?: boolean;
  /** The plan calls a shape its floor, which needs no walls round it. */
  isFloorNamed?: boolean;
  /** All the lines that the plan draws here, and its texts. */
  original?: Line[];
  labels?: Label[];
}

/** A part of a navmesh that nowhere lies over itself, so that it can be treated as a floor is. */
export interface Sheet {
  heightAt(point: Point): number;
  /** The name of the storey that is nearest to that height. */
  floorAt(point: Point): string;
  /** Points along the edges at which it goes on into another sheet. */
  seams: Point[];
}

export interface Navmesh {
  /** Convex and anticlockwise. Those that are joined share their corners. */
  polygons: Vertex[][];
  /** These only name heights. */
  storeys: Level[];
  /** Places that lie on two sheets. */
  joins: [Landing, Landing][];
}

export interface Thing {
  name: string;
  /** People come in at a `start`, go out at an `exit`, and do both at an `entrance`. */
  role: 'object' | 'area' | 'entrance' | 'exit' | 'start';
  level: Level;
  at: Point;
  region?: Region;
  solid?: boolean;
  facing?: Point;
  /** Words for what it is, best first, where its name does not say: a shop's trade, or an object's class. */
  meanings?: string[];
  /** What a room is for. A reader may leave it to be told from the area's `meanings`, its name or the things in it. */
  use?: Use;
  /** Its name is a text or a layer's name, which may name no thing at all. */
  isLabel?: boolean;
  /** It is a way that the file states, so it is kept however little floor it serves. */
  isCertain?: true;
  /** It is part of the ground, so nothing is lost if it is not kept as a thing. */
  isBuiltIn?: boolean;
  attributes?: Record<string, string | number | boolean>;
}

export interface Landing {
  level: Level;
  at: Point;
}

export interface Stairs {
  name?: string;
  from: Landing;
  /** Its turns. */
  via?: readonly Point[];
  to: Landing;
  width: number;
  escalator?: boolean;
}

export interface Lift {
  name?: string;
  at: Point;
  levels: Level[];
}

export interface Drawing {
  /** The ground floor comes first. */
  levels: Level[];
  things: Thing[];
  stairs?: Stairs[];
  lifts?: Lift[];
  /** Ground with height, of which the `levels` are the sheets. */
  navmesh?: Navmesh;
  /** What could be stood on, but is no part of the place. */
  leftOut?: { floor: string; elevation: number; region: Region }[];
  /** Which rooms get a door if they have none: all, those that show some use, or none. Storeys then get stairs too. */
  opens?: 'all' | 'used' | 'none';
  /** It has no rooms but those among its things, so none are looked for between its walls. */
  hasAllRooms?: boolean;
}

export const newLevel = (given: Partial<Level> = {}): Level => ({
  name: 'ground',
  elevation: 0,
  floor: [],
  walls: [],
  doorways: [],
  doors: [],
  ...given,
});

/** `level 1` also answers to `1`. */
export const isCalled = ({ name }: Pick<Level, 'name'>, wanted: string): boolean =>
  [wanted, `level ${wanted}`].map(nameKey).includes(nameKey(name));

export function chosenLevels(levels: Level[], file: PlanFile, { told }: Brief): Level[] {
  const unknown = told.floors?.find((wanted) => !levels.some((level) => isCalled(level, wanted)));
  const names = levels.map(({ name }) => name);
  if (unknown) file.refuse(`the plan has no floor "${unknown}", only ${listed(names, 20)}`);
  const chosen = levels.filter((level) => told.floors?.some((wanted) => isCalled(level, wanted)) ?? true);
  return chosen.length <= LIMITS.floors ? chosen : file.refuse(`a plan may have at most ${LIMITS.floors} floors`);
}

export const isWay = ({ role }: Thing): boolean => role === 'entrance' || role === 'exit' || role === 'start';
