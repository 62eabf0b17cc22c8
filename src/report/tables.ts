// agents.csv and events.csv, written as the run goes.
import { stringify } from 'csv-stringify/sync';
import type { Value } from '../engine/core/expression/vocabulary.ts';
import type { AgentDescription, SimulationEvent } from '../engine/simulation/api.ts';
import { GrowingFile, putBytes, putWhole } from './growing-file.ts';

const MOST_REMEMBERED = 100_000;
const LONGEST_ID = 10;
const [COMMA, NEWLINE] = Buffer.from(',\n');

/** The same few names fill millions of cells, so what is made of each is kept. */
function remembered<T>(make: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let made = known.get(text);
    if (made !== undefined) return made;
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(text, (made = make(text)));
    return made;
  };
}

const quoted = remembered((text) => stringify([[text]], { eof: false, escape_formulas: true, quoted_match: /\r/ }));

const cellOf = (value: Value | null | undefined): string =>
  typeof value === 'number' ? String(Math.round(value * 1e6) / 1e6) : quoted(String(value ?? ''));

export const csvRow = (values: readonly (Value | null | undefined)[]): string => `${values.map(cellOf).join(',')}\n`;

export class EventTable extends GrowingFile {
  private readonly laterCell = remembered((text) => Buffer.from(`,${quoted(text)}`));
  private time = NaN;
  private timeCell = Buffer.alloc(0);

  constructor(path: string, written?: number) {
    super(path, written);
    if (this.isEmpty) this.addText(csvRow(['time', 'agent', 'event', 'object', 'detail', 'with']));
  }

  add({ time, agent, type, object, service, ambition, detail: said, with: other }: SimulationEvent): void {
    if (time !== this.time) [this.time, this.timeCell] = [time, Buffer.from(`${cellOf(time)},`)];
    const what = this.laterCell(type);
    const where = this.laterCell(object ?? '');
    const detail = this.laterCell(service ?? ambition ?? said ?? '');
    this.room(this.timeCell.length + 2 * LONGEST_ID + what.length + where.length + detail.length + 2);
    const { bytes } = this;
    let at = putBytes(bytes, this.used, this.timeCell);
    if (agent) at = putWhole(bytes, at, agent);
    at = putBytes(bytes, putBytes(bytes, putBytes(bytes, at, what), where), detail);
    bytes[at++] = COMMA;
    if (other) at = putWhole(bytes, at, other);
    bytes[at] = NEWLINE;
    this.used = at + 1;
  }
}

const IDENTITY = ['id', 'crowd', 'demographics', 'group', 'entered'];
const BODY = ['age', 'gender', 'speed', 'radius'];

/** A row for each person, with their attributes as they entered. */
export class AgentTable extends GrowingFile {
  constructor(
    path: string,
    written?: number,
    public attributes?: string[],
  ) {
    super(path, written);
  }

  /** Everyone has the same attributes, so the first person's give the header. */
  private begin(names: string[]): string[] {
    const attributes = [...new Set([...BODY, ...names])].filter((name) => !IDENTITY.includes(name));
    this.addText(csvRow([...IDENTITY, ...attributes]));
    return attributes;
  }

  add(time: number, { id, crowd, demographics, group, attributes }: AgentDescription): void {
    this.attributes ??= this.begin(Object.keys(attributes));
    const values = this.attributes.map((name) => attributes[name]);
    this.addText(csvRow([id, crowd, demographics.join(';'), group, time, ...values]));
  }

  override close(): void {
    this.attributes ??= this.begin([]);
    super.close();
  }
}
