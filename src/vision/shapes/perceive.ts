// The pipeline: pixels, regions, boundaries, shapes and their relations.
import { areaOf } from '../../engine/core/geometry/region.ts';
import { findBoundaries, type Boundary } from './boundaries.ts';
import { areaOfPose } from './figures.ts';
import { findShapes, type Finding } from './inference.ts';
import type { Pixels, Regions } from './pixels.ts';
import { findRegions } from './regions.ts';
import { relationsOf, type Relation } from './relations.ts';
import { shapeOf, type Shape } from './shape.ts';

export interface Percept {
  regions: Regions;
  /** Of the regions that belong to shapes, by label. */
  boundaries: Map<number, Boundary>;
  /** These three are in the same order. An extent is the side of a square of the shape's area. */
  shapes: Shape[];
  findings: Finding[];
  extents: number[];
  relations: Relation[];
}

const extentOf = ({ reading, rings }: Finding): number => Math.sqrt(reading ? areaOfPose(reading.pose) : areaOf(rings));

export function perceive(pixels: Pixels, isWall: (color: number) => boolean = () => false): Percept {
  const regions = findRegions(pixels);
  const all = findBoundaries(regions);
  const findings = findShapes(regions, all, isWall).sort((a, b) => extentOf(b) - extentOf(a));
  const shapes = findings.map((finding, i) => shapeOf(finding, i + 1, regions.means[finding.labels[0]]));
  const boundaries = new Map(
    findings.flatMap(({ labels }) => labels.map((label) => [label, all.get(label)!] as const)),
  );
  return {
    regions,
    boundaries,
    shapes,
    findings,
    extents: findings.map(extentOf),
    relations: relationsOf(findings, shapes),
  };
}
