// The lines that a DXF entity draws, in its own coordinates.
import { along, directionTo, distance, leftOf, type Point } from '../../../engine/core/geometry/region.ts';
import { atan2, cos, sin } from '../../../engine/core/numeric/portable-math.ts';
import { arc, closed, midpoint, type Line } from '../shapes.ts';
import type { DxfRecord } from './dxf-records.ts';

const [TURN, RADIANS] = [2 * Math.PI, Math.PI / 180];

/** The angle from one direction anticlockwise to another; a whole turn if they are the same. */
const sweep = (from: number, to: number): number => (((to - from) % TURN) + TURN) % TURN || TURN;

function circular(record: DxfRecord, from: number, through: number): Line {
  const radius = record.number(40);
  return arc(record.point(), { x: radius, y: 0 }, { x: 0, y: radius }, from, through);
}

/** A bulge is the tangent of a quarter of the angle through which the side curves. */
export function bulged(a: Point, b: Point, bulge: number): Line {
  if (Math.abs(bulge) < 1e-4) return [a, b];
  const centre = along(midpoint(a, b), leftOf(directionTo(a, b)), (distance(a, b) * (1 - bulge * bulge)) / (4 * bulge));
  const spoke = { x: a.x - centre.x, y: a.y - centre.y };
  return arc(centre, spoke, leftOf(spoke), 0, 4 * atan2(bulge, 1));
}

function polyline(vertices: DxfRecord[], isClosed: boolean): Line {
  const path = isClosed ? [...vertices, ...vertices.slice(0, 1)] : vertices;
  return path.flatMap((vertex, i) =>
    i === 0 ? vertex.point() : bulged(path[i - 1].point(), vertex.point(), path[i - 1].number(42)).slice(1),
  );
}

/** By de Boor's algorithm. One that has only points to fit is drawn through them. */
function spline(record: DxfRecord, degree: number, weights: number[]): Line {
  const [controls, knots] = [record.points(10), record.numbers(40)];
  if (degree < 1 || degree > 25 || knots.length !== controls.length + degree + 1) return record.points(11);
  const pointAt = (span: number, t: number): Point => {
    const near = controls.slice(span - degree, span + 1).map(({ x, y }, i) => {
      const weight = weights[span - degree + i] ?? 1;
      return [x * weight, y * weight, weight];
    });
    for (let round = 1; round <= degree; round++) {
      for (let i = degree; i >= round; i--) {
        const [low, high] = [knots[span - degree + i], knots[span + 1 + i - round]];
        near[i] = near[i].map((value, k) => near[i - 1][k] + ((value - near[i - 1][k]) * (t - low)) / (high - low));
      }
    }
    const [x, y, weight] = near[degree];
    return { x: x / weight, y: y / weight };
  };
  return controls.flatMap((_, span) =>
    span < degree || knots[span + 1] <= knots[span]
      ? []
      : Array.from({ length: 9 }, (__, i) => pointAt(span, knots[span] + ((knots[span + 1] - knots[span]) * i) / 8)),
  );
}

function hatchEdge(edge: DxfRecord): Line {
  if (edge.number(72) === 1) return [edge.point(), edge.point(11)];
  if (edge.number(72) === 4) return spline(edge, edge.number(94), edge.numbers(42));
  // The angles of a clockwise edge are measured clockwise.
  const [from, to, sign] = [edge.number(50) * RADIANS, edge.number(51) * RADIANS, edge.number(73) ? 1 : -1];
  if (edge.number(72) === 2) return circular(edge, sign * from, sign * sweep(from, to));
  const [major, ratio] = [edge.point(11), edge.number(40)];
  const [start, end] = [from, to].map((angle) => atan2(sin(angle), ratio * cos(angle)));
  const through = sweep(start, end) < 1e-6 ? TURN : sweep(start, end);
  return arc(edge.point(), major, along({ x: 0, y: 0 }, leftOf(major), ratio), sign * start, sign * through);
}

function hatchLoops(hatch: DxfRecord): Line[] {
  return hatch.split(92).map((loop) => {
    // The pattern and its seed points follow the last loop.
    const end = loop.pairs.findIndex(([code]) => code === 75);
    if (end >= 0) loop.pairs.length = end;
    return loop.number(92) & 2 ? polyline(loop.split(10), true) : closed(loop.split(72).flatMap(hatchEdge));
  });
}

/** The frame that guides a spline is not drawn. */
export const verticesOf = (record: DxfRecord): DxfRecord[] =>
  record.type === 'POLYLINE' ? record.parts.filter((vertex) => !(vertex.number(70) & 16)) : record.split(10);

/** Undefined for an entity that draws no lines, or is not read. */
export function linesOf(record: DxfRecord): Line[] | undefined {
  const isClosed = (record.number(70) & 1) === 1;
  switch (record.type) {
    case 'LINE':
      return [[record.point(), record.point(11)]];
    case 'LWPOLYLINE':
      return [polyline(verticesOf(record), isClosed)];
    case 'POLYLINE':
      // Meshes are not read.
      return record.number(70) & 80 ? undefined : [polyline(verticesOf(record), isClosed)];
    case 'CIRCLE':
      return [circular(record, 0, TURN)];
    case 'ARC':
      return [
        circular(record, record.number(50) * RADIANS, sweep(record.number(50) * RADIANS, record.number(51) * RADIANS)),
      ];
    case 'ELLIPSE': {
      const [major, from] = [record.point(11), record.number(41)];
      const [{ x, y }, z, rise] = [record.point(210), record.number(230, 1), record.number(31)];
      const across = { x: y * rise - z * major.y, y: z * major.x - x * rise };
      const minor = along({ x: 0, y: 0 }, across, record.number(40));
      const through = sweep(from, record.number(42, TURN));
      return [arc(record.point(), major, minor, from, through < 1e-6 ? TURN : through)];
    }
    case 'SPLINE':
      return [spline(record, record.number(71), record.numbers(41))];
    case 'SOLID':
    case 'TRACE':
      return [closed([10, 11, 13, 12].filter((code) => record.text(code)).map((code) => record.point(code)))];
    case 'HATCH':
      return hatchLoops(record);
    default:
      return undefined;
  }
}
