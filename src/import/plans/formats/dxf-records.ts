// A DXF file as records: each starts with code 0, and is a list of codes with values.
// The packages dxf and dxf-parser are not used, since they drop multilines and clipping boundaries, and keep no line numbers
// for a message. Splitting a file into records is the small part of reading it.
import type { Point } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { MOST_POINTS, MOST_VALUES, type PlanFile } from '../plan-file.ts';
import { textOf } from './dxf-text.ts';

const isNumeric = (code: number): boolean => (code >= 10 && code < 100) || (code >= 210 && code < 240);
/** The others are class names, handles other than an owner's, and the data of other programs. */
const isRead = (code: number): boolean => code < 100 || [101, 210, 220, 230, 330].includes(code);

export class DxfRecord {
  readonly pairs: [code: number, value: string][] = [];
  /** A polyline's vertices, or an insert's attributes. */
  readonly parts: DxfRecord[] = [];

  constructor(
    readonly type: string,
    readonly line: number,
  ) {}

  text(code: number): string {
    return this.pairs.find((pair) => pair[0] === code)?.[1] ?? '';
  }

  number(code: number, otherwise = 0): number {
    return Number(this.text(code) || otherwise);
  }

  numbers(code: number): number[] {
    return this.pairs.flatMap((pair) => (pair[0] === code ? Number(pair[1]) : []));
  }

  point(code = 10): Point {
    return { x: this.number(code), y: this.number(code + 10) };
  }

  points(code: number): Point[] {
    const ys = this.numbers(code + 10);
    return this.numbers(code).map((x, i) => ({ x, y: ys[i] ?? 0 }));
  }

  /** The pairs from each one with this code to the next. */
  split(code: number): DxfRecord[] {
    const pieces: DxfRecord[] = [];
    for (const pair of this.pairs) {
      if (pair[0] === code) pieces.push(new DxfRecord(this.type, this.line));
      pieces.at(-1)?.pairs.push(pair);
    }
    return pieces;
  }
}

export interface Dxf {
  /** The code of `$INSUNITS`. */
  units: number;
  /** In upper case, the layers that are frozen or switched off. */
  hidden: Set<string>;
  /** By name in upper case: the block's own record, then its entities. */
  blocks: Map<string, DxfRecord[]>;
  entities: DxfRecord[];
  /** By the handle of an insert: the SPATIAL_FILTER that clips it. */
  clips: Map<string, DxfRecord>;
}

/** Up to the mark of the end, each with the line of its value. */
function* pairsOf(text: string, file: PlanFile): Generator<{ code: number; value: string; line: number }> {
  let [at, line, entity] = [0, 0, ''];
  const nextLine = (): string => {
    const [start, end] = [at, text.indexOf('\n', at)];
    [at, line] = [end < 0 ? text.length : end + 1, line + 1];
    return text.slice(start, at).trim();
  };
  while (at < text.length) {
    const written = nextLine();
    if (written === '') continue;
    const [code, value] = [Number(written), nextLine()];
    if (!Number.isInteger(code)) file.refuse(`expected a DXF group code, not "${written.slice(0, 30)}"`, line - 1);
    if (isNumeric(code) && !Number.isFinite(Number(value)))
      file.refuse(`expected a number, not "${value.slice(0, 30)}"`, line);
    if (code === 0) entity = value.toUpperCase();
    if (entity === 'EOF') return;
    yield { code, value: code === 0 ? entity : value, line };
  }
  if (entity !== 'ENDSEC') file.refuse('the DXF ends too soon: the file is cut short', line);
}

/** Counts before anything is kept, so that a refusal takes little memory. */
function refuseVast(text: string, file: PlanFile): void {
  let [points, values] = [0, 0];
  for (const { code, line } of pairsOf(text, file)) {
    if (code === 10 && ++points > MOST_POINTS) file.refuse(`the drawing has over ${MOST_POINTS} points`, line);
    if (isRead(code) && ++values > MOST_VALUES) file.refuse(`the file has over ${MOST_VALUES} values`, line);
  }
}

function recordsOf(file: PlanFile): DxfRecord[] {
  const start = new TextDecoder().decode(file.bytes.subarray(0, 18));
  if (start === 'AutoCAD Binary DXF') file.refuse('this is binary DXF: save it as ASCII DXF');
  if (/^AC10\d\d/.test(start)) file.refuse('this is a DWG file: export the plan as DXF');
  const text = textOf(file);
  refuseVast(text, file);
  const records: DxfRecord[] = [];
  for (const { code, value, line } of pairsOf(text, file)) {
    if (code === 0) records.push(new DxfRecord(value, line));
    else if (isRead(code)) records.at(-1)?.pairs.push([code, value]);
  }
  return records;
}

export function readDxf(file: PlanFile): Dxf {
  const dxf: Dxf = { units: 0, hidden: new Set(), blocks: new Map(), entities: [], clips: new Map() };
  const [owners, filters] = [new Map<string, string>(), [] as DxfRecord[]];
  let [section, block, owner] = ['', '', undefined as DxfRecord | undefined];
  for (const record of recordsOf(file)) {
    const { type } = record;
    if (type === 'SECTION') {
      section = record.text(2).toUpperCase();
      dxf.units ||=
        record
          .split(9)
          .find((variable) => variable.text(9) === '$INSUNITS')
          ?.number(70) ?? 0;
    } else if (type === 'LAYER') {
      if (record.number(70) & 1 || record.number(62) < 0) dxf.hidden.add(record.text(2).toUpperCase());
    } else if (type === 'VERTEX' || type === 'ATTRIB') owner?.parts.push(record);
    else if (section === 'OBJECTS') {
      owners.set(record.text(5), record.text(330));
      if (type === 'SPATIAL_FILTER' && record.number(71, 1) === 1) filters.push(record);
    } else if (!['SEQEND', 'ENDSEC', 'ENDBLK'].includes(type)) {
      owner = record;
      if (type === 'BLOCK') block = record.text(2).toUpperCase();
      if (section === 'BLOCKS') addTo(dxf.blocks, block, record);
      else if (section === 'ENTITIES') dxf.entities.push(record);
    }
  }
  // A filter lies in a dictionary, within the dictionary that its insert owns.
  for (const filter of filters) dxf.clips.set(owners.get(owners.get(filter.text(330)) ?? '') ?? 'none', filter);
  return dxf;
}
