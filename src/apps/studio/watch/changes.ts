// Changes to the running world, and writing them into the scenario.
import type { Region } from '../../../geometry.ts';
import type { ObjectDescription, WorldObject } from '../../../index.ts';
import type { TimedAct } from '../engine/frame.ts';
import { act } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { setView, useView } from '../shell/view.ts';
import { isSame } from '../text/data.ts';
import { edit, freeName, type Part } from '../text/part.ts';
import { scenarioPart } from '../world/items.ts';
import { writtenShape } from '../world/shapes.ts';
import { askObjectName } from '../world/tools.ts';

const callingOf = ({ id, name }: ObjectDescription): string => id ?? name;

export async function addObjectOn(region: Region): Promise<void> {
  const typed = await askObjectName(region);
  const { layout, resolution } = useRun.getState();
  if (!typed || !layout) return;
  const { floor } = useView.getState();
  const name = freeName(
    typed,
    layout.objects.map((entity) => entity.name),
  );
  const kind = [...(resolution?.world?.kinds ?? []), 'hazard'].find((known) => known === typed.toLowerCase());
  const object = {
    name,
    ...(kind && { kind }),
    shape: writtenShape([region]),
    ...(floor > 0 && { floor: layout.floors[floor].name }),
  };
  setView({ tool: 'select' });
  await act({ type: 'add', object: object as WorldObject, label: `Added ${name}`, event: { add: object } });
}

export function removeThing(thing: ObjectDescription): Promise<void> {
  setView({ thing: undefined });
  return act({
    type: 'remove',
    handle: thing.handle,
    label: `Removed ${thing.name}`,
    event: { remove: callingOf(thing) },
  });
}

export function setAttribute(
  thing: ObjectDescription,
  name: string,
  value: string | number | boolean,
  label?: string,
): Promise<void> {
  const set = `\`${callingOf(thing)}\`.${name} = ${typeof value === 'string' ? `'${value}'` : value}`;
  return act({
    type: 'set',
    handle: thing.handle,
    attributes: { [name]: value },
    label: label ?? set.replaceAll('`', ''),
    event: { set },
  });
}

export const setAlarm = (isOn: boolean): Promise<void> =>
  act({ type: 'alarm', isOn, label: isOn ? 'Sounded the alarm' : 'Gave the all clear', event: { alarm: isOn } });

/** The scenario's list that would hold it, and the row. */
function writtenAct({ time: exact, act: change }: TimedAct): [list: Part, row: object] {
  const time = Number(exact.toFixed(1));
  return change.type === 'say'
    ? [scenarioPart().at('replay'), { time, text: change.text }]
    : [scenarioPart().at('events'), { at: time, ...change.event }];
}

export function isKept(timed: TimedAct): boolean {
  const [list, row] = writtenAct(timed);
  return list.rows.some(({ value }) => isSame(value, row));
}

export function keepChanges(acts: TimedAct[]): void {
  edit(() => {
    for (const [list, row] of acts.map(writtenAct)) list.append(row);
  });
}
