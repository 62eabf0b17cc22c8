// The tools of each mode.
import { MousePointer2, Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { focusPlan } from '../plan/hand.ts';
import { isAttached, useRun } from '../run/state.ts';
import { addObjectOn, setAlarm } from '../watch/changes.ts';
import type { Tool } from '../world/tool.ts';
import { TOOLS } from '../world/tools.ts';
import { reporting, setView, type Mode } from './view.ts';

const ADDING: Tool = {
  ...TOOLS.find(({ name }) => name === 'Object')!,
  name: 'Add an object',
  modes: ['watch'],
  finish: addObjectOn,
};

export const toolsOf = (mode: Mode): Tool[] =>
  (isAttached() ? [] : [...TOOLS, ADDING]).filter(({ modes }) => modes.includes(mode));

/** The plan takes the keys, so that a tool can be used at once. */
export function takeTool(tool: string): void {
  setView(tool === 'select' ? { tool } : { tool, selection: [], is3d: false });
  focusPlan();
}

function AlarmButton(): ReactNode {
  const isAlarmed = useRun(({ frame }) => frame?.isAlarmed);
  return (
    <button
      className="alarm"
      aria-pressed={isAlarmed}
      disabled={isAlarmed === undefined}
      onClick={() => void reporting(setAlarm(!isAlarmed))}
    >
      <Siren /> {isAlarmed ? 'Give the all clear' : 'Sound the alarm'}
    </button>
  );
}

export const ToolBar = ({ mode, tool }: { mode: Mode; tool?: Tool }): ReactNode => (
  <div className="float" role="toolbar" aria-label="Tools">
    <IconButton icon={MousePointer2} label="Select" keys="V" aria-pressed={!tool} onClick={() => takeTool('select')} />
    {toolsOf(mode).map(({ name, icon, key }) => (
      <IconButton
        key={name}
        icon={icon}
        label={name}
        keys={key.toUpperCase()}
        aria-pressed={name === tool?.name}
        onClick={() => takeTool(name)}
      />
    ))}
    {mode === 'watch' && <AlarmButton />}
  </div>
);
