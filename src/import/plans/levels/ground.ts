// The walkable ground among a level's faces, by slope, step height and headroom.
// The level is cut by vertical planes along a grid. Each crossing has a spot on every gentle face with headroom, and
// neighbouring spots are linked if nothing is in the way. Where they are not, the cut gives the exact place of the wall.
// A voxeliser would round each wall to a cell, which narrows a door by up to two cells and so slows an evacuation.
import { distance, type Point } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { islandsOf, SMALLEST_PLACE, SMALLEST_TOLD_OF, sortOut, type Island } from './islands.ts';
import { Links } from './links.ts';
import { NONE, Spots } from './spots.ts';
import { linkTallSteps } from './tall-steps.ts';
import type { Face, Gait } from './triangles.ts';

/** Something that is to be put on the ground: its middle, its heights, and half of its width. */
export interface Stance {
  at: Point;
  low: number;
  high: number;
  radius: number;
}

/** What a level's author has said or shown of where people are meant to be. */
export interface Hints {
  /** Whether a piece is said to be floor. */
  isFloor(piece: number): boolean;
  /** The ways in and out. */
  ways: Stance[];
  things: Stance[];
}

/** Metres that a thing may lie beside the ground, and over it. */
const [BESIDE, ABOVE] = [1.5, 3];
/** So many things show that the ground under them is meant for people. */
const FURNISHED = 3;

export class Ground {
  readonly spots: Spots;
  readonly links: Links;
  /** The likeliest comes first. */
  readonly kept: Island[];
  readonly leftOut: Island[];
  readonly isKept: Uint8Array;

  constructor(faces: readonly Face[], gait: Gait, hints: Hints) {
    const spots = (this.spots = new Spots(faces, gait));
    this.links = new Links(spots);
    if (gait.isBold) linkTallSteps(this.links);
    const islands = islandsOf(this.links).filter(({ area }) => area >= 1);
    const islandOf = new Int32Array(spots.count).fill(NONE);
    islands.forEach((island, i) => island.spots.forEach((spot) => (islandOf[spot] = i)));
    const standsOn = (stance: Stance, within: number): Island | undefined => {
      const spot = this.under(stance, (each) => islandOf[each] !== NONE);
      return spot !== NONE && Math.abs(stance.low - spots.z[spot]) < within ? islands[islandOf[spot]] : undefined;
    };
    const [withWays, things] = [
      new Set(hints.ways.map((way) => standsOn(way, Infinity))),
      new Map<Island | undefined, Stance[]>(),
    ];
    for (const thing of hints.things) addTo(things, standsOn(thing, 0.15), thing);
    const isFurnished = (island: Island): boolean =>
      island.area >= SMALLEST_PLACE && (things.get(island)?.length ?? 0) >= FURNISHED;
    // The tops of walls may be in one mesh with the floor.
    const isCalledFloor = ({ area, width, raised, spots: own }: Island): boolean =>
      area >= SMALLEST_TOLD_OF &&
      (width > 1.2 || raised < 0.5) &&
      own.filter((spot) => hints.isFloor(spots.face[spot].piece)).length > own.length / 2;
    const isMeant = (island: Island): boolean => withWays.has(island) || isFurnished(island) || isCalledFloor(island);
    ({ kept: this.kept, leftOut: this.leftOut } = sortOut(islands, isMeant));
    this.isKept = new Uint8Array(spots.count);
    for (const island of this.kept) for (const spot of island.spots) this.isKept[spot] = 1;
  }

  /** The spot that something stands on, hangs over or is used from. */
  under({ at, low, high, radius }: Stance, counts = (spot: number): boolean => this.isKept[spot] > 0): number {
    const { grid, z, first, next } = this.spots;
    let [found, least] = [NONE, Infinity];
    for (const reach of [0, Math.min(radius, 10) + BESIDE]) {
      for (const column of least < 0.3 ? [] : grid.around(at, reach)) {
        for (let spot = first[column]; spot !== NONE; spot = next[spot]) {
          // A thing may be sunk into the ground, as a tree is.
          if (z[spot] > Math.max(low + 0.3, (low + high) / 2) || z[spot] < low - ABOVE || !counts(spot)) continue;
          const cost = 0.5 * distance(at, grid.pointOf(column)) + Math.abs(low - z[spot]);
          if (cost < least) [found, least] = [spot, cost];
        }
      }
    }
    return found;
  }

  /** The heights of the ground at a point. */
  heightsAt(at: Point): number[] {
    const { spots } = this;
    return spots.in(spots.grid.around(at, 0)[0]).flatMap((spot) => (this.isKept[spot] ? spots.z[spot] : []));
  }

  /** The pieces that carry a place of some size, even if nobody can get there. */
  piecesUnderPlaces(): Set<number> {
    const places = this.leftOut.filter(({ area }) => area >= SMALLEST_PLACE);
    return new Set(places.flatMap(({ spots }) => spots.map((spot) => this.spots.face[spot].piece)));
  }

  /** The pieces that people walk on. The seat of a sofa does not count, since it is small and one has to step well up to it. */
  piecesWalkedOn(): Set<number> {
    const { spots, links } = this;
    const [walked, areas] = [new Set<number>(), new Map<number, number>()];
    for (let spot = 0; spot < spots.count; spot++) {
      const { piece } = spots.face[spot];
      if (!this.isKept[spot] || walked.has(piece) || spots.fillers.has(spot)) continue;
      const area = (areas.get(piece) ?? 0) + spots.grid.areaOf(spots.column[spot]);
      areas.set(piece, area);
      const leadsOn = (other: number): boolean =>
        other !== NONE && spots.face[other].piece !== piece && spots.z[other] > spots.z[spot] - 0.3;
      if (area > 6 || links.to.subarray(4 * spot, 4 * spot + 4).some(leadsOn)) walked.add(piece);
    }
    return walked;
  }
}
