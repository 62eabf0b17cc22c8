// The DXF entities that have a width: wide polylines, and the multilines that walls are drawn with.
import { along, directionTo, distance, leftOf, type Point } from '../../../engine/core/geometry/region.ts';
import { closed, dot, midpoint, type Line } from '../shapes.ts';
import { bulged, linesOf, verticesOf } from './dxf-curves.ts';
import type { DxfRecord } from './dxf-records.ts';

/** Lines of one width. A `SOLID` is an outline that is filled. */
export interface Band {
  type: string;
  lines: Line[];
  width: number;
}

/** The outline of a line that widens evenly. */
function tapered(line: Line, start: number, end: number): Line {
  const [left, right] = [0.5, -0.5].map((share) =>
    line.map((point, i) => {
      const ahead = directionTo(line[i - 1] ?? point, line[i + 1] ?? point);
      return along(point, leftOf(ahead), share * (start + ((end - start) * i) / (line.length - 1)));
    }),
  );
  return closed([...left, ...right.reverse()]);
}

function polylineBands(record: DxfRecord, lines: Line[]): Band[] {
  const [{ type }, vertices] = [record, verticesOf(record)];
  const sides = vertices.slice(0, record.number(70) & 1 ? undefined : -1);
  const usual = [40, 41].map((code) => record.number(type === 'POLYLINE' ? code : 43));
  const widths = sides.map((vertex) => [vertex.number(40, usual[0]), vertex.number(41, usual[1])]);
  if (new Set(widths.flat()).size <= 1) return [{ type, lines, width: widths[0]?.[0] ?? 0 }];
  const outlines = sides.flatMap((vertex, i) => {
    const [start, end] = widths[i];
    const line = bulged(vertex.point(), vertices[(i + 1) % vertices.length].point(), vertex.number(42));
    return start + end > 0 ? { type: 'SOLID', lines: [tapered(line, start, end)], width: 0 } : [];
  });
  return [{ type, lines, width: 0 }, ...outlines];
}

/** Each of its lines lies along a vertex's mitre by its first figure. The further ones start and stop it in turn. */
function multilineBand(record: DxfRecord): Band {
  const vertices = record.split(11).map((vertex) => {
    const [mitre, elements] = [vertex.point(13), vertex.split(74).map((element) => element.numbers(41))];
    const offsets = elements.map(([offset = 0]) => offset).sort((a, b) => a - b);
    const [least = 0, most = 0] = [offsets[0], offsets.at(-1)];
    return {
      at: midpoint(along(vertex.point(11), mitre, least), along(vertex.point(11), mitre, most)),
      width: (most - least) * Math.abs(dot(mitre, leftOf(vertex.point(12)))),
      cuts: elements.every(({ length }) => length > 2) ? (elements[0]?.slice(2) ?? []) : [],
    };
  });
  const path = record.number(71) & 2 ? [...vertices, ...vertices.slice(0, 1)] : vertices;
  const lines: Point[][] = [path.slice(0, 1).map(({ at }) => at)];
  path.slice(1).forEach(({ at: to }, i) => {
    const { at: from, cuts } = path[i];
    cuts.forEach((cut, k) => {
      const point = along(from, directionTo(from, to), Math.min(cut, distance(from, to)));
      if (k % 2) lines.push([point]);
      else lines.at(-1)!.push(point);
    });
    if (cuts.length % 2) lines.push([to]);
    else lines.at(-1)!.push(to);
  });
  return { type: record.type, lines, width: vertices[0]?.width ?? 0 };
}

/** What an entity draws, in its own coordinates. Undefined for one that draws no lines, or is not read. */
export function bandsOf(record: DxfRecord): Band[] | undefined {
  if (record.type === 'MLINE') return [multilineBand(record)];
  const lines = linesOf(record);
  if (!lines) return undefined;
  return record.type.endsWith('POLYLINE') ? polylineBands(record, lines) : [{ type: record.type, lines, width: 0 }];
}
