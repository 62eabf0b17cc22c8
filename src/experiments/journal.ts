// The finished runs, a line of JSON each, added as they end.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeWhole } from '../disk/write-whole.ts';
import { isRecord } from '../engine/core/input/fields.ts';
import { laterFormat } from '../engine/core/input/causes.ts';
import { refuseAt, startOf } from '../import/loading/source.ts';
import type { Figures } from './api.ts';
import { BUILD } from './build.ts';

const HEADER = { throngway: 'runs', format: 1 };

/** A line that a kill or a full disk has cut short is an empty record, and so a run to do again. */
function* recordsIn(bytes: Buffer): Generator<Record<string, unknown>, undefined> {
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    try {
      yield { ...JSON.parse(bytes.toString('utf8', start, end)) };
    } catch {
      yield {};
    }
  }
}

export class Journal {
  readonly kept = new Map<string, Figures>();
  /** The runs that only another build has done, each with that build. */
  readonly outdated = new Map<string, string>();

  /** It holds on to the runs with these ids, and leaves any others in the file. */
  constructor(
    private readonly file: string,
    wanted: ReadonlySet<string>,
  ) {
    mkdirSync(dirname(file), { recursive: true });
    const records = recordsIn(existsSync(file) ? readFileSync(file) : Buffer.alloc(0));
    const header = records.next().value;
    if (!header) writeWhole(file, JSON.stringify(HEADER));
    else if (header.throngway !== HEADER.throngway) refuseAt(startOf(file), 'this is not a journal of runs: move it');
    else if (header.format !== HEADER.format) refuseAt(startOf(file), laterFormat(HEADER.format));
    for (const { id, build, figures } of records) {
      if (typeof id !== 'string' || !wanted.has(id) || !isRecord(figures)) continue;
      if (build === BUILD) this.kept.set(id, figures as Figures);
      else this.outdated.set(id, String(build));
    }
    for (const id of this.kept.keys()) this.outdated.delete(id);
  }

  /** The line break goes first, to end whatever was left unfinished. */
  add(id: string, figures: Figures): void {
    appendFileSync(this.file, `\n${JSON.stringify({ id, build: BUILD, figures })}`);
  }
}
