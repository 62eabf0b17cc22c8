// Further events for a saved run.
import { fieldKey, secondsAt, type Calendar } from '../core/input/fields.ts';
import { InputError, refuse } from '../core/input/input-error.ts';
import { parse } from '../core/input/parse.ts';
import { overridden, rowsOf, rowsUnder, withRows } from '../scenario/overrides.ts';
import { events as eventsSchema, scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';

/** An event with no time and no condition happens now, and one that only repeats counts from now. */
function timed(events: Scenario['events'], now: number, calendar: Calendar): object[] {
  return (rowsOf(events) as object[]).map((written, i) => {
    const given = Object.keys(written).filter((key) => written[key as keyof object] !== null);
    const hasTime = given.some((key) => ['at', 'every', 'when'].includes(fieldKey(key)));
    const event = hasTime || typeof written !== 'object' ? written : overridden(written, { at: now });
    const [{ at, every }] = parse(eventsSchema, event, ['events', i]);
    if (at !== undefined && secondsAt(at, calendar, ['events', i, 'at']) < now - 1e-6)
      refuse(['events', i, 'at'], `this is before the snapshot, at ${now} s: times count from the start of the run`);
    return at === undefined && every !== undefined ? overridden(written, { at: now + every }) : event;
  });
}

/** Starts a scenario, saved at a `time`, with more events. Their faults are numbered as they were given. */
export async function fork<T>(
  scenario: Scenario,
  time: number,
  events: Scenario['events'],
  start: (forked: Scenario) => Promise<T>,
): Promise<T> {
  const earlier = rowsUnder(scenario, 'events');
  const further = timed(events, time, parse(scenarioSchema, scenario));
  try {
    return await start(withRows(scenario, 'events', further));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const renumbered = error.problems.map((problem) => {
      const [key, index, ...rest] = problem.path;
      return key === 'events' ? { ...problem, path: [key, Number(index) - earlier.length, ...rest] } : problem;
    });
    throw new InputError(renumbered);
  }
}
