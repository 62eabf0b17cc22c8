// `throngway/report`: the report of a run, and figures as it words them. It runs in browsers and in Node.
export { sideBySide } from './experiments/side-by-side.ts';
export { Crowding, LEVEL_COLOURS } from './report/crowding.ts';
export { Rooms } from './report/rooms.ts';
export { noteSpells, OUT, type Spell } from './report/spells.ts';
export { recordRun, type RunRecord } from './report/record-run.ts';
export { exitTotals, serviceTotals, type RunSummary } from './report/run-summary.ts';
export { insideHeadline, insideTable } from './report/still-inside.ts';
export {
  areaTable,
  clearanceTable,
  counted,
  figure,
  lengthOfTime,
  lineTable,
  printable,
  stopTable,
  timeOfDay,
  type Table,
} from './report/wording.ts';
