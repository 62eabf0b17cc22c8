// The tables of a GTFS feed. The largest has millions of rows, so rows are sifted before they are parsed.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { unzipSync } from 'fflate';
import { refuse } from '../../engine/core/input/input-error.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { encodingOf } from '../../text/decode.ts';

/** A row, and its line in the file. */
export interface Numbered {
  cells: Record<string, string | undefined>;
  line: number;
}

/** Bytes that are made text at a time. */
const PIECE = 1 << 22;

const baseName = (path: string): string => path.replace(/.*[/\\]/, '').toLowerCase();

export class Feed {
  /** `read` gives the file of a name such as `stops.txt`, in any letter case, if there is one. */
  constructor(
    readonly name: string,
    private readonly read: (file: string) => Uint8Array | undefined,
  ) {}

  static inZip(name: string, zip: Uint8Array): Feed {
    return new Feed(name, (file) => {
      const filter = ({ name: entry, originalSize }: { name: string; originalSize: number }): boolean =>
        baseName(entry) === file &&
        (originalSize <= LIMITS.feedBytes ||
          refuse({ file: name }, `${file} may have at most ${LIMITS.feedBytes} bytes`));
      try {
        return Object.values(unzipSync(zip, { filter }))[0];
      } catch (error) {
        if (!(error instanceof Error && 'code' in error && typeof error.code === 'number')) throw error;
        return refuse({ file: name }, `this is no zip file, or a damaged one: ${error.message}`);
      }
    });
  }

  refuseAt(file: string, line: number, message: string): never {
    return refuse({ file: `${this.name}/${file}`, line }, message);
  }

  /** A cell that holds one of a few codes, or with a `usual` one nothing. Some programs write 1 as `1.0`. */
  codeIn(file: string, { cells, line }: Numbered, column: string, codes: readonly number[], usual?: number): number {
    const code = Number(cells[column] ?? usual);
    if (codes.includes(code)) return code;
    return this.refuseAt(
      file,
      line,
      `${column} must be ${codes.join(' or ')}, not "${cells[column]?.slice(0, 20) ?? ''}"`,
    );
  }

  /** One that is not `required` may be missing, and then has no rows. It must have the `columns`. */
  table(file: string, columns: readonly string[], isRequired = true): Table {
    const bytes = this.read(file);
    if (!bytes && isRequired) refuse({ file: this.name }, `a GTFS feed has a file ${file}, and this has none`);
    return new Table(this, file, bytes ?? new Uint8Array(), bytes ? columns : []);
  }
}

export class Table {
  constructor(
    private readonly feed: Feed,
    readonly file: string,
    private readonly bytes: Uint8Array,
    private readonly columns: readonly string[],
  ) {}

  /** All of them or, with a column, those that have one of some values in it. */
  rows(column?: string, values?: ReadonlySet<string>): Numbered[] {
    const kept: { text: string; line: number }[] = [];
    let header: { names: string[]; delimiter: string; index: number } | undefined;
    this.forEachLine((text, line) => {
      if (!header && this.columns.some((name) => text.toLowerCase().includes(name))) {
        const delimiter = /[,;\t]/.exec(text)?.[0] ?? ',';
        const names = this.parse([{ text, line }], delimiter)[0].map((name) => name.toLowerCase());
        header = { names, delimiter, index: names.indexOf(column ?? '') };
        const missing = this.columns.find((name) => !names.includes(name));
        if (missing) this.feed.refuseAt(this.file, line, `there is no column ${missing}`);
      } else if (header && /[^\s,;]/.test(text) && (!values || mayHave(text, header, values)))
        kept.push({ text, line });
    });
    if (!header && this.columns.length > 0 && this.bytes.length > 8)
      this.feed.refuseAt(this.file, 1, `there is no column ${this.columns[0]}`);
    const rows = this.parse(kept, header?.delimiter).map((cells, row) => ({
      cells: Object.fromEntries(header!.names.map((name, i) => [name, cells[i] || undefined])),
      line: kept[row].line,
    }));
    return values ? rows.filter(({ cells }) => values.has(cells[column!] ?? '')) : rows;
  }

  private parse(lines: readonly { text: string; line: number }[], delimiter = ','): string[][] {
    try {
      const text = lines.map((line) => line.text.trimEnd()).join('\n');
      return parse(text, {
        delimiter,
        trim: true,
        relax_quotes: true,
        relax_column_count: true,
        record_delimiter: '\n',
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const open = lines.find(({ text }) => text.split('"').length % 2 === 0) ?? lines[0];
      return this.feed.refuseAt(this.file, open.line, 'a quotation mark is not closed');
    }
  }

  private forEachLine(visit: (text: string, line: number) => void): void {
    const decoder = new TextDecoder(encodingOf(this.bytes));
    let [rest, line] = ['', 0];
    for (let from = 0; from < this.bytes.length; from += PIECE) {
      // A piece may end between the two characters of a line's end.
      const text = rest + decoder.decode(this.bytes.subarray(from, from + PIECE), { stream: true });
      const lines = text.replace(/\r(?=[^\n])/g, '\n').split('\n');
      rest = lines.pop()!;
      if (rest.length > PIECE) this.feed.refuseAt(this.file, line + 1, 'this line has no end');
      for (const text of lines) visit(text, ++line);
    }
    if (rest) visit(rest, line + 1);
  }
}

/** A cell that is quoted may hold the delimiter, so a line in which one does is left to the parser. */
function mayHave(
  text: string,
  { delimiter, index }: { delimiter: string; index: number },
  values: ReadonlySet<string>,
): boolean {
  for (let start = 0, column = 0; ; column++) {
    const found = text.indexOf(delimiter, start);
    const end = found < 0 ? text.length : found;
    const isQuoted = text[start] === '"';
    if (column === index || isQuoted) {
      const cell = text.slice(start, end).trim();
      if (isQuoted && (cell.length < 2 || !cell.endsWith('"') || cell.endsWith('""'))) return true;
      if (column === index) return values.has(isQuoted ? cell.slice(1, -1).trim() : cell.replace(/^"(.*)"$/, '$1'));
    }
    if (found < 0) return false;
    start = found + 1;
  }
}
