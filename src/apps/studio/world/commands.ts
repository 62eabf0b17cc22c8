// What the keys and the inspector's buttons do with the chosen items.
import { redo, undo } from '../files/undoing.ts';
import { select, setView, useView } from '../shell/view.ts';
import { isWithin } from '../text/problems.ts';
import { copyItems, rotate } from './arranging.ts';
import { crowdParts, currentDraft, floorIndex, type Item } from './items.ts';
import { removeItems } from './naming.ts';

/** Those on the floor in view that the present editor is for. */
export function choosableItems(): Item[] {
  const { mode, crowd } = useView.getState();
  const draft = currentDraft();
  const own = crowdParts()[crowd]?.path;
  const fits = ({ home, part }: Item): boolean =>
    home === 'spawn' ? mode === 'crowd' && own !== undefined && isWithin(part.path, own) : mode === 'world';
  return draft.things.filter((item) => item.floors.includes(floorIndex(draft)) && fits(item));
}

export function chosenItems(): Item[] {
  const keys = new Set(useView.getState().selection);
  return choosableItems().filter(({ key }) => keys.has(key));
}

let clipboard = { items: [] as Item[], pastes: 0 };

export const removeChosen = (): void => void removeItems(chosenItems());
export const rotateChosen = (degrees: number): void => rotate(chosenItems(), degrees);
export const duplicateChosen = (): void => copyItems(currentDraft(), chosenItems(), { x: 1, y: -1 });
export const chooseAll = (): void => select(...choosableItems().map(({ part }) => part));

export function copyChosen(): void {
  if (chosenItems().length > 0) clipboard = { items: chosenItems(), pastes: 0 };
}

export function paste(): void {
  const { mode } = useView.getState();
  const items = clipboard.items.filter(({ home }) => mode === (home === 'spawn' ? 'crowd' : 'world'));
  const metres = ++clipboard.pastes;
  copyItems(currentDraft(), items, { x: metres, y: -metres });
}

/** Items are chosen by their rows, which an undo may shift. */
async function keepingChoice(travel: () => Promise<unknown>): Promise<void> {
  const [chosen, before] = [chosenItems(), choosableItems().length];
  await travel();
  const items = choosableItems();
  const present = new Set(items.map(({ key }) => key));
  if (chosen.length === 0 || (items.length === before && chosen.every(({ key }) => present.has(key)))) return;
  const signOf = ({ home, part }: Item): string => JSON.stringify([home, part.value]);
  const keys = new Map(items.map((item) => [signOf(item), item.key]));
  setView({ selection: chosen.flatMap((item) => keys.get(signOf(item)) ?? []) });
}

export const undoStep = (): void => void keepingChoice(undo);
export const redoStep = (): void => void keepingChoice(redo);
