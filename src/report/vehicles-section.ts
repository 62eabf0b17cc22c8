// The report's part on trains and buses.
import type { VehicleRecord } from '../engine/simulation/api.ts';
import { html, type Markup } from './markup.ts';
import { table } from './page-parts.ts';
import { figure, lengthOfTime, momentOf, stopTable } from './wording.ts';

/** The page lists this many; summary.json has them all. */
const MOST_LISTED = 300;

export function vehiclesSection(vehicles: readonly VehicleRecord[], starts: number | undefined): Markup {
  const moment = (time: number | null): string => (time === null ? '–' : momentOf(time, starts));
  const rows = vehicles
    .slice(0, MOST_LISTED)
    .map(({ stop, line, scheduled, arrived, departed, off, on, leftBehind, timeToClear }) => [
      line ? `${stop} (${line})` : stop,
      ...[moment(scheduled), arrived === null ? 'cancelled' : moment(arrived), moment(departed)],
      ...[off, on, leftBehind].map((count) => figure(count)),
      lengthOfTime(timeToClear),
    ]);
  return html`<section id="vehicles">
    <h2>Vehicles</h2>
    <p>A platform is clear once all who got off have left it. Its density is among the measuring areas.</p>
    ${table(stopTable(vehicles))}
    <div class="diaries">
      <details ${rows.length <= 12 && 'open'}>
        <summary>${vehicles.length > MOST_LISTED ? `The first ${MOST_LISTED} vehicles` : 'Each vehicle'}</summary>
        ${table([['Stop', 'Due out', 'Arrived', 'Departed', 'Got off', 'Got on', 'Left behind', 'Clear after'], ...rows])}
      </details>
    </div>
  </section>`;
}
