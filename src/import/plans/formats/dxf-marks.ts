// What a DXF file shows in model space, with its blocks written out.
import { applyToPoint, compose, identity, rotateDEG, scale, translate, type Matrix } from 'transformation-matrix';
import { along, distance, leftOf, type Point } from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { cos, sin } from '../../../engine/core/numeric/portable-math.ts';
import type { Brief } from '../brief.ts';
import type { Label } from '../labels.ts';
import { MOST_POINTS, type PlanFile } from '../plan-file.ts';
import { cornersIn, type Line } from '../shapes.ts';
import { linesOf } from './dxf-curves.ts';
import type { Dxf, DxfRecord } from './dxf-records.ts';

/** One placing of a block. */
export interface Insert {
  name: string;
  layer: string;
}

export interface Mark {
  type: string;
  layer: string;
  lines: Line[];
  /** Of a wide polyline. */
  width: number;
  /** The blocks that it lies in, outermost first. */
  inserts: Insert[];
}

/** Those whose points are the world's own, whichever way their plane faces. */
const IN_WORLD = new Set(['LINE', 'ELLIPSE', 'SPLINE', 'MLINE', 'MTEXT']);

/** Without the name of the drawing that it was brought in from. */
const ownName = (name: string): string => withUnicode(name.replace(/^.*(\$\d+\$|\|)/, ''));

const withUnicode = (text: string): string =>
  text.replace(/\\U\+([\da-f]{4})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));

function labelOf(record: DxfRecord, matrix: Matrix): Label {
  const written = record.pairs.flatMap(([code, value]) =>
    code === 1 || (code === 3 && record.type === 'MTEXT') ? value : [],
  );
  const lines = withUnicode(written.join(''))
    .replace(/\\[ACcFfHhQTWpS][^;\\]*;|\\[LlOoKk]|%%[uok]|[{}]/gi, (code) => (/^\\P/.test(code) ? code : ''))
    .split(/\\P/);
  // A room's size or number is often written under its name.
  const text = lines.filter((line, i) => i === 0 || !/\d/.test(line)).join(' ');
  const [height, angle] = [record.number(40, 1), (record.number(50) * Math.PI) / 180];
  const ahead = { x: cos(angle), y: sin(angle) };
  const isText = record.type !== 'MTEXT';
  const across = isText ? [0, 0.5, 1, 1, 0.5, 1][record.number(72)] : ((record.number(71, 1) - 1) % 3) / 2;
  const anchor = record.point(isText && record.number(72) > 0 && record.text(11) ? 11 : 10);
  const middle = along(anchor, ahead, (0.5 - (across ?? 0)) * 0.75 * height * lines[0].length);
  const [at, above] = [0, height].map((up) => applyToPoint(matrix, along(middle, leftOf(ahead), up)));
  return { text, at, height: distance(at, above) };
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
    if (record.number(67) === 1 || record.number(60) === 1 || type === 'ATTDEF') return;
    const written = record.text(8) || '0';
    const layer = written === '0' && inserts.length > 0 ? inserts.at(-1)!.layer : ownName(written);
    if (dxf.hidden.has(written.toUpperCase()) && !brief.roleOf(layer)) return void hidden.add(layer);
    // Mirroring turns an entity's plane over.
    const matrix = record.number(230, 1) < 0 && !IN_WORLD.has(type) ? compose(outer, scale(-1, 1)) : outer;
    if (type === 'TEXT' || type === 'MTEXT') return void found.labels.push({ ...labelOf(record, matrix), layer });
    if (type === 'INSERT') return place(record, matrix, layer, inserts);
    const lines = linesOf(record)?.map((line) => line.map((point) => applyToPoint(matrix, point)));
    if (!lines) return void unread.add(type);
    spend(cornersIn(lines), record);
    const width = record.number(43) * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    const drawn = lines.filter((line) => line.length > 1);
    if (drawn.length > 0)
      found.marks.push({ type, layer, inserts, lines: drawn, width: type === 'LWPOLYLINE' ? width : 0 });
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
      for (const entity of entities) draw(entity, whole, within);
    }
    for (const attribute of insert.parts.filter((part) => !(part.number(70) & 1)))
      found.labels.push({ ...labelOf(attribute, matrix), layer });
  }

  for (const entity of dxf.entities) draw(entity, identity(), []);
  brief.list('ignored', 'layers that are frozen or off', hidden);
  brief.list('ignored', 'entities of these types', unread);
  brief.list('warning', 'these blocks are not in the file, so bind its external references', missing);
  return found;
}
