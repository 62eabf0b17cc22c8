// Which of a level's pieces its ground is found among.
import { contains } from '../../../engine/core/geometry/region.ts';
import { cos } from '../../../engine/core/numeric/portable-math.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import { solidIn } from '../properties.ts';
import { wayOf } from '../roles.ts';
import { withoutGaps } from '../shapes.ts';
import { isInset, MARGIN, marginsOf } from './baked.ts';
import { footprintOf } from './footprints.ts';
import { Ground, type Hints } from './ground.ts';
import { everyNode, stanceOf, type Piece } from './pieces.ts';
import { NONE } from './spots.ts';
import { upwardness, type Face, type Gait } from './triangles.ts';

/** Metres across: a thing that is any larger may reach other ground than that at its foot, so it is part of the building too. */
const LARGEST_LOOSE = 6;

/** A door is taken to be open, and so is left out. A frame or a wall with a doorway in it stays. */
function isDoorLeaf(piece: Piece): boolean {
  if (piece.role !== 'door') return false;
  const { at, low } = stanceOf(piece);
  return contains(withoutGaps(footprintOf(piece.triangles, low), 0.5), at.x, at.y);
}

function facesOf(pieces: Piece[], isPresent: (piece: Piece) => boolean, useOf: (piece: Piece) => Face['use']): Face[] {
  return pieces.flatMap((each, piece) => {
    const [use, isTwoSided] = [useOf(each), everyNode(each.node).some((node) => node.isTwoSided)];
    return isPresent(each)
      ? each.triangles.map((corners) => ({ corners, piece, upwardness: upwardness(corners), isTwoSided, use }))
      : [];
  });
}

export interface Found {
  ground: Ground;
  isWalkedOn(piece: Piece): boolean;
}

function bakedGround(pieces: Piece[], gait: Gait, hints: Hints, brief: Brief): Found {
  const faces = facesOf(pieces, ({ isBaked }) => isBaked === true, () => 'ground'); // prettier-ignore
  let ground = new Ground(faces, { ...gait, crack: 0 }, hints);
  brief.note('assumed', 'the ground is the navmesh that the level holds');
  if (isInset(faces, ground.links)) {
    ground = new Ground([...faces, ...marginsOf(faces)], { ...gait, crack: 0 }, hints);
    brief.note('assumed', `the navmesh has passages that no body fits, so it was widened by ${MARGIN} m on every side`);
  }
  const isWalkedOn = (piece: Piece): boolean => {
    const { at, low, high } = stanceOf(piece);
    return ground.heightsAt(at).some((z) => z > low - gait.step && z < high + gait.step);
  };
  return { ground, isWalkedOn };
}

/** The ground is found twice: among everything, to learn which named pieces are walked on, and then without the loose things. */
function groundAmong(pieces: Piece[], gait: Gait, hints: Hints, brief: Brief): Found {
  const leaves = new Set(pieces.filter(isDoorLeaf));
  const isThere = (piece: Piece): boolean =>
    !leaves.has(piece) && (piece.role === 'floor' || solidIn(piece.node.extras) !== false);
  const useOf = ({ role, told, node }: Piece): Face['use'] => {
    if (told === 'wall') return 'wall';
    return (brief.told.walkable && role !== 'floor') || node.extras.walkable === false ? 'obstacle' : undefined;
  };
  const first = new Ground(facesOf(pieces, isThere, useOf), gait, hints);
  const walked = new Set([...first.piecesWalkedOn()].map((piece) => pieces[piece]));
  const carrying = first.piecesUnderPlaces();
  const isLoose = (piece: Piece, i: number): boolean => {
    const stance = stanceOf(piece);
    if (piece.name === undefined || walked.has(piece) || piece.triangles.length === 0) return false;
    const isSmall = Math.max(2 * stance.radius, stance.high - stance.low) <= LARGEST_LOOSE;
    return wayOf(piece.role) !== undefined || (isSmall && !carrying.has(i) && first.under(stance) !== NONE);
  };
  const loose = new Set(pieces.filter(isLoose));
  const fixed = facesOf(pieces, (piece) => isThere(piece) && !loose.has(piece), useOf);
  const ground = loose.size > 0 && fixed.length > 0 ? new Ground(fixed, gait, hints) : first;
  return { ground, isWalkedOn: (piece) => walked.has(piece) };
}

export function findGround(pieces: Piece[], file: PlanFile, brief: Brief): Found {
  const { step = 0.3, slope = 45, headroom = 1.8 } = brief.told;
  const gait = {
    step,
    isBold: brief.told.step === undefined,
    headroom,
    steepest: cos(((slope + 0.5) * Math.PI) / 180),
    crack: 0.1,
  };
  const named = pieces.filter(({ name }) => name !== undefined);
  const hints: Hints = {
    isFloor: (piece) => pieces[piece].role === 'floor',
    ways: named.filter(({ role }) => wayOf(role)).map(stanceOf),
    things: named
      .filter(({ role }) => !role)
      .map(stanceOf)
      .filter(({ radius }) => 2 * radius <= LARGEST_LOOSE),
  };
  const isBaked = pieces.some((piece) => piece.isBaked);
  const found = (isBaked ? bakedGround : groundAmong)(pieces, gait, hints, brief);
  if (found.ground.kept.length === 0)
    file.refuse(
      `the scene has nothing to stand on that slopes by ${slope}° or less: is its y axis up, and its scale right?`,
    );
  return found;
}
