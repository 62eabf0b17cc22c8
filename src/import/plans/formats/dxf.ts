// DXF, either on JuPedSim's layers or as architects draw.
import type { Brief } from '../brief.ts';
import type { Drawing } from '../drawing.ts';
import { FOOT, INCH } from '../overrides.ts';
import type { PlanFile } from '../plan-file.ts';
import { readBuilding } from './dxf-building.ts';
import { jupedsimRole, readJuPedSim } from './dxf-jupedsim.ts';
import { marksOf, type Mark } from './dxf-marks.ts';
import { readDxf } from './dxf-records.ts';

const SURVEY_FOOT = 1200 / 3937;

/** Metres, by the code of `$INSUNITS`. */
// prettier-ignore
const UNITS: Record<number, number> = {
  1: INCH, 2: FOOT, 3: 5280 * FOOT, 4: 0.001, 5: 0.01, 6: 1, 7: 1000, 9: INCH / 1000, 10: 3 * FOOT, 13: 1e-6, 14: 0.1,
  15: 10, 16: 100, 21: SURVEY_FOOT, 22: SURVEY_FOOT / 12, 23: 3 * SURVEY_FOOT, 24: 5280 * SURVEY_FOOT,
};

export function read(file: PlanFile, brief: Brief): Drawing {
  const dxf = readDxf(file);
  const { marks, labels } = marksOf(dxf, file, brief);
  if (marks.length === 0) file.refuse('the drawing has no lines in its model space');
  const isWalkableArea = ({ layer, inserts }: Mark): boolean =>
    jupedsimRole(layer) === 'floor' && inserts.length === 0 && !brief.roleOf(layer);
  if (marks.some(isWalkableArea)) return readJuPedSim(marks, file, brief);
  const declared = { metres: UNITS[dxf.units] ?? 1, because: dxf.units in UNITS ? 'as the file says' : 'as is usual' };
  const shown = labels.filter(({ layer }) => brief.roleOf(layer) !== 'ignored');
  return readBuilding(marks, shown, declared, file, brief);
}
