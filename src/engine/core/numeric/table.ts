import { fromBase64, toBase64 } from './base64.ts';

type Column = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** For each column, its type and how many numbers a row takes in it. */
export type Layout<Columns> = { [Name in keyof Columns]: [type: new (length: number) => Columns[Name], width: number] };

/** Each column in base 64, in pieces, since a string cannot be as long as a column can. */
export type SavedTable = Record<string, string[]>;

/** Numbers in a piece. */
const PIECE = 1 << 20;

/** A saved table has other columns than the table that it is restored to, or other numbers of rows. */
export class TableMismatch extends RangeError {}

export const saveColumn = (column: Column): string[] =>
  Array.from({ length: Math.ceil(column.length / PIECE) }, (_, i) =>
    toBase64(column.subarray(i * PIECE, (i + 1) * PIECE)),
  );

/** Fills a column, which must be as long as the one that was saved under the name. */
export function restoreColumn<Filled extends Column>(saved: SavedTable, name: string, column: Filled): Filled {
  if (!Array.isArray(saved[name])) throw new TableMismatch(`it lacks the column "${name}"`);
  const bytes = new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
  let length = 0;
  for (const piece of saved[name].map(fromBase64)) {
    if (length + piece.length <= bytes.length) bytes.set(piece, length);
    length += piece.length;
  }
  if (length !== bytes.length)
    throw new TableMismatch(`the column "${name}" has ${length} bytes, and should have ${bytes.length}`);
  return column;
}

/** Gives each entry of a list the one that `order` names for it. */
export function reorder<T>(list: T[], order: Int32Array): void {
  const before = list.slice();
  for (let row = 0; row < order.length; row++) list[row] = before[order[row]];
}

/** Typed arrays that share their rows. Growing replaces the arrays inside `columns`, so none may be kept for long. */
export class Table<Columns extends Record<keyof Columns, Column>> {
  readonly columns: Columns;
  private readonly names: (keyof Columns & string)[];
  private capacity = 64;

  constructor(private readonly layout: Layout<Columns>) {
    this.names = Object.keys(layout) as (keyof Columns & string)[];
    this.columns = Object.fromEntries(this.names.map((name) => [name, this.blank(name)])) as unknown as Columns;
  }

  reserve(rows: number): void {
    if (rows <= this.capacity) return;
    this.capacity = Math.max(rows, Math.ceil(1.08 * this.capacity) + 64);
    for (const name of this.names) {
      const grown = this.blank(name);
      grown.set(this.columns[name]);
      this.columns[name] = grown;
    }
  }

  /** Makes room for more numbers in each row of one column. */
  widen(name: keyof Columns & string, width: number): void {
    const [old, narrow] = [this.columns[name], this.layout[name][1]];
    this.layout[name][1] = width;
    this.columns[name] = this.blank(name);
    for (let row = 0; row < this.capacity; row++) {
      this.columns[name].set(old.subarray(row * narrow, (row + 1) * narrow), row * width);
    }
  }

  clearRow(row: number): void {
    this.reserve(row + 1);
    for (const name of this.names) {
      const width = this.layout[name][1];
      this.columns[name].fill(0, row * width, (row + 1) * width);
    }
  }

  /** Gives each row the one that `order` names for it. */
  reorder(order: Int32Array): void {
    for (const name of this.names) {
      // As bytes or as words, so that the loop sees only two types of array.
      const { buffer, BYTES_PER_ELEMENT } = this.columns[name];
      const column = BYTES_PER_ELEMENT === 1 ? new Uint8Array(buffer) : new Int32Array(buffer);
      const width = (this.layout[name][1] * BYTES_PER_ELEMENT) / column.BYTES_PER_ELEMENT;
      const before = column.slice(0, order.length * width);
      for (let row = 0; row < order.length; row++)
        for (let i = 0; i < width; i++) column[row * width + i] = before[order[row] * width + i];
    }
  }

  copyRow(from: number, to: number): void {
    this.reserve(to + 1);
    for (const name of this.names) {
      const width = this.layout[name][1];
      this.columns[name].copyWithin(to * width, from * width, (from + 1) * width);
    }
  }

  /** `derived` are the columns to leave out. */
  save(rows: number, derived: readonly (keyof Columns)[] = []): SavedTable {
    const names = this.names.filter((name) => !derived.includes(name));
    return Object.fromEntries(names.map((name) => [name, saveColumn(this.firstRows(name, rows))]));
  }

  /** Throws a `TableMismatch` unless it is given just what `save` gave for the same arguments. */
  restore(saved: SavedTable, rows: number, derived: readonly (keyof Columns)[] = []): void {
    const stray = Object.keys(saved).find((name) => !Object.hasOwn(this.layout, name));
    if (stray !== undefined) throw new TableMismatch(`it has the unknown column "${stray}"`);
    this.reserve(rows);
    for (const name of this.names) if (!derived.includes(name)) restoreColumn(saved, name, this.firstRows(name, rows));
  }

  private firstRows(name: keyof Columns, rows: number): Column {
    return this.columns[name].subarray(0, rows * this.layout[name][1]);
  }

  private blank<Name extends keyof Columns>(name: Name): Columns[Name] {
    const [Type, width] = this.layout[name];
    return new Type(this.capacity * width);
  }
}
