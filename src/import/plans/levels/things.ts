// A level's named pieces as things that stand on its ground.
import { Outline } from '../../../engine/core/geometry/outline.ts';
import { areaOf, boundsOf, centreOf, contains, distance } from '../../../engine/core/geometry/region.ts';
import type { Level, Thing } from '../drawing.ts';
import { attributesIn, facingIn, kindIn, solidIn } from '../properties.ts';
import { isNameless, wayOf } from '../roles.ts';
import { convexHull, extentOf, simplified, withoutGaps, withoutHoles } from '../shapes.ts';
import { footprintOf, tidied } from './footprints.ts';
import type { Stance } from './ground.ts';
import type { Piece } from './pieces.ts';
import { spanOf } from './triangles.ts';

export function stanceOf({ triangles, node }: Piece): Stance {
  if (triangles.length === 0) return { at: node.at, low: node.at.z, high: node.at.z, radius: 0 };
  const box = boundsOf(triangles);
  return { at: centreOf(box), ...spanOf(triangles), radius: extentOf(box) / 2 };
}

/** A door is taken to be open, and so is left out. A frame or a wall with a doorway in it stays. */
export function isDoorLeaf(piece: Piece): boolean {
  if (piece.role !== 'door') return false;
  const { at, low } = stanceOf(piece);
  return contains(withoutGaps(footprintOf(piece.triangles, low), 0.5), at.x, at.y);
}

/** A door at the edge of the floor is a way in. */
export function outerDoors(doors: Piece[], level: Level): Thing[] {
  if (doors.length === 0) return [];
  const edge = new Outline(withoutHoles(withoutGaps(level.floor[0], 1)));
  return doors
    .map((door) => stanceOf(door).at)
    .filter((at, i, all) => edge.nearest(at, 0.8) && all.slice(0, i).every((other) => distance(other, at) > 1.2))
    .map((at) => ({ name: '', role: 'entrance', level, at }));
}

/** What `isBuiltIn` is part of the ground or lies under it. It gets no shape, and is kept only if it is of some use. */
export function thingOf(piece: Piece, level: Level, ground: number, isBuiltIn: boolean): Thing {
  const { node, name = '', role, triangles } = piece;
  const { extras, front } = node;
  const { at, low } = stanceOf(piece);
  const hull = triangles.length > 0 ? [convexHull(triangles.flat())] : undefined;
  if (wayOf(role)) return { name, role: wayOf(role)!, level, at, region: hull };
  const footprint = isBuiltIn ? [] : footprintOf(triangles, ground);
  const isInTheWay = (footprint.length > 0 && low < ground + 0.6) || areaOf(footprint) > 0.5;
  const region = footprint.length > 0 ? simplified(tidied(footprint), 0.03) : hull;
  const kind = kindIn(extras);
  return {
    name,
    role: 'object',
    level,
    at,
    ...((solidIn(extras) ?? isInTheWay) && region && !isBuiltIn ? { region, solid: true } : {}),
    facing: facingIn(extras) ?? front,
    meanings: kind && kind !== name && !isNameless(kind) ? [kind, name] : undefined,
    attributes: attributesIn(extras),
    isLabel: isBuiltIn && !kind,
    isBuiltIn,
  };
}
