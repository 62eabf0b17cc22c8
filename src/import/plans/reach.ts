// Where one can walk to from where, over all the floors.
import { inflate, subtract } from '../../engine/core/geometry/clipping.ts';
import { along, type Region } from '../../engine/core/geometry/region.ts';
import { Atlas } from './atlas.ts';
import type { Landing, Level, Lift, Stairs, Thing } from './drawing.ts';
import { endsOf, openFloors } from './flights.ts';
import { CLEARANCE, Groups, Parts, type Part } from './parts.ts';
import { best, middleOf } from './shapes.ts';

/** Where one stands before stepping onto a flight at each of its ends. */
const approachesOf = (stairs: Stairs): Landing[] =>
  endsOf(stairs).map(({ level, at, outwards }) => ({ level, at: along(at, outwards, 0.4) }));

export interface CutOff {
  level: Level;
  /** The name of its storey. */
  floor: string;
  region: Region;
}

interface Floor {
  walkable: Atlas;
  parts: Parts;
}

export class Reach {
  readonly levels: Level[];
  private readonly floors = new Map<Level, Floor>();
  private readonly groups = new Groups<Part>();
  private readonly areas = new Map<Part, number>();

  constructor(
    floors: Map<Level, Region>,
    things: readonly Thing[],
    stairs: readonly Stairs[],
    lifts: readonly Lift[],
    seams: readonly Landing[][] = [],
  ) {
    this.levels = [...floors.keys()];
    for (const [level, floor] of openFloors(floors, stairs)) {
      const solids = things.flatMap((thing) => (thing.level === level && thing.solid ? [thing.region!] : []));
      const walkable = subtract(floor, solids);
      this.floors.set(level, { walkable: new Atlas(walkable), parts: new Parts(walkable) });
    }
    const stops = [
      ...stairs.map(approachesOf),
      ...lifts.map(({ at, levels }) => levels.map((level) => ({ at, level }))),
    ];
    for (const landings of stops) this.join(landings, 0.5);
    for (const landings of seams) this.join(landings, 0.05);
    for (const { part } of this.allParts()) this.areas.set(this.groups.of(part), this.areaAround(part) + part.area);
  }

  private join(landings: readonly Landing[], within: number): void {
    const parts = landings.flatMap(({ level, at }) => this.floors.get(level)?.parts.nearest(at, within)?.part ?? []);
    for (const part of parts) this.groups.join(parts[0], part);
  }

  of(level: Level): Floor {
    return this.floors.get(level)!;
  }

  allParts(): { level: Level; part: Part }[] {
    return this.levels.flatMap((level) => this.of(level).parts.all.map((part) => ({ level, part })));
  }

  /** One part that stands for all that can be reached from this one. */
  groupOf(part: Part): Part {
    return this.groups.of(part);
  }

  joins(a: Part, b: Part): boolean {
    return this.groups.of(a) === this.groups.of(b);
  }

  /** The square metres that can be reached from a part. */
  areaAround(part: Part): number {
    return this.areas.get(this.groups.of(part)) ?? 0;
  }

  /** The part of the ground floor from which most can be reached. */
  mainPart(): { level: Level; part: Part } {
    const all = this.allParts();
    return best(
      all.filter(({ level }) => level === all[0].level),
      ({ part }) => this.areaAround(part) + part.area / 1000,
    )!;
  }

  /** The floor of each part, of over a square metre, that cannot be reached from any of those given. */
  cutOffFrom(starts: readonly Part[]): CutOff[] {
    const reached = new Set(starts.map((part) => this.groups.of(part)));
    return this.levels.flatMap((level) => {
      const { walkable, parts } = this.of(level);
      const cores = parts.all.filter((part) => part.area > 0.5 && !reached.has(this.groups.of(part)));
      const region = walkable.sharedWith(
        inflate(
          cores.flatMap(({ core }) => core),
          CLEARANCE,
        ),
      );
      if (region.length === 0) return [];
      return { level, region, floor: level.sheet?.floorAt(middleOf(region)) ?? level.name };
    });
  }
}
