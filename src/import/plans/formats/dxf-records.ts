// A DXF file as records: each starts with code 0, and is a list of codes with values.
import type { Point } from '../../../engine/core/geometry/region.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import { MOST_POINTS, MOST_VALUES, type PlanFile } from '../plan-file.ts';

const isNumeric = (code: number): boolean => (code >= 10 && code < 100) || (code >= 210 && code < 240);
/** The others are handles, class names and the data of other programs. */
const isRead = (code: number): boolean => code < 100 || code === 230;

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
}

const CODE_PAGES: Record<string, string> = { 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' };

/** UTF-8 from AutoCAD 2007 on. Any other file is in the code page that it names, or in 1252. */
function codePageOf({ bytes }: PlanFile): string {
  const head = new TextDecoder().decode(bytes.subarray(0, 100_000));
  if (Number(/\$ACADVER\s+1\s+AC(\d{4})/i.exec(head)?.[1]) >= 1021) return 'utf-8';
  const page = /\$DWGCODEPAGE\s+3\s+(?:ANSI_)?(125[0-8]|874|93[26]|949|950|UTF-?8)/i.exec(head)?.[1] ?? '1252';
  return /^utf/i.test(page) ? 'utf-8' : (CODE_PAGES[page] ?? `windows-${page}`);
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
  const text = file.text(codePageOf(file));
  refuseVast(text, file);
  const records: DxfRecord[] = [];
  for (const { code, value, line } of pairsOf(text, file)) {
    if (code === 0) records.push(new DxfRecord(value, line));
    else if (isRead(code)) records.at(-1)?.pairs.push([code, value]);
  }
  return records;
}

export function readDxf(file: PlanFile): Dxf {
  const dxf: Dxf = { units: 0, hidden: new Set(), blocks: new Map(), entities: [] };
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
    else if (!['SEQEND', 'ENDSEC', 'ENDBLK'].includes(type)) {
      owner = record;
      if (type === 'BLOCK') block = record.text(2).toUpperCase();
      if (section === 'BLOCKS') addTo(dxf.blocks, block, record);
      else if (section === 'ENTITIES') dxf.entities.push(record);
    }
  }
  return dxf;
}
