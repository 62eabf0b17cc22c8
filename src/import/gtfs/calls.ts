// The calls that a GTFS feed has at some stops, on the days around a date.
import { refuse, type Path } from '../../engine/core/input/input-error.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { nameKey, unknownName } from '../../engine/core/input/names.ts';
import { DAY } from '../../engine/core/input/quantity.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { Calendar, dateOf, dayOf } from './calendar.ts';
import type { Feed, Numbered } from './feed.ts';

export interface Request {
  /** Ids or names. A station stands for its platforms. */
  stops: string[];
  routes: string[] | undefined;
  date: string;
  path: Path;
}

/** As a timetable writes one. */
export interface WrittenCall {
  arrives: number;
  departs: number;
  line?: string;
  boarding?: false;
  alighting?: false;
}

/** Counted from the date: the day before may run past midnight, and a run may go on for a week. */
const DAYS = [-1, 0, 1, 2, 3, 4, 5, 6, 7];
const STOP_TIMES = 'stop_times.txt';

function secondsIn(feed: Feed, file: string, { cells, line }: Numbered, column: string): number | undefined {
  if (cells[column] === undefined) return undefined;
  const [, hours, minutes, seconds = 0] = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$/.exec(cells[column]) ?? [];
  if (hours === undefined)
    feed.refuseAt(file, line, `${column} must be a time such as 25:10:00, not "${cells[column].slice(0, 20)}"`);
  return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
}

/** Those whose id is given, or else whose name or code is. */
function chosen(
  rows: readonly Numbered[],
  what: string,
  [id, ...names]: string[],
  given: string[],
  path: Path,
): Set<string> {
  const found = given.flatMap((word, i) => {
    const byId = rows.filter(({ cells }) => cells[id] === word);
    const byName = rows.filter(({ cells }) =>
      [id, ...names].some((column) => nameKey(cells[column] ?? '') === nameKey(word)),
    );
    if (byName.length > 0) return byId.length > 0 ? byId : byName;
    const isGarbled = rows.some(({ cells }) => names.some((column) => cells[column]?.includes('\uFFFD')));
    if (isGarbled && /\P{ASCII}/u.test(word))
      refuse(
        [...path, i],
        `the feed's ${what}s.txt is not UTF-8 text: save it with that encoding, or give the ${what}'s id`,
      );
    return refuse(
      [...path, i],
      unknownName(
        what,
        word,
        rows.flatMap(({ cells }) => [id, ...names].flatMap((column) => cells[column] ?? [])),
      ),
    );
  });
  return new Set(found.map(({ cells }) => cells[id]!));
}

interface Visit extends Omit<WrittenCall, 'line'> {
  stop: string;
}

/** A trip's stops in order. Times that are left out lie evenly between those around them. */
function visitsOf(feed: Feed, rows: Numbered[]): Visit[] {
  const unplaced = rows.find(({ cells }) => !(Number(cells.stop_sequence) >= 0));
  if (unplaced) feed.refuseAt(STOP_TIMES, unplaced.line, 'stop_sequence must be a number');
  rows.sort((a, b) => Number(a.cells.stop_sequence) - Number(b.cells.stop_sequence));
  const timed = rows.map((row) => {
    const [arrives, departs = arrives] = ['arrival_time', 'departure_time'].map((column) =>
      secondsIn(feed, STOP_TIMES, row, column),
    );
    return departs === undefined ? undefined : { arrives: arrives ?? departs, departs };
  });
  const between = (i: number): { arrives: number; departs: number } => {
    const [before, after] = [
      timed.findLastIndex((times, k) => times && k < i),
      timed.findIndex((times, k) => times && k > i),
    ];
    if (before < 0 || after < 0)
      feed.refuseAt(STOP_TIMES, rows[i].line, 'the first and the last stop of a trip need times');
    const [from, to] = [timed[before]!.departs, timed[after]!.arrives];
    const time = Math.round(from + ((to - from) * (i - before)) / (after - before));
    return { arrives: time, departs: time };
  };
  return rows.map(({ cells }, i) => ({
    stop: cells.stop_id!,
    ...(timed[i] ?? between(i)),
    ...((Number(cells.pickup_type) === 1 || (i > 0 && i === rows.length - 1)) && { boarding: false as const }),
    ...((Number(cells.drop_off_type) === 1 || (i === 0 && rows.length > 1)) && { alighting: false as const }),
  }));
}

/** By how much each run of a trip is later than its stop times say. */
function shiftsOf(feed: Feed, headways: readonly Numbered[] | undefined, firstDeparture: number): number[] {
  return (headways ?? []).length === 0
    ? [0]
    : headways!.flatMap((row) => {
        const [from = 0, until = 0] = ['start_time', 'end_time'].map((column) =>
          secondsIn(feed, 'frequencies.txt', row, column),
        );
        const headway = Number(row.cells.headway_secs);
        if (!(headway >= 1)) feed.refuseAt('frequencies.txt', row.line, 'headway_secs must be at least 1');
        return Array.from(
          { length: Math.ceil((until - from) / headway) },
          (_, i) => from + i * headway - firstDeparture,
        );
      });
}

function groupedBy(rows: readonly Numbered[], column: string): Map<string, Numbered[]> {
  const groups = new Map<string, Numbered[]>();
  for (const row of rows) addTo(groups, row.cells[column]!, row);
  return groups;
}

/** All are answered in the same two passes over the stop times. */
export function callsIn(feed: Feed, requests: readonly Request[]): WrittenCall[][] {
  const allStops = feed.table('stops.txt', ['stop_id']).rows();
  const allRoutes = feed.table('routes.txt', ['route_id']).rows();
  const asked = requests.map(({ stops, routes, date, path }) => {
    const named = chosen(allStops, 'stop', ['stop_id', 'stop_name', 'stop_code'], stops, [...path, 'stop']);
    const within = allStops.filter(({ cells }) => named.has(cells.parent_station!)).map(({ cells }) => cells.stop_id!);
    return {
      stops: new Set([...named, ...within]),
      routes:
        routes &&
        chosen(allRoutes, 'route', ['route_id', 'route_short_name', 'route_long_name'], routes, [...path, 'routes']),
      day: dayOf(date) ?? refuse([...path, 'date'], `expected a date such as 2026-03-02, not "${date}"`),
    };
  });
  const stopTimes = feed.table(STOP_TIMES, ['trip_id', 'stop_id', 'stop_sequence']);
  const calling = stopTimes.rows('stop_id', new Set(asked.flatMap(({ stops }) => [...stops])));
  const stopsOfTrip = groupedBy(calling, 'trip_id');
  const trips = feed
    .table('trips.txt', ['trip_id', 'route_id', 'service_id'])
    .rows('trip_id', new Set(stopsOfTrip.keys()));
  const calendar = new Calendar(feed, new Set(trips.map(({ cells }) => cells.service_id!)));
  const running = trips.filter(({ cells }) =>
    asked.some(({ day }) => DAYS.some((later) => calendar.runs(cells.service_id!, day + later))),
  );
  const ids = new Set(running.map(({ cells }) => cells.trip_id!));
  const visits = new Map(
    Array.from(groupedBy(stopTimes.rows('trip_id', ids), 'trip_id'), ([id, rows]) => [id, visitsOf(feed, rows)]),
  );
  const frequencies = feed.table('frequencies.txt', ['trip_id', 'start_time', 'end_time', 'headway_secs'], false);
  const headways = groupedBy(frequencies.rows('trip_id', ids), 'trip_id');
  const lines = new Map(
    allRoutes.map(({ cells }) => [cells.route_id, cells.route_short_name ?? cells.route_long_name ?? cells.route_id]),
  );

  return asked.map(({ stops, routes, day }, i) => {
    const own = trips.filter(
      ({ cells }) =>
        (routes?.has(cells.route_id!) ?? true) &&
        stopsOfTrip.get(cells.trip_id!)!.some((row) => stops.has(row.cells.stop_id!)),
    );
    const [services, { path }] = [[...new Set(own.map(({ cells }) => cells.service_id!))], requests[i]];
    const nearest = calendar.nearest(services, day);
    if (nearest === undefined)
      refuse(
        [...path, routes ? 'routes' : 'stop'],
        `nothing${routes ? ' of these routes' : ''} ever calls at this stop`,
      );
    if (nearest !== day)
      refuse(
        [...path, 'date'],
        `nothing calls at this stop on ${dateOf(day)}; the nearest day with service is ${dateOf(nearest)}`,
      );
    const calls: WrittenCall[] = [];
    for (const { cells } of own.filter((trip) => ids.has(trip.cells.trip_id!))) {
      const all = visits.get(cells.trip_id!)!;
      const days = DAYS.filter((later) => calendar.runs(cells.service_id!, day + later));
      for (const shift of shiftsOf(feed, headways.get(cells.trip_id!), all[0].departs).flatMap((one) =>
        days.map((later) => one + DAY * later),
      ))
        for (const { stop, arrives, departs, ...rest } of all)
          if (stops.has(stop) && departs + shift >= 0)
            calls.push({
              arrives: arrives + shift,
              departs: departs + shift,
              line: lines.get(cells.route_id) ?? cells.route_id,
              ...rest,
            });
      if (calls.length > LIMITS.calls)
        refuse([...path, 'stop'], `a stop may have at most ${LIMITS.calls} calls in a week`);
    }
    return calls.sort((a, b) => a.departs - b.departs);
  });
}
