// Well-known text. In JuPedSim's collection of collections, the floor is followed by the exits and the start areas.
import { unite } from '../../../engine/core/geometry/clipping.ts';
import { boundsOf, type Region } from '../../../engine/core/geometry/region.ts';
import { regionOf } from '../../../engine/core/geometry/shape.ts';
import { readWkt, type Geometry } from '../../../engine/core/geometry/wkt.ts';
import { InputError } from '../../../engine/core/input/input-error.ts';
import { counted, type Brief } from '../brief.ts';
import { newLevel, type Drawing, type Thing } from '../drawing.ts';
import { MOST_POINTS, type PlanFile } from '../plan-file.ts';
import { middleOf } from '../shapes.ts';
import { unitOfSystem } from './coordinate-systems.ts';
import { frameOnEarth, partsOf } from './geometries.ts';

const ZERO = { x: 0, y: 0 };

const SRID = /\bSRID ?= ?(\d+) ?;/gi;

function parse(written: string, file: PlanFile): Geometry {
  // Polygons that follow each other with no comma, one to a line, are a collection.
  const joined = written.replace(/\)(?=[ \t]{0,80}\n\s{0,80}(multi)?polygon)/gi, '),');
  const isList = joined !== written && /^\s*(multi)?polygon/i.test(written);
  const text = isList ? `GEOMETRYCOLLECTION(\n${joined})` : written;
  try {
    return readWkt(text, MOST_POINTS);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ message, line, column }] = error.problems;
    return file.refuse(message, line! - Number(isList), column);
  }
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const text = file.text();
  const [code, other] = new Set(Array.from(text.matchAll(SRID), ([, number]) => number));
  if (other) file.refuse(`the WKT mixes the coordinate systems ${code} and ${other}: export it in one`);
  const whole = parse(
    text.replace(SRID, (written) => ' '.repeat(written.length)),
    file,
  );
  const members = whole.geometries ?? [];
  const isJuPedSim = members.length > 1 && members[0].type === 'GeometryCollection';
  const parts = (isJuPedSim ? members : [whole]).map((member) => partsOf(member));
  const unit = await unitOfSystem(code, parts, file, brief);
  const [floors, exits = [], starts = [], ...others] = parts.map(({ polygons }) => polygons);
  if (floors.length === 0) file.refuse('the WKT holds no polygon');
  const frame = frameOnEarth(boundsOf(floors.flat()), file, brief, 0.1, unit);
  const regionFor = (rings: Region): Region => regionOf([frame.region(rings)], ZERO);
  const level = newLevel({ floor: [unite(floors.map(regionFor))] });
  const ways = (polygons: Region[], role: Thing['role']): Thing[] =>
    polygons.map(regionFor).map((region) => ({ name: '', role, level, at: middleOf(region), region }));
  const unused = partsOf(whole).lines.length + others.flat().length;
  if (unused > 0) brief.note('ignored', `${counted(unused, 'line or further polygon', 'lines or further polygons')}`);
  if (isJuPedSim)
    brief.note('assumed', 'the collections hold the floor, the exits and the start areas, as for JuPedSim');
  return { levels: [level], things: [...ways(exits, 'exit'), ...ways(starts, 'start')] };
}
