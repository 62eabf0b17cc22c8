// `throngway/report`: the report of a run, and figures as it words them. It runs in browsers and in Node.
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
