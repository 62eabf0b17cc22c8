// A level's named pieces as things that stand on its ground.
import { Outline } from '../../../engine/core/geometry/outline.ts';
import { areaOf, distance } from '../../../engine/core/geometry/region.ts';
import { newLevel, type Level, type Thing } from '../drawing.ts';
import { attributesIn, facingIn, kindIn, solidIn } from '../properties.ts';
import { isNameless, wayOf } from '../roles.ts';
import { convexHull, simplified, withoutGaps, withoutHoles } from '../shapes.ts';
import { footprintOf, tidied } from './footprints.ts';
import type { Found } from './finding.ts';
import { stanceOf, type Piece } from './pieces.ts';
import { NONE } from './spots.ts';

/** Metres across: a part of the ground that is any larger is no thing, whatever it is called. */
const LARGEST_FITTING = 3;
/** The level of what stands on no ground. */
const NOWHERE = newLevel({ name: '' });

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
function thingOf(piece: Piece, level: Level, ground: number, isBuiltIn: boolean): Thing {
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

/** A named piece as a thing, unless it is merely ground. */
export function placed(piece: Piece, { ground, isWalkedOn }: Found, levelOf: (spot: number) => Level): Thing[] {
  const { spots } = ground;
  const { step } = spots.gait;
  const stance = stanceOf(piece);
  const spot = ground.under(stance);
  if (spot === NONE)
    return isWalkedOn(piece)
      ? []
      : [{ name: piece.name!, role: wayOf(piece.role) ?? 'object', level: NOWHERE, at: stance.at }];
  const [z, here] = [spots.z[spot], ground.heightsAt(stance.at)];
  const isUnderGround = here.some((other) => other > z + step) && here.every((other) => Math.abs(other - z) > step);
  const isBuiltIn = (isWalkedOn(piece) && solidIn(piece.node.extras) !== true) || isUnderGround;
  if (isBuiltIn && !piece.role && !kindIn(piece.node.extras) && 2 * stance.radius > LARGEST_FITTING) return [];
  return [thingOf(piece, levelOf(spot), z, isBuiltIn)];
}
