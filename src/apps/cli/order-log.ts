// Writes what is said to a served run as it is said, so that even a crash leaves a log that replays.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWhole } from '../../disk/write-whole.ts';
import type { Simulation } from '../../engine/simulation/simulation.ts';
import { UsageError } from './flags.ts';

function freeName(): string {
  for (let count = 1; ; count++) {
    const file = join('out', `orders-${count}.jsonl`);
    if (!existsSync(file)) return file;
  }
}

export class OrderLog {
  /** Without a name of its own, it gets one when something is first said. */
  file: string | undefined;
  private unwritten = '';

  constructor(
    private readonly simulation: Simulation,
    file: string | undefined,
  ) {
    if (file !== undefined) this.begin(file, writeWhole);
    simulation.direction.on('said', (entry) => (this.unwritten += `${JSON.stringify(entry)}\n`));
  }

  static refuseToReplace(file: string | undefined): void {
    if (file !== undefined && existsSync(file))
      throw new UsageError(`"${file}" exists: choose another --log, or replace it with --force`);
  }

  catchUp(): void {
    if (this.unwritten === '') return;
    // Another server may have found the same name free.
    if (this.file === undefined) this.begin(freeName(), (file, text) => writeFileSync(file, text, { flag: 'wx' }));
    appendFileSync(this.file!, this.unwritten);
    this.unwritten = '';
  }

  private begin(file: string, write: (file: string, text: string) => void): void {
    const { simulation } = this;
    mkdirSync(dirname(file), { recursive: true });
    write(file, `${JSON.stringify({ format: 1, seed: simulation.summary().seed, duration: simulation.duration })}\n`);
    this.file = file;
  }
}
