// What every format's reader gives: a place in metres, with y up, that is still to be repaired and joined up.
import type { Point, Region } from '../../engine/core/geometry/region.ts';
import { nameKey } from '../../engine/core/input/names.ts';

export interface Level {
  name: string;
  elevation: number;
  floor: Region[];
  walls: Region[];
  /** Floor, even where there is a wall. */
  doorways: Region[];
  /** Where the plan shows a door, which may or may not be a gap in its wall. */
  doors: Point[];
  /** The floor that is no room, if the plan says. */
  passages?: Region;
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
  /** Its name is a text or a layer's name, which may name no thing at all. */
  isLabel?: boolean;
  attributes?: Record<string, string | number | boolean>;
}

export interface Landing {
  level: Level;
  at: Point;
}

export interface Stairs {
  from: Landing;
  to: Landing;
  width: number;
  escalator?: boolean;
}

export interface Lift {
  at: Point;
  levels: Level[];
}

export interface Drawing {
  /** The ground floor comes first. */
  levels: Level[];
  things: Thing[];
  stairs?: Stairs[];
  lifts?: Lift[];
  /** Which rooms get a door if they have none: all, or those that show some use. Storeys then get stairs too. */
  opens?: 'all' | 'used';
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
export const isCalled = ({ name }: Level, wanted: string): boolean =>
  [wanted, `level ${wanted}`].map(nameKey).includes(nameKey(name));

export const isWay = ({ role }: Thing): boolean => role === 'entrance' || role === 'exit' || role === 'start';
