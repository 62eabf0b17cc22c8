// Reads PedPy's text form, also as a spreadsheet saves it.
import { createReadStream } from 'node:fs';
import { InputError } from '../../engine/core/input/input-error.ts';
import { NUMBER, readQuantity } from '../../engine/core/input/quantity.ts';
import { Recording } from '../../engine/measure/recording.ts';
import {
  COLUMNS,
  expectedIn,
  faultIn,
  isFrameRate,
  RECORDING_LIMITS,
  TOO_MANY_ROWS,
  type RecordedFile,
} from './recorded-file.ts';
import { NOT_UTF8 } from '../../text/decode.ts';

/** Of `COLUMNS`, and then of z. */
const HEADINGS = [/^(pers(on)?|ped|agent)?_?id$/, /^fr(ame)?$/, /^(pos_)?x\b/, /^(pos_)?y\b/, /^(pos_)?z\b/];
const NUMERAL = new RegExp(`^[+-]?${NUMBER}$`, 'i');
/** The ways in which a header states its frame rate and its unit. The first outranks what may be a remark. */
const RATES = [
  /frame[ _]?rate\D{0,80}(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)/i,
  /\bfps\b\D{0,80}(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)/i,
];
const UNITS = [/(?<![a-z])x ?[/[(] ?/, /\bin /].map(
  ({ source }) => new RegExp(String.raw`${source}(mm|cm|m|(?:centi|milli)?met(?:re|er)s?)\b(?!/)`, 'gi'),
);

/** Where anything else parts the cells, a comma within one is a decimal comma. */
function separatorOf(line: string): string | RegExp {
  if (line.includes(';')) return ';';
  if (line.includes(',') && (/,\s|\s,|,[^\s,]*,/.test(line) || !/\s/.test(line))) return ',';
  return line.includes('|') ? '|' : / *\t *|[^\S\t]+/;
}

/** A comma within quotes is a decimal comma too. */
function cellsOf(written: string): string[] {
  const line = written.replace(/"([^"]*)"/g, (_, cell: string) => cell.replaceAll(',', '.'));
  return line.split(separatorOf(line)).map((cell) => cell.trim());
}

function numberIn(cell = ''): number {
  const text = cell.replace(',', '.').replace('−', '-');
  return NUMERAL.test(text) ? Number(text) : NaN;
}

class TextReader {
  readonly result: RecordedFile = { recording: new Recording() };
  /** Which cell holds each of `HEADINGS`. */
  private order = [0, 1, 2, 3, 4];
  private line = 0;
  /** What has been stated in each of the ways of `RATES` and `UNITS`. */
  private readonly stated = { rates: [] as number[], units: [] as (number | undefined)[] };

  constructor(private readonly file: string) {}

  refuse(message: string, column = 1): never {
    throw new InputError([{ message, path: [], file: this.file, line: Math.max(1, this.line), column }]);
  }

  read(written: string): void {
    this.line++;
    if (written.length > RECORDING_LIMITS.lineLength) this.refuse('this line is too long to be a row of trajectories');
    if (written.includes('\0')) this.refuse(NOT_UTF8);
    const line = written.trim();
    if (/^[\s,;|"]*$/.test(line)) return;
    const isComment = /^"?#/.test(line);
    const cells = isComment ? [] : cellsOf(line);
    const values = this.order.map((column) => numberIn(cells[column]));
    const atTop = this.result.recording.count === 0;
    if (atTop && values.filter(Number.isFinite).length < 3) return this.readHeader(line);
    if (!isComment) this.readRow(written, cells, values);
  }

  private readHeader(line: string): void {
    const { rates, units } = this.stated;
    RATES.forEach((way, i) => {
      const rate = numberIn(way.exec(line)?.[1]);
      if (isFrameRate(rate)) rates[i] ??= rate;
    });
    UNITS.forEach((way, i) => {
      for (const [, word] of line.matchAll(way))
        units[i] = readQuantity(`1 ${word.replace(/^(c|m)(enti|illi).*/i, '$1m')}`)?.value;
    });
    Object.assign(this.result, { fps: rates.find(Boolean), unit: units.find(Boolean) });
    const names = cellsOf(
      line
        .replace(/^("?)#+\s*/, '$1')
        .replace(/ (?=[[(])/g, '')
        .toLowerCase(),
    );
    const order = HEADINGS.map((heading) => names.findIndex((name) => heading.test(name)));
    if (order.slice(0, 4).every((column) => column >= 0)) this.order = order;
  }

  private readRow(written: string, cells: string[], values: number[]): void {
    const [id, frame, x, y, z] = values;
    const fault = faultIn(values);
    if (fault >= 0) {
      const cell = cells[this.order[fault]];
      if (!cell) this.refuse(`${COLUMNS[fault]} is missing: a row holds id, frame, x and y`, written.length + 1);
      this.refuse(`${expectedIn(fault)}, not "${cell.slice(0, 40)}"`, written.indexOf(cell) + 1 || 1);
    }
    if (this.result.recording.count === RECORDING_LIMITS.rows) this.refuse(TOO_MANY_ROWS);
    this.result.recording.add(id, frame, x, y, z);
  }
}

export async function readPedPyText(file: string): Promise<RecordedFile> {
  const reader = new TextReader(file);
  let rest = '';
  for await (const chunk of createReadStream(file, 'utf8')) {
    const lines = (rest + chunk).split(/\r?\n|\r(?!$)/);
    rest = lines.pop()!;
    for (const line of lines) reader.read(line);
    if (rest.length > RECORDING_LIMITS.lineLength) reader.read(rest);
  }
  reader.read(rest);
  return reader.result;
}
