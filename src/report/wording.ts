// Figures as people read them, the same in the terminal and in the report.
import type { AreaMeasurement, LineMeasurement } from '../engine/measure/results.ts';
import type { Summary, VehicleRecord } from '../engine/simulation/api.ts';

export const figure = (value: number | null, decimals = 0): string =>
  value === null
    ? '–'
    : value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

/** One line, which can neither move a terminal's cursor nor break XML, whatever a file or a server has put in it. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ');

export const shortened = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest - 1)}…` : text;

export function lengthOfTime(seconds: number | null): string {
  if (seconds === null) return '–';
  if (seconds < 59.95) return `${Number(seconds.toFixed(1))} s`;
  const [whole, small, large] =
    seconds < 3599.5 ? [Math.round(seconds), 's', 'min'] : [Math.round(seconds / 60), 'min', 'h'];
  return `${Math.floor(whole / 60)} ${large}${whole % 60 > 0 ? ` ${whole % 60} ${small}` : ''}`;
}

/** A header, then rows; the first column holds names. */
export type Table = string[][];

export const lineTable = (lines: Record<string, LineMeasurement>): Table => [
  ['Line', 'Crossings', 'To left', 'To right', 'Flow /s', 'Flow /m/s', 'Steady flow /s', 'Last at'],
  ...Object.entries(lines).map(([name, line]) => [
    name,
    ...[line.count, line.toLeft, line.toRight].map((count) => figure(count)),
    ...[line.flow, line.flowPerMetre, line.steadyFlow].map((flow) => figure(flow, 2)),
    lengthOfTime(line.last),
  ]),
];

const hasVoronoi = (areas: Record<string, AreaMeasurement>): boolean =>
  Object.values(areas).some(({ voronoiDensity }) => voronoiDensity !== undefined);

export const areaTable = (areas: Record<string, AreaMeasurement>): Table => [
  [
    ...['Area', 'Density /m²', 'Peak /m²', 'Speed m/s', 'Level (worst)', 'Longest queue', 'Mean wait', 'Empty after'],
    ...(hasVoronoi(areas) ? ['Voronoi /m²'] : []),
  ],
  ...Object.entries(areas).map(([name, area]) => [
    name,
    ...[area.density, area.peakDensity, area.speed].map((value) => figure(value, 2)),
    `${area.levelOfService} (${area.worstLevelOfService})${area.scale === 'walkway' ? '' : `, ${area.scale}`}`,
    figure(area.longestQueue),
    lengthOfTime(area.meanWait),
    lengthOfTime(area.timeToEmpty),
    ...(hasVoronoi(areas) ? [figure(area.voronoiDensity ?? null, 2)] : []),
  ]),
];

/** As a clock shows it if the run `starts` at a time of day, or else as a stopwatch does. */
export function timeOfDay(time: number, starts: number | undefined, withSeconds: boolean): string {
  const total = Math.floor(starts === undefined ? time : (starts + time) % 86_400);
  const [hours, minutes, seconds] = [total / 3600, (total / 60) % 60, total % 60].map((part) =>
    String(Math.floor(part)).padStart(2, '0'),
  );
  if (starts === undefined && total < 3600) return `${Number(minutes)}:${seconds}`;
  return `${starts === undefined ? Number(hours) : hours}:${minutes}${withSeconds || starts === undefined ? `:${seconds}` : ''}`;
}

/** A time of day if the run `starts` at one, or else the time since its start. */
export const momentOf = (time: number, starts: number | undefined): string =>
  starts === undefined ? lengthOfTime(time) : timeOfDay(time, starts, true);

export const tracesCaption = (traced: number | undefined, spawned: number): string =>
  `Paths of ${traced === undefined ? '' : `${figure(traced)} of `}${counted(spawned, 'person', 'people')}`;

const total = (some: readonly VehicleRecord[], key: 'off' | 'on' | 'leftBehind'): string =>
  figure(some.reduce((sum, vehicle) => sum + vehicle[key], 0));

export function stopTable(vehicles: readonly VehicleRecord[]): Table {
  const rows = [...new Set(vehicles.map(({ stop }) => stop))].map((name) => {
    const own = vehicles.filter(({ stop, arrived }) => stop === name && arrived !== null);
    const slowest = own.reduce<number | null>(
      (most, { timeToClear }) => (timeToClear === null ? most : Math.max(most ?? 0, timeToClear)),
      null,
    );
    return [
      name,
      figure(own.length),
      total(own, 'off'),
      total(own, 'on'),
      total(own, 'leftBehind'),
      lengthOfTime(slowest),
    ];
  });
  return [['Stop', 'Vehicles', 'Got off', 'Got on', 'Left behind', 'Longest to clear'], ...rows];
}

/** It has rows only after an alarm, or once a world of several floors has emptied. */
export function clearanceTable({
  floors,
  stairs,
  exits,
  alarmAt,
  present,
}: Pick<Summary, 'floors' | 'stairs' | 'exits' | 'alarmAt' | 'present'>): Table {
  const hasFloors = Object.keys(floors).length > 1;
  const rowsOf = (what: string, places: Record<string, { people?: number; cleared: number | null }>): string[][] =>
    Object.entries(places)
      .filter(([, { cleared }]) => cleared !== 0)
      .map(([name, { people, cleared }]) => [
        name,
        what,
        people === undefined ? '' : figure(people),
        // Whoever is still inside may yet come to any exit.
        cleared === null || (what === 'exit' && present > 0) ? 'not clear' : lengthOfTime(cleared),
      ]);
  const rows = [...(hasFloors ? rowsOf('floor', floors) : []), ...rowsOf('stairs', stairs), ...rowsOf('exit', exits)];
  return [
    ['Place', 'Kind', 'People', 'Clear at'],
    ...(alarmAt !== undefined || (hasFloors && present === 0) ? rows : []),
  ];
}
