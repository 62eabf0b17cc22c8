import { renameSync, rmSync } from 'node:fs';
import Database from 'libsql';
import { subtract, unite } from '../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, contains, translate, type Region, type Ring } from '../engine/core/geometry/region.ts';
import { regionFrom } from '../engine/measure/frame.ts';
import type { Layout, Rings } from '../engine/simulation/api.ts';
import type { Poses, TrajectoryWriter } from './frames.ts';

const SCHEMA = `
  CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL,
    pos_x REAL NOT NULL, pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);
  CREATE TABLE metadata (key TEXT NOT NULL UNIQUE PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE geometry (hash INTEGER NOT NULL, wkt TEXT NOT NULL);
  CREATE UNIQUE INDEX geometry_hash ON geometry (hash);
  CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);
  CREATE INDEX frame_id_idx ON trajectory_data (frame, id);`;

const GEOMETRY_KEY = 1;
const ROWS_AT_ONCE = 2000;

const thousandths = (value: number): number => Math.round(value * 1000) / 1000;

/** The format has one level, so the floors are laid over one another. Doors open, and so are not cut out. */
function groundOf({ floors, connections, objects }: Layout): Region {
  const [x, y] = floors[0].walkable[0][0];
  const local = (rings: Rings): Region => translate(regionFrom(rings), -x, -y);
  const levels = floors.map(({ walkable }, index) => {
    const solids = objects.filter(
      ({ solid, floor, attributes }) => solid && floor === index && !('open' in attributes),
    );
    return subtract(local(walkable), solids.map(({ shape }) => local(shape))); // prettier-ignore
  });
  return translate(unite([...levels, ...connections.map(({ shape }) => local(shape))]), x, y);
}

function wktOf(region: Region): string {
  const text = (ring: Ring): string =>
    `(${[...ring, ring[0]].map(({ x, y }) => `${thousandths(x)} ${thousandths(y)}`).join(', ')})`;
  const outlines = region.filter((ring) => areaOf([ring]) > 0).sort((a, b) => areaOf([a]) - areaOf([b]));
  const polygons = outlines.map((outline) => [outline]);
  for (const hole of region.filter((ring) => areaOf([ring]) < 0)) {
    const [x, y] = [(hole[0].x + hole[1].x) / 2, (hole[0].y + hole[1].y) / 2];
    const around = polygons.find(([outline]) => areaOf([outline]) > -areaOf([hole]) && contains([outline], x, y));
    around?.push(hole);
  }
  const parts = polygons.map((rings) => `(${rings.map(text).join(', ')})`);
  return parts.length === 1 ? `POLYGON ${parts[0]}` : `MULTIPOLYGON (${parts.join(', ')})`;
}

/** Version 2 of JuPedSim's SQLite format, the latest whose walkable area PedPy reads. Heights add `pos_z`. */
export class JuPedSimWriter implements TrajectoryWriter {
  private readonly database: Database.Database;
  private readonly addFrame: Database.Statement;
  private readonly addRows: Database.Statement;
  private readonly hasHeights: boolean;
  private rows: number[][] = [];

  /** A file that is being resumed keeps the frames before `resumedAt`. */
  constructor(
    private readonly path: string,
    fps: number,
    layout: Layout,
    resumedAt?: number,
  ) {
    this.database = new Database(path);
    this.database.exec('BEGIN');
    if (resumedAt === undefined) this.begin(fps, groundOf(layout));
    else
      for (const table of ['trajectory_data', 'frame_data'])
        this.database.prepare(`DELETE FROM ${table} WHERE frame >= ?`).run(resumedAt);
    this.hasHeights = layout.floors.length > 1 || layout.navmesh !== undefined;
    const hasColumn =
      this.database.prepare("SELECT 1 FROM pragma_table_info('trajectory_data') WHERE name = 'pos_z'").all().length > 0;
    if (this.hasHeights && !hasColumn) this.database.exec('ALTER TABLE trajectory_data ADD COLUMN pos_z REAL');
    this.addFrame = this.database.prepare('INSERT INTO frame_data VALUES (?, ?)');
    // One call for many rows: crossing into the library costs more than an insertion.
    const columns = Array.from({ length: this.hasHeights ? 7 : 6 }, (_, column) => `value ->> ${column}`);
    this.addRows = this.database.prepare(`INSERT INTO trajectory_data SELECT ${columns.join(', ')} FROM json_each(?)`);
  }

  private begin(fps: number, ground: Region): void {
    this.database.exec(SCHEMA);
    const { minX: xmin, maxX: xmax, minY: ymin, maxY: ymax } = boundsOf(ground);
    for (const [key, value] of Object.entries({ version: 2, fps, xmin, xmax, ymin, ymax })) {
      this.database.prepare('INSERT INTO metadata VALUES (?, ?)').run(key, String(value));
    }
    this.database.prepare('INSERT INTO geometry VALUES (?, ?)').run(GEOMETRY_KEY, wktOf(ground));
  }

  write(frame: number, { count, ids, positions, headings, origin }: Poses): void {
    this.addFrame.run(frame, GEOMETRY_KEY);
    for (let row = 0; row < count; row++) {
      const [x, y] = [positions[3 * row] + origin[0], positions[3 * row + 1] + origin[1]];
      const pose = [x, y, Math.cos(headings[row]), Math.sin(headings[row])].map(thousandths);
      if (this.hasHeights) pose.push(thousandths(positions[3 * row + 2] + origin[2]));
      if (this.rows.push([frame, ids[row], ...pose]) === ROWS_AT_ONCE) this.flush();
    }
  }

  private flush(): void {
    this.addRows.run([JSON.stringify(this.rows)]);
    this.rows = [];
  }

  secure(): number {
    this.flush();
    this.database.exec('COMMIT; BEGIN');
    return 1;
  }

  /** A fresh copy takes the file's place, so that its bytes tell nothing of checkpoints and resumptions. */
  close(): void {
    const copy = `${this.path}.copy`;
    this.flush();
    this.database.exec('PRAGMA schema_version = 1; COMMIT');
    rmSync(copy, { force: true });
    this.database.prepare('VACUUM INTO ?').run(copy);
    this.database.close();
    renameSync(copy, this.path);
  }
}
