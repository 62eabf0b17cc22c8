// Changes to the running world.
import type { Region } from '../../../geometry.ts';
import type { ObjectDescription, WorldObject } from '../../../index.ts';
import type { Target } from '../engine/frame.ts';
import { act } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { setView, useView } from '../shell/view.ts';
import { freeName } from '../text/part.ts';
import { writtenShape } from '../world/shapes.ts';
import { askObjectName } from '../world/tools.ts';
import { namesInUse } from './keeping-changes.ts';

function targetOf(thing: ObjectDescription): Target {
  const first = useRun.getState().resolution?.world?.layout.objects.find(({ handle }) => handle === thing.handle);
  const { name, id, floor, at } = first ?? thing;
  return { name, id, floor, at };
}

export async function addObjectOn(region: Region): Promise<void> {
  const typed = await askObjectName(region);
  const { layout, resolution } = useRun.getState();
  if (!typed || !layout) return;
  const { floor } = useView.getState();
  const name = freeName(typed, [...layout.objects.map((entity) => entity.name), ...namesInUse()]);
  const kind = [...(resolution?.world?.kinds ?? []), 'hazard'].find((known) => known === typed.toLowerCase());
  const object = {
    name,
    ...(kind && { kind }),
    shape: writtenShape([region]),
    ...(floor > 0 && { floor: layout.floors[floor].name }),
  };
  setView({ tool: 'select' });
  await act({ type: 'add', object: object as WorldObject, label: `Added ${name}` });
}

export function removeThing(thing: ObjectDescription): Promise<void> {
  setView({ thing: undefined });
  return act({
    type: 'remove',
    handle: thing.handle,
    label: `Removed ${thing.name}`,
    target: targetOf(thing),
  });
}

export function setAttribute(
  thing: ObjectDescription,
  name: string,
  value: string | number | boolean,
  label?: string,
): Promise<void> {
  return act({
    type: 'set',
    handle: thing.handle,
    attributes: { [name]: value },
    label: label ?? `${thing.name}.${name} = ${value}`,
    target: targetOf(thing),
  });
}

export const setAlarm = (isOn: boolean): Promise<void> =>
  act({ type: 'alarm', isOn, label: isOn ? 'Sounded the alarm' : 'Gave the all clear' });
