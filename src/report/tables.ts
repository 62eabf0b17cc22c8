// agents.csv and events.csv, written as the run goes.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import type { Value } from '../expression/vocabulary.ts';
import type { AgentDescription, SimulationEvent } from '../simulation/api.ts';

const BUFFERED_CHARACTERS = 1 << 16;
const MOST_REMEMBERED = 100_000;

class CsvFile {
  private readonly descriptor: number;
  private pending = '';
  /** The same few names fill millions of cells, so each is quoted once. */
  private readonly quoted = new Map<string, string>([['', '']]);

  constructor(path: string) {
    this.descriptor = openSync(path, 'w');
  }

  private cell(value: Value | undefined): string {
    if (typeof value === 'number') return String(Math.round(value * 1e6) / 1e6);
    const text = String(value ?? '');
    let cell = this.quoted.get(text);
    if (cell === undefined) {
      cell = stringify([[text]], { eof: false, escape_formulas: true, quoted_match: /\r/ });
      if (this.quoted.size < MOST_REMEMBERED) this.quoted.set(text, cell);
    }
    return cell;
  }

  addRow(values: readonly (Value | undefined)[]): void {
    let row = this.cell(values[0]);
    for (let i = 1; i < values.length; i++) row += ',' + this.cell(values[i]);
    this.pending += row + '\n';
    if (this.pending.length > BUFFERED_CHARACTERS) this.flush();
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.pending);
    this.pending = '';
  }

  close(): void {
    this.flush();
    closeSync(this.descriptor);
  }
}

export class EventTable extends CsvFile {
  constructor(path: string) {
    super(path);
    this.addRow(['time', 'agent', 'event', 'object', 'detail']);
  }

  add({ time, agent, type, object, service, ambition }: SimulationEvent): void {
    this.addRow([time, agent, type, object, service ?? ambition]);
  }
}

const IDENTITY = ['id', 'crowd', 'demographics', 'group', 'entered'];
const BODY = ['age', 'gender', 'speed', 'radius'];

/** A row for each person, with their attributes as they entered. */
export class AgentTable extends CsvFile {
  private attributes?: string[];

  /** Everyone has the same attributes, so the first person's give the header. */
  private begin(names: string[]): string[] {
    const attributes = [...new Set([...BODY, ...names])].filter((name) => !IDENTITY.includes(name));
    this.addRow([...IDENTITY, ...attributes]);
    return attributes;
  }

  add(time: number, { id, crowd, demographics, group, attributes }: AgentDescription): void {
    this.attributes ??= this.begin(Object.keys(attributes));
    this.addRow([id, crowd, demographics.join(';'), group, time, ...this.attributes.map((name) => attributes[name])]);
  }

  override close(): void {
    this.attributes ??= this.begin([]);
    super.close();
  }
}
