// The keys that work anywhere.
import { STEP } from '../../../index.ts';
import { seek, stepBy, togglePlaying } from '../run/session.ts';
import { changeSpeed } from '../watch/transport.tsx';
import { chooseNextPerson } from '../watch/watching-hand.ts';
import {
  chooseAll,
  copyChosen,
  duplicateChosen,
  paste,
  removeChosen,
  rotateChosen,
  undoStep,
  redoStep,
} from '../world/commands.ts';
import { saveOpen } from './saving.ts';
import { shownPlan } from './shown-plan.ts';
import { takeTool, toolsOf } from './tool-bar.tsx';
import { setMode, setView, useView } from './view.ts';
import { zoom, zoomToFit } from './zooming.ts';

type Binding = [keys: string, act: () => void];

function backOut(): void {
  if (useView.getState().tool !== 'select') setView({ tool: 'select' });
  else setView({ selection: [], person: undefined, thing: undefined });
}

function cut(): void {
  copyChosen();
  removeChosen();
}

const climb = (by: number): void =>
  setView(({ floor }) => ({ floor: shownPlan().floors[floor + by] ? floor + by : floor }));

/** Each line of the help, and its keys. */
export const SHORTCUTS: [does: string, ...bindings: Binding[]][] = [
  ['World, crowd, watch', ['1', () => setMode('world')], ['2', () => setMode('crowd')], ['3', () => setMode('watch')]],
  ['Show the text', ['T', () => setView(({ showsText }) => ({ showsText: !showsText }))]],
  ['Save', ['Ctrl+S', saveOpen]],
  ['Undo, redo', ['Ctrl+Z', undoStep], ['Ctrl+Shift+Z', redoStep], ['Ctrl+Y', redoStep]],
  ['Select, back out', ['V', () => takeTool('select')], ['Escape', backOut]],
  ['Copy, cut, paste', ['Ctrl+C', copyChosen], ['Ctrl+X', cut], ['Ctrl+V', paste]],
  ['Duplicate, choose all', ['Ctrl+D', duplicateChosen], ['Ctrl+A', chooseAll]],
  ['Rotate by 90° or 15°', ['R', () => rotateChosen(90)], ['Shift+R', () => rotateChosen(15)]],
  ['Delete', ['Delete', removeChosen], ['Backspace', removeChosen]],
  ['Play or pause, restart', ['Space', togglePlaying], ['Home', () => seek(0)]],
  ['Step back, step on', [',', () => stepBy(-STEP)], ['.', () => stepBy(STEP)]],
  ['Slower, faster', ['[', () => changeSpeed(-1)], [']', () => changeSpeed(1)]],
  ['Next person, previous', ['P', () => chooseNextPerson(1)], ['Shift+P', () => chooseNextPerson(-1)]],
  ['Zoom in, out, fit', ['+', () => zoom(1.4)], ['-', () => zoom(1 / 1.4)], ['0', zoomToFit]],
  ['Floor up, down', ['PageUp', () => climb(1)], ['PageDown', () => climb(-1)]],
  ['This list', ['?', () => setView({ dialog: 'shortcuts' })]],
];

const BINDINGS = new Map(SHORTCUTS.flatMap(([, ...bindings]) => bindings));

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(key);
  const name = isLetter ? key.toUpperCase() : ({ ' ': 'Space', '=': '+' }[key] ?? key);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && isLetter ? 'Shift+' : ''}${name}`;
}

/** A control keeps the keys that it has a use for. */
function isForControl(target: Element, name: string): boolean {
  if (name === 'Ctrl+S') return false;
  if (target.closest('dialog') || document.querySelector(':popover-open')) return true;
  if (/^Ctrl\+(Shift\+)?[ZY]$/.test(name)) return target.matches('input:not([type], [data-settled]), .console *');
  if (target.matches('input:not([type]), select, .cm-content')) return true;
  if (name === 'Ctrl+C') return getSelection()?.isCollapsed === false;
  return name === 'Space'
    ? target.matches('button, [type=checkbox]')
    : /^(Home|Page)/.test(name) && target.matches('input');
}

export function onKey(event: KeyboardEvent): void {
  const name = nameOf(event);
  if (event.defaultPrevented || event.altKey || isForControl(event.target as Element, name)) return;
  const tool = toolsOf(useView.getState().mode).find(({ key }) => key.toUpperCase() === name);
  const act = tool ? () => takeTool(tool.name) : BINDINGS.get(name);
  if (!act) return;
  event.preventDefault();
  act();
}
