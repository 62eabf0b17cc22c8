// Questions about one corner of a large region, at a cost that does not grow with the rest of it.
import { intersect } from '../../engine/core/geometry/clipping.ts';
import { boundsOf, boxAround, contains, type Box, type Point, type Region } from '../../engine/core/geometry/region.ts';
import { cornersIn, extentOf } from './shapes.ts';

/** A page with no more corners, or no more metres across, is not divided. */
const [FEW_CORNERS, SMALLEST_PAGE] = [100, 4];
/** Each half of a page takes this share of it, so that what lies on the middle fits into one. */
const HALF = 0.6;

export class Atlas {
  private readonly halves: Atlas[] = [];
  private readonly isSmall: boolean;

  constructor(
    private readonly region: Region,
    private readonly page = boundsOf(region),
  ) {
    this.isSmall = cornersIn(region) <= FEW_CORNERS || !(extentOf(page) > SMALLEST_PAGE && extentOf(page) < Infinity);
  }

  /** Rings that enclose what the region does within the box, and anything at all outside it. */
  near(box: Box): Region {
    if (this.isSmall) return this.region;
    const { page } = this;
    const [axis, min, max] =
      page.maxX - page.minX > page.maxY - page.minY
        ? (['x', 'minX', 'maxX'] as const)
        : (['y', 'minY', 'maxY'] as const);
    const reach = HALF * (page[max] - page[min]);
    const [end, start] = [page[min] + reach, page[max] - reach];
    if (box[max] < end) return this.half(0, { ...page, [max]: end }, (point) => point[axis] <= end).near(box);
    if (box[min] > start) return this.half(1, { ...page, [min]: start }, (point) => point[axis] >= start).near(box);
    return this.region;
  }

  /** Of each run of corners beyond the half, only the first and the last bear on it. */
  private half(which: number, page: Box, isWithin: (point: Point) => boolean): Atlas {
    const thinned = (ring: Region[number]): Point[] =>
      ring.filter((point, i) => isWithin(point) || isWithin(ring.at(i - 1)!) || isWithin(ring[i + 1] ?? ring[0]));
    return (this.halves[which] ??= new Atlas(
      this.region.map(thinned).filter((ring) => ring.length > 0),
      page,
    ));
  }

  contains(point: Point): boolean {
    return contains(this.near(boxAround(point, 0)), point.x, point.y);
  }

  /** What it shares with a smaller region. */
  sharedWith(other: Region): Region {
    return other.length > 0 ? intersect(other, this.near(boundsOf(other))) : [];
  }
}
