// The background is known by its colours, which fill much of the picture's frame. It may be a pattern.
import type { Boundary } from './boundaries.ts';
import { difference, type Regions } from './pixels.ts';
import { FRAME, PATTERN } from './regions.ts';

export interface Background {
  /** The regions in its colours. */
  labels: Set<number>;
  /** Those of them that may be shapes all the same, as white on a blue plate on a white page is. */
  doubtful: Set<number>;
}

/** The least share of the frame. */
const MUCH = 0.2;

export const isAlike = ({ alike }: Regions, a: Boundary, b: Boundary): boolean =>
  difference(a.color, b.color) <= 1.5 * alike;

export function findBackground(regions: Regions, boundaries: readonly Boundary[]): Background {
  const onFrame = ({ contacts }: Boundary): number => contacts.get(FRAME) ?? 0;
  const colors: { first: Boundary; length: number; count: number }[] = [];
  for (const boundary of boundaries.filter(onFrame).sort((a, b) => onFrame(b) - onFrame(a))) {
    let color = colors.find(({ first }) => isAlike(regions, first, boundary));
    if (!color) colors.push((color = { first: boundary, length: 0, count: 0 }));
    color.length += onFrame(boundary);
    color.count++;
  }
  const chief = colors.filter(({ length }, i) => i === 0 || length >= MUCH * 2 * (regions.width + regions.height));
  const background: Background = { labels: new Set(), doubtful: new Set() };
  for (const boundary of boundaries) {
    const color = chief.find(({ first }) => isAlike(regions, first, boundary));
    const isIsland = boundary.contacts.size === 1 && onFrame(boundary) === 0;
    if (!color || isIsland) continue;
    background.labels.add(boundary.label);
    if (color.count < PATTERN && onFrame(boundary) === 0) background.doubtful.add(boundary.label);
  }
  return background;
}
