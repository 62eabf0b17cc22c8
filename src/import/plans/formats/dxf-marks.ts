// What a DXF file shows in model space, with its blocks written out.
import { applyToPoint, compose, identity, rotateDEG, scale, translate, type Matrix } from 'transformation-matrix';
import {
  along,
  boundsOf,
  contains,
  directionTo,
  distance,
  leftOf,
  type Point,
  type Ring,
} from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { cos, sin } from '../../../engine/core/numeric/portable-math.ts';
import type { Brief } from '../brief.ts';
import type { Label } from '../drawing.ts';
import { MOST_POINTS, type PlanFile } from '../plan-file.ts';
import { cornersIn, rectangle, type Line } from '../shapes.ts';
import { croppedFill, croppedLine } from './cropping.ts';
import type { Dxf, DxfRecord } from './dxf-records.ts';
import { linesOfText, withLetters } from './dxf-text.ts';
import { bandsOf } from './dxf-widths.ts';

/** One placing of a block. */
export interface Insert {
  name: string;
  layer: string;
}

export interface Mark {
  type: string;
  layer: string;
  lines: Line[];
  /** Of a wide polyline or a multiline. */
  width: number;
  /** The blocks that it lies in, outermost first. */
  inserts: Insert[];
}

/** Those whose points are the world's own, whichever way their plane faces. */
const IN_WORLD = new Set(['LINE', 'ELLIPSE', 'SPLINE', 'MLINE', 'MTEXT']);

/** Without the name of the drawing that it was brought in from. */
const ownName = (name: string): string => withLetters(name.replace(/^.*(\$\d+\$|\|)/, ''));

/** From an entity's own plane to the ground, by the DXF Reference's arbitrary axis algorithm. */
function planeOf(record: DxfRecord): Matrix {
  const is3d = record.type === 'POLYLINE' && record.number(70) & 8;
  const [{ x, y }, z] = [record.point(210), record.number(230, 1)];
  if (IN_WORLD.has(record.type) || is3d || (x === 0 && y === 0 && z >= 0)) return identity();
  const unit = (...vector: number[]): number[] => {
    const length = Math.sqrt(vector.reduce((total, part) => total + part * part, 0));
    return vector.map((part) => part / length);
  };
  const [nx, ny, nz] = unit(x, y, z);
  const [a, b, rise] = Math.abs(nx) < 1 / 64 && Math.abs(ny) < 1 / 64 ? unit(nz, 0, -nx) : unit(-ny, nx, 0);
  const elevation = record.number(record.type === 'LWPOLYLINE' ? 38 : 30);
  return { a, b, c: ny * rise - nz * b, d: nz * a - nx * rise, e: nx * elevation, f: ny * elevation };
}

/** The outline of an XCLIP, in its block's coordinates. Two points are the corners of a rectangle. */
function outlineOf(filter: DxfRecord): Ring {
  const [a = 1, c = 0, , e = 0, b = 0, d = 1, , f = 0] = filter.numbers(40).slice(-24);
  const points = filter.points(10);
  const ring = points.length === 2 ? rectangle(boundsOf([points])) : points;
  return ring.map((point) => applyToPoint({ a, b, c, d, e, f }, point));
}

function labelOf(entity: DxfRecord, matrix: Matrix): Label {
  // An attribute of several lines holds an MTEXT, after code 101.
  const embedded = entity.type === 'MTEXT' ? undefined : entity.split(101)[0];
  const [record, isText] = [embedded ?? entity, !embedded && entity.type !== 'MTEXT'];
  const written = record.pairs.flatMap(([code, value]) => (code === 1 || (code === 3 && !isText) ? value : []));
  const lines = linesOfText(written.join(''), !isText);
  // A room's size or number is often written under its name.
  const text = lines.filter((line, i) => i === 0 || !/\d/.test(line)).join(' ');
  const [height, angle] = [record.number(40, 1), (record.number(50) * Math.PI) / 180];
  const isAimed = !isText && record.text(11) !== '';
  const ahead = isAimed ? directionTo({ x: 0, y: 0 }, record.point(11)) : { x: cos(angle), y: sin(angle) };
  const across = isText ? [0, 0.5, 1, 1, 0.5, 1][record.number(72)] : ((record.number(71, 1) - 1) % 3) / 2;
  const anchor = record.point(isText && record.number(72) > 0 && record.text(11) ? 11 : 10);
  const middle = along(anchor, ahead, (0.5 - (across ?? 0)) * 0.75 * height * lines[0].length);
  const [at, above] = [0, height].map((up) => applyToPoint(matrix, along(middle, leftOf(ahead), up)));
  return { text, at, height: distance(at, above), remark: lines.slice(1).join(' ') };
}

function* placingsOf(insert: DxfRecord, base: Point): Generator<Matrix> {
  const { x, y } = insert.point();
  for (let row = 0; row < Math.max(insert.number(71), 1); row++) {
    for (let column = 0; column < Math.max(insert.number(70), 1); column++) {
      yield compose(
        translate(x, y),
        rotateDEG(insert.number(50)),
        translate(column * insert.number(44), row * insert.number(45)),
        scale(insert.number(41, 1), insert.number(42, 1)),
        translate(-base.x, -base.y),
      );
    }
  }
}

export function marksOf(
  dxf: Dxf,
  file: PlanFile,
  brief: Brief,
): { marks: Mark[]; labels: (Label & { layer: string })[] } {
  const found: ReturnType<typeof marksOf> = { marks: [], labels: [] };
  const [hidden, unread, missing] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let points = 0;
  const spend = (count: number, { line }: DxfRecord): void => {
    if ((points += count) > MOST_POINTS)
      file.refuse(`the drawing has over ${MOST_POINTS} points once its blocks are written out`, line);
  };

  function draw(record: DxfRecord, outer: Matrix, inserts: Insert[]): void {
    const { type } = record;
    // Reading a record goes through all its values, whether or not it draws anything.
    spend(1 + record.pairs.length / 100, record);
    if (record.number(67) === 1 || record.number(60) === 1) return;
    // An attribute may be invisible, and its definition shows only if its value is constant.
    if (type.startsWith('ATT') && (record.number(70) & 1 || (type === 'ATTDEF' && !(record.number(70) & 2)))) return;
    const written = record.text(8) || '0';
    const layer = written === '0' && inserts.length > 0 ? inserts.at(-1)!.layer : ownName(written);
    if (dxf.hidden.has(written.toUpperCase()) && !brief.roleOf(layer)) return void hidden.add(layer);
    const matrix = compose(outer, planeOf(record));
    if (/^(M?TEXT|ATTRIB|ATTDEF)$/.test(type)) return void found.labels.push({ ...labelOf(record, matrix), layer });
    if (type === 'INSERT') {
      place(record, matrix, layer, inserts);
      for (const attribute of record.parts) draw(attribute, outer, [...inserts, { name: '', layer }]);
      return;
    }
    const bands = bandsOf(record);
    if (!bands) return void unread.add(type);
    const size = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    for (const band of bands) {
      spend(cornersIn(band.lines), record);
      const lines = band.lines
        .filter((line) => line.length > 1)
        .map((line) => line.map((point) => applyToPoint(matrix, point)));
      if (lines.length > 0) found.marks.push({ type: band.type, layer, inserts, lines, width: band.width * size });
    }
  }

  /** Cuts what has been found since those counts down to an outline. */
  function crop(outline: Ring, marked: number, labelled: number, insert: DxfRecord): void {
    for (const mark of found.marks.splice(marked)) {
      spend((cornersIn(mark.lines) * outline.length) / 20, insert);
      const lines = ['HATCH', 'SOLID', 'TRACE'].includes(mark.type)
        ? croppedFill(mark.lines, [outline], true)
        : mark.lines.flatMap((line) => croppedLine(line, [outline]));
      // What is left of a polyline no longer stands for an outline.
      const isCut = mark.type.endsWith('POLYLINE') && lines[0] !== mark.lines[0];
      if (lines.length > 0) found.marks.push({ ...mark, lines, type: isCut ? 'LINE' : mark.type });
    }
    for (const label of found.labels.splice(labelled))
      if (contains([outline], label.at.x, label.at.y)) found.labels.push(label);
  }

  function place(insert: DxfRecord, matrix: Matrix, layer: string, inserts: Insert[]): void {
    const name = ownName(insert.text(2));
    const [block, ...entities] = dxf.blocks.get(insert.text(2).toUpperCase()) ?? [];
    if (!block || block.number(70) & 4) missing.add(name);
    if (!block) return;
    if (inserts.length > LIMITS.nesting)
      file.refuse(`the block "${name}" holds itself, or nests too deeply`, insert.line);
    for (const placing of placingsOf(insert, block.point())) {
      const [whole, within] = [compose(matrix, placing), [...inserts, { name, layer }]];
      spend(1, insert);
      const [marked, labelled, filter] = [found.marks.length, found.labels.length, dxf.clips.get(insert.text(5))];
      for (const entity of entities) draw(entity, whole, within);
      const outline = filter && outlineOf(filter).map((point) => applyToPoint(whole, point));
      if (outline && outline.length > 2) crop(outline, marked, labelled, insert);
    }
  }

  for (const entity of dxf.entities) draw(entity, identity(), []);
  brief.list('ignored', 'layers that are frozen or off', hidden);
  brief.list('ignored', 'entities of these types', unread);
  brief.list('warning', 'these blocks are not in the file, so bind its external references', missing);
  return found;
}
