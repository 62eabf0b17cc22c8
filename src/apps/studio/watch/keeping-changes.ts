// Writing the changes that were made to a run into its scenario, as events and as what was said.
import { isBareShape, nameKey } from '../../../format.ts';
import { distance } from '../../../geometry.ts';
import { STEP, type Value } from '../../../index.ts';
import { middleOf } from '../../../render.ts';
import { addCrowd, savedCrowds } from '../crowd/adding.ts';
import type { Target, TimedAct } from '../engine/frame.ts';
import { kindOf } from '../files/catalogue.ts';
import { undo } from '../files/undoing.ts';
import { useWorkspace } from '../files/workspace.ts';
import { ask, seek } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { warn } from '../shell/view.ts';
import { isSame } from '../text/data.ts';
import { edit, freeName, type Part } from '../text/part.ts';
import { currentDraft, editedDraft, scenarioPart, type Draft, type Item } from '../world/items.ts';
import { spelt } from '../world/references.ts';
import { forgetChanges } from './remembering.ts';

const allChanges = (): TimedAct[] => {
  const { dropped, frame } = useRun.getState();
  return [...dropped, ...(frame?.acts ?? [])];
};

const addedByEvents = (): Part[] =>
  scenarioPart()
    .at('events')
    .rows.flatMap((event) => event.at('add').rows);

/** The names and ids of all that is in the world at any time. */
export const namesInUse = (draft = currentDraft()): string[] => [
  ...(useRun.getState().resolution?.world?.layout.objects.map(({ name }) => name) ?? []),
  ...draft.things.flatMap(({ name, part }) => [name, part.at('id').text]),
  ...addedByEvents().flatMap((object) => [object.at('name').text, object.at('id').text]),
  ...allChanges().flatMap(({ act }) => (act.type === 'add' ? String(act.object.name) : [])),
];

/** What an event can call a thing. One that shares its name needs an id, which `mayGiveId` lets it be given. */
function callingOf({ name, id, floor, at: [x, y] }: Target, draft: Draft, mayGiveId: boolean): string | undefined {
  const isSo = (other: string): boolean => nameKey(other) === nameKey(name);
  const items = draft.things.filter((item) => (item.home === 'objects' || item.home === 'areas') && isSo(item.name));
  const loaded = useRun.getState().resolution?.world?.layout.objects.filter((object) => isSo(object.name)) ?? [];
  const added = addedByEvents().filter((object) => isSo(object.at('name').text));
  const connections = useRun.getState().resolution?.world?.layout.connections ?? [];
  if (
    connections.some((one) => isSo(one.name) || isSo(`${one.name} (${one.type === 'lift' ? 'lift' : 'stairs'})`)) &&
    loaded.length === 0
  )
    return name;
  const namesakes = Math.max(items.length, loaded.length) + added.length;
  if (id !== undefined) return namesInUse(draft).includes(id) || loaded.some((one) => one.id === id) ? id : undefined;
  if (namesakes < 2) return namesakes === 1 ? name : undefined;
  const away = (item: Item): number => distance(middleOf(item), { x, y }) + (item.floors[0] === floor ? 0 : 1e6);
  const [item] = items.length === namesakes ? items.toSorted((a, b) => away(a) - away(b)) : [];
  if (!item || item.part.at('id').exists || !mayGiveId) return item?.part.at('id').text || undefined;
  const fresh = freeName(name, namesInUse(draft));
  const entity =
    item.home === 'areas' && isBareShape(item.part.value) ? item.part.assuming({ shape: item.part.value }) : item.part;
  entity.at('id').set(fresh);
  return fresh;
}

const literal = (value: Value): string => (typeof value === 'string' ? `'${value}'` : String(value));

/** The scenario's list that would hold it, and the row. Nothing if the scenario has no way to name its thing. */
function writtenAct({ time: exact, act }: TimedAct, isKeeping: boolean): [list: Part, row: object] | undefined {
  const time = Number(exact.toFixed(1));
  const event = (change: object): [Part, object] => [scenarioPart().at('events'), { at: time, ...change }];
  if (act.type === 'say') return [scenarioPart().at('replay'), { time, text: act.text }];
  if (act.type === 'alarm') return event({ alarm: act.isOn });
  if (act.type === 'add') return event({ add: act.object });
  const calling = callingOf(act.target!, isKeeping ? editedDraft() : currentDraft(), isKeeping);
  if (calling === undefined) return undefined;
  if (act.type === 'remove') return event({ remove: calling });
  const [[attribute, value]] = Object.entries(act.attributes);
  return event({ set: `${spelt(calling)}.${spelt(attribute)} = ${literal(value)}` });
}

export function isKept(timed: TimedAct): boolean {
  const [list, row] = writtenAct(timed, false) ?? [];
  return list?.rows.some(({ value }) => isSame(value, row)) ?? false;
}

export const unkeptChanges = (): TimedAct[] => allChanges().filter((timed) => !isKept(timed));

/** Once they are saved they are the scenario's own, and editing them does not make them unkept. */
export const forgetKept = (): void =>
  useRun.setState(({ dropped }) => ({ dropped: dropped.filter((timed) => !isKept(timed)) }));

/** A world by itself first gets a scenario with visitors. The run then shows the last of the changes. */
export async function keepChanges(acts: TimedAct[]): Promise<void> {
  const { file } = scenarioPart();
  const time = Math.max(useRun.getState().frame?.time ?? 0, ...acts.map((timed) => timed.time + 2 * STEP));
  if (kindOf(file) !== 'scenario') {
    await addCrowd(savedCrowds().find(({ name }) => name === 'visitors')!);
    if (scenarioPart().file === file) return;
    forgetChanges(file, acts);
    useRun.setState({ dropped: acts });
    await ask(async () => undefined);
  }
  const [left, before] = [[] as string[], useWorkspace.getState().past];
  const wasSound = useRun.getState().resolution?.errors.length === 0;
  edit(() => {
    for (const timed of acts) {
      const [list, row] = writtenAct(timed, true) ?? [];
      if (list) list.append(row);
      else left.push(timed.act.label);
    }
  });
  if (left.length > 0) warn(`Not kept, since the scenario has no one thing of that name: ${left.join(', ')}.`);
  await ask(async () => undefined);
  const [error] = useRun.getState().resolution?.errors ?? [];
  if (!wasSound || !error) return seek(time);
  if (useWorkspace.getState().past !== before) await undo();
  throw new Error(`Nothing was kept, since the scenario would not load: ${error.message}`);
}
