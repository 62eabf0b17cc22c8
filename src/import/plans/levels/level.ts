// A game level, from its tree of named triangles to a drawing. It knows of no file format.
import { counted, listed, rounded, type Brief } from '../brief.ts';
import { chosenLevels, type Drawing, type Level } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { best, middleOf } from '../shapes.ts';
import { findGround } from './finding.ts';
import type { Ground } from './ground.ts';
import { stanceOf, type Piece, type SceneNode } from './pieces.ts';
import { piecesOf } from './scene.ts';
import { NONE } from './spots.ts';
import { storeyAt, storeysOf } from './storeys.ts';
import { regionOf, surfaceOf } from './surface.ts';
import { outerDoors, placed } from './things.ts';

/** Square metres. */
const CRAMPED = 30;

const inMetres = (height: number): string => `${rounded(Math.round(height * 100) / 100 + 0)} m`;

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
  const found = findGround(pieces, file, brief);
  const { ground } = found;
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

  const things = pieces.flatMap((piece) => (piece.name === undefined ? [] : placed(piece, found, levelOf)));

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
