// DXF on JuPedSim's layers.
import { boundsOf } from '../../../engine/core/geometry/region.ts';
import { counted, type Brief } from '../brief.ts';
import { newLevel, type Drawing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import type { Role } from '../roles.ts';
import { frameFor } from '../scale.ts';
import { stroke } from '../shapes.ts';
import type { Mark } from './dxf-marks.ts';
import { ringsOf, waysIn } from './dxf-outlines.ts';

/** A layer's name may go on, as `jps-exits-north` does. */
const JUPEDSIM: [RegExp, Role][] = [
  [/jps.?walkable.?area|^walkable.?areas?(?![a-z])/i, 'floor'],
  [/jps.?obstacle|^obstacles?(?![a-z])/i, 'wall'],
  [/jps.?exit|^exits?(?![a-z])/i, 'exit'],
  [/jps.?distribution|^distributions?(?![a-z])/i, 'start'],
];

export const jupedsimRole = (layer: string): Role | undefined => JUPEDSIM.find(([names]) => names.test(layer))?.[1];

export function readJuPedSim(marks: Mark[], file: PlanFile, brief: Brief): Drawing {
  const roleOf = ({ layer, inserts }: Mark): Role | undefined =>
    brief.roleOf(layer) ?? (inserts.length > 0 ? undefined : jupedsimRole(layer));
  const on = (role: Role): Mark[] => marks.filter((mark) => roleOf(mark) === role);
  const box = boundsOf(on('floor').flatMap(({ lines }) => lines));
  const frame = frameFor({ box, unit: 'unit', declared: { metres: 1, because: 'as for JuPedSim' } }, file, brief);
  const told = on('wall').filter(({ layer }) => !jupedsimRole(layer));
  const walls = [
    ...ringsOf(on('wall'), frame),
    stroke(
      told.flatMap(({ lines }) => lines.map(frame.line)),
      0.05,
    ),
  ];
  const level = newLevel({ floor: ringsOf(on('floor'), frame), walls });
  if (level.floor.length === 0) file.refuse(`the layer "${on('floor')[0].layer}" holds no closed outline`);
  const unused = marks.filter((mark) => (roleOf(mark) ?? 'ignored') === 'ignored');
  brief.list(
    'assumed',
    "these layers are JuPedSim's",
    marks.flatMap(({ layer }) => (jupedsimRole(layer) ? layer : [])),
  );
  brief.list(
    'ignored',
    'layers',
    unused.flatMap(({ layer, inserts }) => (inserts.length > 0 ? [] : layer)),
  );
  const blocks = new Set(unused.flatMap(({ inserts }) => inserts.slice(0, 1))).size;
  if (blocks > 0) brief.note('ignored', counted(blocks, 'inserted block'));
  return {
    levels: [level],
    things: [...waysIn(on('exit'), 'exit', level, frame), ...waysIn(on('start'), 'start', level, frame)],
  };
}
