// Regions that are no things: outlines, and the bands and blots that blur and compression leave along an edge.
import { difference, mix, shareIn, type Regions } from './pixels.ts';

interface Extent {
  pixels: number;
  /** Sides of pixels, in all and by the region beyond them. */
  rim: number;
  contacts: Map<number, number>;
}

/** Pixels: the mean widths below which anything is a stroke, a long thing is, and a blend is a soft edge. */
const WIDTHS = { stroke: 1.5, longStroke: 3, blend: 7 };
/** So many times its width. */
const LONG = 18;

function extentsOf({ width, labels, means }: Regions): Extent[] {
  const extents = means.map((): Extent => ({ pixels: 0, rim: 0, contacts: new Map() }));
  const count = (extent: Extent, other: number): void => {
    extent.rim++;
    extent.contacts.set(other, (extent.contacts.get(other) ?? 0) + 1);
  };
  const meet = (a: number, b: number): void => {
    count(extents[a], b);
    count(extents[b], a);
  };
  const pixels = new Int32Array(means.length);
  for (let row = 0; row < labels.length; row += width) {
    for (let i = row; i < row + width; i++) {
      const label = labels[i];
      const left = i > row ? labels[i - 1] : label;
      const above = row > 0 ? labels[i - width] : label;
      pixels[label]++;
      if (left !== label) meet(label, left);
      if (above !== label) meet(label, above);
    }
  }
  extents.forEach((extent, label) => (extent.pixels = pixels[label]));
  return extents;
}

/** For each label, what it is if its pixels belong with their neighbours. */
export function findFringes(regions: Regions): ('blend' | 'stroke' | undefined)[] {
  const { means, noise, alike } = regions;
  const extents = extentsOf(regions);
  const widthOf = ({ pixels, rim }: Extent): number => (2 * pixels) / rim;
  const tolerance = noise > 0 ? 2.5 * alike : alike;
  return extents.map((extent, label) => {
    const [width, color] = [widthOf(extent), means[label]];
    if (extent.pixels === 0 || width > WIDTHS.blend) return undefined;
    const wider = [...extent.contacts]
      .filter(([other, count]) => count > 0.1 * extent.rim && widthOf(extents[other]) > width)
      .map(([other]) => means[other]);
    if (wider.some((a) => wider.some((b) => difference(color, mix(a, b, shareIn(color, a, b))) < tolerance)))
      return 'blend';
    return width < WIDTHS.stroke || (width < WIDTHS.longStroke && extent.rim / 2 > LONG * width) ? 'stroke' : undefined;
  });
}
