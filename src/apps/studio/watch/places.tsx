// The overview's tables of places: queues, rooms, clearance and stops.
import type { ReactNode } from 'react';
import { clearanceTable, figure, lengthOfTime, stopTable, type Table } from '../../../report.ts';
import { Figures } from '../controls/figures.tsx';
import type { Insight } from '../engine/frame.ts';
import type { Waits } from '../engine/hold-ups.ts';
import { lookAt } from '../plan/camera.ts';
import { useRun } from '../run/state.ts';
import { setView, useView } from '../shell/view.ts';

const [MOST_QUEUES, MOST_ROWS] = [8, 200];
/** Seconds. A place where nobody has waited so long has had no queue. */
const LEAST_WAIT = 3;

/** Opens the card of an object, an area, a lift or stairs, and shows a floor that it is on: that of its queue, if it has one. */
export function inspect(handle: number): void {
  const { objects, connections } = useRun.getState().layout!;
  const floors = [...objects, ...connections].flatMap((one) =>
    one.handle !== handle ? [] : 'floors' in one ? one.floors : one.floor,
  );
  const floor =
    useRun.getState().insight?.waits.find((waits) => waits.handle === handle)?.floor ?? useView.getState().floor;
  setView({ thing: handle, floor: floors.includes(floor) ? floor : (floors[0] ?? floor) });
}

/** A gap has no card, so the plan goes to it. */
function showQueue({ handle, at, floor }: Waits): void {
  if (handle !== undefined) return inspect(handle);
  setView({ floor, is3d: false });
  lookAt(at);
}

const Section = ({
  title,
  table,
  onChoose,
}: {
  title: string;
  table: Table;
  onChoose?(row: number): void;
}): ReactNode =>
  table.length > 1 && (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div className="scroll" tabIndex={table.length > 10 ? 0 : undefined}>
        <Figures label={title} table={table.slice(0, MOST_ROWS)} onChoose={onChoose} />
      </div>
    </section>
  );

export function Places({ insight: { summary, waits, rooms } }: { insight: Insight }): ReactNode {
  const { objects = [], floors = [] } = useRun((state) => state.layout) ?? {};
  const byHandle = new Map(objects.map((object) => [object.handle, object]));
  const { doses, vehicles = [] } = summary;
  const notable = waits.filter(({ wait, longest }) => Math.max(wait, longest ?? 0) >= LEAST_WAIT).slice(0, MOST_QUEUES);
  const queues = notable.map(({ name, waiting, wait, mean }) => [
    name,
    figure(waiting.length),
    waiting.length > 0 ? lengthOfTime(Math.round(wait)) : '–',
    lengthOfTime(mean && Math.round(mean)),
  ]);
  const occupied = rooms.map(({ handle, people }) => {
    const { name = '', floor = 0 } = byHandle.get(handle) ?? {};
    return [name, floors.length > 1 ? floors[floor].name : '', figure(people.length)];
  });
  const exposure = doses && [
    ['Highest dose', figure(doses.highest, 3)],
    ['People with 0.3 or more', figure(doses.overLimit)],
    ['Incapacitated', figure(doses.incapacitated)],
  ];
  return (
    <>
      <Section
        title="Queues at doors and lifts"
        table={[['Place', 'Now', 'First for', 'Mean wait'], ...queues]}
        onChoose={(row) => showQueue(notable[row])}
      />
      <Section title="Smoke" table={[['Exposure', 'So far'], ...(exposure ?? [])]} />
      <Section title="Clearance" table={clearanceTable(summary)} />
      <Section title="Stops" table={stopTable(vehicles).map((row) => row.slice(0, -1))} />
      <Section
        title="In each room"
        table={[['Room', floors.length > 1 ? 'Floor' : '', 'People'], ...occupied]}
        onChoose={(row) => inspect(rooms[row].handle)}
      />
    </>
  );
}
