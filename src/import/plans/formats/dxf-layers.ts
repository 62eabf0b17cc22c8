// What part each of an architect's layers and blocks plays, and what its lines say of the scale.
import { boxBetween, BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import {
  boundsOf,
  boxAround,
  directionTo,
  distance,
  distanceToSegment,
  edgesOf,
  type Segment,
} from '../../../engine/core/geometry/region.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { Brief } from '../brief.ts';
import { roleOfName, wordsOf, type Role } from '../roles.ts';
import { dot, extentOf, median, midpoint, type Line } from '../shapes.ts';
import { swingsAmong } from '../swings.ts';
import type { Mark } from './dxf-marks.ts';

/** Layers for what lies under the floor, overhead or only on paper. */
const NOT_IN_THE_WAY =
  /(?<![a-z])(stem|iden)|foot(er|ing|print)|fo?und|fndn|header|head\b|above|ovhd|demo|joist|truss|beam|slab|clng|note|te?xt|title|ttlb|border|elevation|section|ansicht|schnitt|landscap|^d?jambs?$|annobj/i;
/** Layers for wiring and pipes, whose symbols are no things. */
const SERVICES =
  /^e-|elec|elektr|^e?light(?!weight)|(?<![a-z])lite(?![a-z])|^e?power|^e?switch|hvac|sprinkler|(?<![a-z])duct/i;
/** The short names of windows' blocks, which often share a layer with the doors. */
const WINDOW = /^(win|wind|wdw|wnd|fen)([^a-z]|$)/i;
/** Blocks that are signs on the paper, or hang overhead. */
const SYMBOL = /arro?w|(^|[^a-z])(c|ceiling)?fan([^a-z]|$)|callout|leader|north/i;
export const FURNITURE = /furn|m[oö]e?bel|mobili|mueble|einricht|arred|мебел|家具|case|fixt|equip|eqpm/i;

/** A mark with its part in the plan, if that is known. */
export type Played = Mark & { role?: Role };

export const linesOf = (marks: Mark[]): Line[] => marks.flatMap(({ lines }) => lines);
export const sizeOf = (lines: Line[]): number => extentOf(boundsOf(lines));
export const withRole = (marks: Played[], ...roles: (Role | undefined)[]): Played[] =>
  marks.filter(({ role }) => roles.includes(role));

export function withRoles(marks: Mark[], brief: Brief): Played[] {
  const roleNamed = remembering((name: string) => {
    const role = roleOfName(name);
    if (role === 'door' && wordsOf(name).map(roleOfName).includes('window')) return 'opening';
    const isService = SERVICES.test(name) && !/^(e-)?walls?$/i.test(name);
    return (NOT_IN_THE_WAY.test(name) || isService) && role !== 'door' ? 'ignored' : role;
  });
  return marks.map((mark) => {
    const blocks = mark.inserts.map(({ name }) => name);
    const isSymbol = blocks.some((name) => SYMBOL.test(name));
    const own =
      blocks
        .map((name) => (WINDOW.test(name) ? 'window' : roleNamed(name)))
        .findLast((role) => role === 'door' || role === 'window') ?? (isSymbol ? 'ignored' : roleNamed(mark.layer));
    // A layer that is called a floor holds finishes, or a whole storey.
    const isOverruled = own === 'floor' || (own === 'wall' && brief.told.walls);
    return { ...mark, role: brief.roleOf(mark.layer, ...blocks) ?? (isOverruled ? undefined : own) };
  });
}

/** The usual distance from a long line to the next that runs beside it. */
export function wallThickness(lines: Line[]): number | undefined {
  const extent = extentOf(boundsOf(lines));
  const sides = lines.flatMap((line) => edgesOf([line]).slice(0, -1)).filter((side) => distance(...side) > extent / 40);
  const index = new BoxIndex<Segment>(sides, (side) => boxBetween(...side));
  const gaps = sides.slice(0, 500).flatMap((side) => {
    const [at, ahead] = [midpoint(...side), directionTo(...side)];
    const beside = index
      .touching(boxAround(at, extent / 15))
      .filter((other) => Math.abs(dot(ahead, directionTo(...other))) > 0.999);
    const least = Math.min(
      ...beside.map((other) => distanceToSegment(...other, at)).filter((gap) => gap > extent * 1e-5),
    );
    return least < extent / 15 ? least : [];
  });
  return gaps.length > 0.5 * Math.min(sides.length, 500) ? median(gaps) : undefined;
}

/** The marks that may hold a door's swing: those of the door layers, if they hold any. */
export function swingingIn(marks: Played[]): Played[] {
  const doors = withRole(marks, 'door', 'opening');
  return swingsAmong(linesOf(doors)).length > 0
    ? doors
    : withRole(marks, 'wall', 'door', 'opening', undefined).filter(({ layer }) => !FURNITURE.test(layer));
}
