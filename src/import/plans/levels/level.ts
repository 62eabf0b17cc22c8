// A game level, from its tree of named triangles to a drawing. It knows of no file format.
import { boundsOf } from '../../../engine/core/geometry/region.ts';
import { cos } from '../../../engine/core/numeric/portable-math.ts';
import { counted, listed, rounded, type Brief } from '../brief.ts';
import { chosenLevels, newLevel, type Drawing, type Level, type Thing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { kindIn, solidIn } from '../properties.ts';
import { wayOf } from '../roles.ts';
import { frameFor, TALLEST, type Evidence } from '../scale.ts';
import { best, median, middleOf } from '../shapes.ts';
import { isInset, MARGIN, marginsOf } from './baked.ts';
import { Ground, type Hints } from './ground.ts';
import { everyNode, piecesIn, type Piece, type SceneNode } from './pieces.ts';
import { NONE } from './spots.ts';
import { storeyAt, storeysOf } from './storeys.ts';
import { regionOf, surfaceOf } from './surface.ts';
import { isDoorLeaf, outerDoors, stanceOf, thingOf } from './things.ts';
import { spanOf, upwardness, type Face, type Gait } from './triangles.ts';

/** Metres across: a thing that is any larger may reach other ground than that at its foot, so it is part of the building too. */
const LARGEST_LOOSE = 6;
/** Metres across: a part of the ground that is any larger is no thing, whatever it is called. */
const LARGEST_FITTING = 3;
/** Square metres. */
const CRAMPED = 30;

/** The level of what stands on no ground. */
const NOWHERE = newLevel({ name: '' });

const tallnessOf = ({ triangles }: Piece): number => spanOf(triangles).high - spanOf(triangles).low;
const inMetres = (height: number): string => `${rounded(Math.round(height * 100) / 100 + 0)} m`;

/** A mesh or two may be as tall as a sky, whereas many tell of a smaller unit. */
function evidenceIn(pieces: Piece[]): Evidence {
  const meshes = pieces.filter(({ role, triangles }) => role !== 'ignored' && triangles.length > 0);
  const tall = meshes.map(tallnessOf).filter((height) => height > TALLEST);
  const isUsual = tall.length >= Math.min(Math.max(3, meshes.length / 5), meshes.length);
  return {
    box: boundsOf(meshes.flatMap(({ triangles }) => triangles)),
    unit: 'unit',
    declared: { metres: 1, because: 'as is usual in a game level' },
    height: isUsual ? median(tall) : undefined,
  };
}

/** Brings the scene to metres, and gives its pieces without those that are not there to be touched. */
function piecesOf(scene: SceneNode[], file: PlanFile, brief: Brief): Piece[] {
  const nodes = scene.flatMap(everyNode);
  if (nodes.every(({ triangles }) => triangles.length === 0)) file.refuse('the scene has no meshes');
  const frame = frameFor(evidenceIn(piecesIn(scene, brief)), file, brief);
  for (const vertex of new Set(nodes.flatMap(({ at, triangles }) => [at, ...triangles.flat()])))
    Object.assign(vertex, frame.point(vertex), { z: vertex.z * frame.scale });
  const all = piecesIn(scene, brief);
  const ignored = all.filter(({ role, triangles }) => role === 'ignored' && triangles.length > 0);
  brief.list('ignored', 'nodes', ignored.flatMap(({ name }) => name ?? [])); // prettier-ignore
  // Seen from within, a sky's faces look down as much as up, whereas a mountain's look up.
  const isSky = (piece: Piece): boolean =>
    !piece.role &&
    tallnessOf(piece) > TALLEST &&
    piece.triangles.filter((each) => upwardness(each) > 0.7).length < 0.4 * piece.triangles.length;
  if (all.some(isSky)) brief.note('ignored', `meshes over ${TALLEST} m tall, as sky and backdrop`);
  return all.filter((piece) => piece.role !== 'ignored' && !isSky(piece));
}

function facesOf(pieces: Piece[], isPresent: (piece: Piece) => boolean, useOf: (piece: Piece) => Face['use']): Face[] {
  return pieces.flatMap((each, piece) => {
    const [use, isTwoSided] = [useOf(each), everyNode(each.node).some((node) => node.isTwoSided)];
    return isPresent(each)
      ? each.triangles.map((corners) => ({ corners, piece, upwardness: upwardness(corners), isTwoSided, use }))
      : [];
  });
}

interface Found {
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

function leftOutOf({ leftOut, links }: Ground, storeys: Level[], brief: Brief): Drawing['leftOut'] {
  const parts = leftOut.map(({ spots, area }) => {
    const elevation = Math.round(1000 * links.spots.z[spots[spots.length >> 1]]) / 1000;
    return { area, elevation, floor: storeyAt(storeys, elevation).name, region: regionOf(spots, links) };
  });
  const largest = best(parts, ({ area }) => area);
  if (largest) {
    const area = rounded(parts.reduce((total, part) => total + part.area, 0));
    const where = `${parts.length > 1 ? 'the largest ' : ''}at ${brief.placeOf(middleOf(largest.region))}`;
    brief.note(
      'ignored',
      `${area} m² on ${counted(parts.length, 'roof or other surface', 'roofs and other surfaces')} that no step or slope leads to, ${where} and a height of ${inMetres(largest.elevation)}`,
    );
  }
  return parts;
}

export function drawingOf(scene: SceneNode[], file: PlanFile, brief: Brief): Drawing {
  const pieces = piecesOf(scene, file, brief);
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
  const { ground, isWalkedOn } = (isBaked ? bakedGround : groundAmong)(pieces, gait, hints, brief);
  if (ground.kept.length === 0)
    file.refuse(
      `the scene has nothing to stand on that slopes by ${slope}° or less: is its y axis up, and its scale right?`,
    );

  const { spots, links } = ground;
  const [{ area }, { x, y }] = [ground.kept[0], spots.grid.ticks];
  if (area < Math.min(CRAMPED, 0.1 * (x.at(-1)! - x[0]) * (y.at(-1)! - y[0])))
    brief.note(
      'warning',
      `its largest place to walk is only ${rounded(area)} m²: does the level hold its own ground, and is that the scale?`,
    );
  const all = ground.kept.flatMap((island) => island.spots);
  const storeys = storeysOf(all, spots);
  const chosen = chosenLevels(storeys, file, brief);
  if (chosen.length < storeys.length)
    for (const spot of all) ground.isKept[spot] = Number(chosen.includes(storeyAt(storeys, spots.z[spot])));
  const { levels, levelOf, navmesh } = surfaceOf(
    all.filter((spot) => ground.isKept[spot]),
    chosen,
    links,
  );
  const heights = chosen.toSorted((a, b) => a.elevation - b.elevation).map(({ elevation }) => inMetres(elevation));
  const joined = navmesh ? ', and wherever steps and slopes lead from there' : '';
  brief.note('assumed', `there is floor at a height of ${listed(heights)}${joined}`);

  const things = named.flatMap((piece): Thing[] => {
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
  });

  // The sheet that holds most of the likeliest island comes first.
  const shares = new Map<Level, number>();
  for (const spot of ground.kept[0].spots)
    if (ground.isKept[spot]) shares.set(levelOf(spot), (shares.get(levelOf(spot)) ?? 0) + 1);
  const main = best(levels, (level) => shares.get(level) ?? 0)!;
  const isOnGroundFloor = (door: Piece): boolean => {
    const spot = door.role === 'door' ? ground.under(stanceOf(door)) : NONE;
    return spot !== NONE && levelOf(spot) === main && storeyAt(chosen, spots.z[spot]) === chosen[0];
  };
  if (!pieces.some(({ role }) => role === 'entrance')) things.push(...outerDoors(pieces.filter(isOnGroundFloor), main));
  return {
    levels: [main, ...levels.filter((level) => level !== main)],
    things,
    navmesh,
    leftOut: leftOutOf(ground, chosen, brief),
  };
}
