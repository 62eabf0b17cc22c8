// When vehicles are meant to call at a stop, in seconds from the start.
import { periodFrom, rateOf, secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { StopSpec } from '../world/stop-schema.ts';

export interface Call {
  arrives: number;
  departs: number;
  line: string | undefined;
  boarding: boolean;
  alighting: boolean;
}

/** Gives the calls by their number, in the order of arrival, and nothing past the last. */
export type Schedule = (number: number) => Call | undefined;

export function scheduleOf(timetable: StopSpec['timetable'], calendar: Calendar, path: Path): Schedule {
  const { from = 0, until, times = [], calls = [], dwell } = timetable;
  const [{ starts }, rate, every] = [calendar, rateOf(calendar), periodFrom(from, timetable.every, calendar)];
  const arriving = (arrives: number): Call => ({
    arrives,
    departs: arrives + dwell,
    line: undefined,
    boarding: true,
    alighting: true,
  });
  if (every !== undefined) {
    const first = secondsAt(from, calendar, [...path, 'from']);
    const last = until === undefined ? NEVER : secondsAt(until, calendar, [...path, 'until']);
    if (dwell >= every) refuse([...path, 'dwell'], 'a vehicle has to leave before the next one comes');
    // A service that is written by the clock may be under way when the run starts.
    const isUnderWay = typeof from === 'object' && (until === undefined ? from.clock < starts! : last < first);
    const begins = isUnderWay ? ((((from.clock - starts!) / rate) % every) + every) % every : first;
    if (last < first && !isUnderWay) refuse([...path, 'until'], 'until is earlier than from');
    return (number) => (begins + number * every <= last + 1e-6 ? arriving(begins + number * every) : undefined);
  }
  if (calls.length > 0 && starts === undefined)
    refuse(path, 'these calls are at times of day, so the scenario has to say when it starts, as in starts: "08:00"');
  const listed = [
    ...times.map((time, i) => arriving(secondsAt(time, calendar, [...path, 'times', i]))),
    ...calls.map(({ departs, arrives = departs, line, boarding, alighting }) => ({
      ...{ line, boarding, alighting },
      arrives: (Math.min(arrives, departs - dwell * rate) - starts!) / rate,
      departs: (departs - starts!) / rate,
    })),
  ];
  const ahead = listed
    .filter(({ departs }) => departs >= 0)
    .sort((a, b) => a.arrives - b.arrives || a.departs - b.departs);
  return (number) => ahead[number];
}
