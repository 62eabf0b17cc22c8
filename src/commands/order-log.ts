// Writes what is said to a served run as it is said, so that even a crash leaves a log that replays.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWhole } from '../disk/write-whole.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { UsageError } from './usage-error.ts';

const HEADER_BYTES = 100;

function freeName(): string {
  for (let count = 1; ; count++) {
    const file = join('out', `orders-${count}.jsonl`);
    if (!existsSync(file)) return file;
  }
}

export class OrderLog {
  /** Without a name of its own, it gets one when something is first said. */
  file: string | undefined;
  /** The time up to which it repeats the run, if it has grown as large as can be replayed. */
  fullAt: number | undefined;
  private unwritten = '';
  private bytes = 0;
  private isClosed = false;

  constructor(
    private readonly simulation: Simulation,
    file: string | undefined,
    private readonly onFull: () => void,
  ) {
    if (file !== undefined) this.begin(file, writeWhole);
    simulation.direction.on('said', (entry) => {
      if (this.fullAt !== undefined) return;
      const line = `${JSON.stringify(entry)}\n`;
      this.bytes += Buffer.byteLength(line);
      if (this.bytes > LIMITS.fileBytes - HEADER_BYTES) this.fullAt = entry.time;
      else this.unwritten += line;
    });
  }

  static refuseToReplace(file: string | undefined): void {
    if (file !== undefined && existsSync(file))
      throw new UsageError(`"${file}" exists: choose another --log, or replace it with --force`);
  }

  catchUp(): void {
    if (this.unwritten !== '') this.append();
    if (this.fullAt !== undefined && !this.isClosed) this.close();
  }

  private append(): void {
    // Another server may have found the same name free.
    if (this.file === undefined) this.begin(freeName(), (file, text) => writeFileSync(file, text, { flag: 'wx' }));
    appendFileSync(this.file!, this.unwritten);
    this.unwritten = '';
  }

  /** A full log ends its replay where it stops being true. */
  private close(): void {
    const text = readFileSync(this.file!, 'utf8');
    writeWhole(this.file!, this.header(this.fullAt!) + text.slice(text.indexOf('\n') + 1));
    this.isClosed = true;
    this.onFull();
  }

  private header(duration: number): string {
    return `${JSON.stringify({ format: 1, seed: this.simulation.summary().seed, duration })}\n`;
  }

  private begin(file: string, write: (file: string, text: string) => void): void {
    mkdirSync(dirname(file), { recursive: true });
    write(file, this.header(this.simulation.duration));
    this.file = file;
  }
}
