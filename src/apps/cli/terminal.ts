// What the commands print for people.
import { describePlanNotes, type Doubts } from '../../commands.ts';
import type { Answer, Measurements } from '../../index.ts';
import { describeProblem, type Problem } from '../../problems.ts';
import {
  areaTable,
  clearanceTable,
  counted,
  figure,
  insideHeadline,
  insideTable,
  lengthOfTime,
  lineTable,
  printable,
  serviceTotals,
  stopTable,
} from '../../report.ts';
import type { RunSummary, Table } from '../../report.ts';

const MOST_WARNINGS = 10;
const MOST_SERVICES = 8;
const MOST_GROUPS = 6;
const MOST_PLACES = 30;

export const describeWarning = (warning: Problem): string =>
  printable(describeProblem({ ...warning, message: `warning: ${warning.message}` }));

/** The lines to print before a file is run. */
export function describeDoubts({ planNotes, warnings, people }: Doubts): string[] {
  const more = warnings.length - MOST_WARNINGS;
  return [
    ...describePlanNotes(planNotes),
    ...warnings.slice(0, MOST_WARNINGS).map(describeWarning),
    ...(more > 0 ? [`throngway check lists ${counted(more, 'more warning')}.`] : []),
    ...people,
  ];
}

export const describeSetAside = (folder: string): string =>
  `The stopped run that was here is kept in "${folder}", where --resume finds it.`;

export const describeAnswer = ({ time, type, message }: Answer): string =>
  `${time.toFixed(1).padStart(7)} s  ${type === 'warning' ? 'warning: ' : ''}${printable(message)}`;

/** Nothing, if the table has no rows. */
export function aligned(table: Table): string[] {
  if (table.length < 2) return [];
  const rows = table.map((row) => row.map(printable));
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column]);
  return ['', ...rows.map((row) => `  ${row.map(pad).join('  ')}`)];
}

export const describeMeasures = ({ lines, areas }: Measurements): string[] => [
  ...aligned(lineTable(lines)),
  ...aligned(areaTable(areas)),
];

export function describeRun(title: string, summary: RunSummary): string[] {
  const { time, spawned, left, peak, meanStay, timeToEmpty, evacuationTime, events, measures, orders } = summary;
  const used = serviceTotals(summary.services).filter(({ uses }) => uses > 0);
  const rows = used.slice(0, MOST_SERVICES).map(({ service, uses, meanWait, longestQueue }) => {
    return [service, figure(uses), lengthOfTime(meanWait), figure(longestQueue)];
  });
  const { alarmAt, allClear, stillInside, doses } = summary;
  const [, ...groups] = stillInside ? insideTable(stillInside, MOST_GROUPS) : [];
  const stay = left > 0 ? ` after ${lengthOfTime(meanStay)} on average` : '';
  return [
    `${printable(title)}: ${lengthOfTime(time)} simulated, seed ${summary.seed}`,
    ...(stillInside ? [`  ${insideHeadline(stillInside)}`] : []),
    ...groups.map(([where, people, why]) => printable(`    ${people.padStart(5)}  ${where}. ${why}`)),
    `  ${counted(spawned, 'person', 'people')} entered, at most ${figure(peak)} at once; ${figure(left)} left${stay}`,
    ...(timeToEmpty === null ? [] : [`  Empty after ${lengthOfTime(timeToEmpty)}`]),
    ...(alarmAt === undefined ? [] : [`  Alarm at ${lengthOfTime(alarmAt)}`]),
    ...(evacuationTime === null && !stillInside
      ? [`  ${allClear ? 'The all-clear came before everyone was out' : 'Not all who were alerted have left'}`]
      : []),
    ...(evacuationTime
      ? [`  ${stillInside ? 'Those who were alerted were out' : 'Evacuated'} in ${lengthOfTime(evacuationTime)}`]
      : []),
    ...(doses
      ? [
          `  Highest dose ${figure(doses.highest, 3)}: ${figure(doses.overLimit)} had 0.3 or more, and ${figure(doses.incapacitated)} fell`,
        ]
      : []),
    ...(events.unreachable ? [`  ${counted(events.unreachable, 'goal')} could not be reached: see events.csv`] : []),
    ...(events.stuck ? [`  Someone was stuck ${counted(events.stuck, 'time')}: see events.csv`] : []),
    ...(orders ? [`  Orders: ${figure(orders.done)} done, ${figure(orders.failed)} failed`] : []),
    ...(orders?.notes.map((note) => `    ${printable(note)}`) ?? []),
    ...aligned([['Service', 'Uses', 'Mean wait', 'Longest queue'], ...rows]),
    ...(used.length > rows.length ? [`  and ${used.length - rows.length} more`] : []),
    ...aligned(clearanceTable(summary).slice(0, MOST_PLACES)),
    ...aligned(stopTable(summary.vehicles ?? [])),
    ...(measures ? describeMeasures(measures) : []),
  ];
}
