// The parts of a floor within which a body can get about.
import { boxBetween, BoxIndex } from '../../engine/core/geometry/box-index.ts';
import { inflate } from '../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, boxAround, distance, edgesOf, nearestOnSegment } from '../../engine/core/geometry/region.ts';
import type { Point, Region, Segment } from '../../engine/core/geometry/region.ts';
import { HUMAN } from '../../engine/world/kinds.ts';
import { Atlas } from './atlas.ts';
import { best, piecesOf } from './shapes.ts';

export const CLEARANCE = HUMAN.radius + 0.01;

export interface Part {
  /** Where the middle of a body can be. */
  core: Region;
  atlas: Atlas;
  area: number;
}

export class Parts {
  readonly all: readonly Part[];
  readonly edges: BoxIndex<{ edge: Segment; part: Part }>;
  private readonly index: BoxIndex<Part>;

  constructor(floor: Region, clearance: number = CLEARANCE) {
    this.all = piecesOf(inflate(floor, -clearance)).map((core) => ({
      core,
      atlas: new Atlas(core),
      area: areaOf(core),
    }));
    this.index = new BoxIndex(this.all, ({ core }) => boundsOf(core));
    this.edges = new BoxIndex(
      this.all.flatMap((part) => edgesOf(part.core).map((edge) => ({ edge, part }))),
      ({ edge }) => boxBetween(...edge),
    );
  }

  /** The place nearest to a point where someone can stand, within so many metres. */
  nearest(to: Point, within = 0): { part: Part; at: Point } | undefined {
    const holder = this.index.touching(boxAround(to, 0)).find(({ atlas }) => atlas.contains(to));
    if (holder) return { part: holder, at: to };
    const near = this.edges
      .touching(boxAround(to, within))
      .map(({ edge, part }) => ({ part, at: nearestOnSegment(...edge, to) }))
      .filter(({ at }) => distance(at, to) <= within);
    return best(near, ({ at }) => -distance(at, to));
  }
}

/** Sets that grow by being joined. */
export class Groups<T> {
  private readonly above = new Map<T, T>();

  of(item: T): T {
    let top = item;
    while (this.above.has(top)) top = this.above.get(top)!;
    if (top !== item) this.above.set(item, top);
    return top;
  }

  /** False if they were in one group already. */
  join(a: T, b: T): boolean {
    const [first, second] = [this.of(a), this.of(b)];
    if (first !== second) this.above.set(second, first);
    return first !== second;
  }
}
