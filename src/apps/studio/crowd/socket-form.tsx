// Where and when a crowd comes into this world.
import { LogIn, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { Check, Field, Select } from '../controls/fields.tsx';
import { select, setView, useView } from '../shell/view.ts';
import type { Part } from '../text/part.ts';
import { useDraft } from '../world/items.ts';
import { removeParts } from '../world/naming.ts';
import { shapeOf } from '../world/shapes.ts';

function SpawnForm({ spawn, number }: { spawn: Part; number: number }): ReactNode {
  const { things } = useDraft();
  const isChosen = useView(({ selection }) => selection.includes(spawn.key));
  const area = spawn.at('area');
  const isNamed = area.text !== '' && shapeOf(area) === undefined;
  const [stop, catches] = [spawn.at('stop').text, spawn.at('catches').text];
  const title = stop
    ? `Off each vehicle at ${stop}`
    : catches
      ? `For each vehicle at ${catches}`
      : isNamed
        ? area.text
        : area.exists || spawn.at('at').exists
          ? `Entrance ${number}`
          : 'All over the floors';
  const areas = things.filter(({ home }) => home === 'areas').map(({ name }) => name);
  const show = (): void => {
    select(spawn);
    setView({ floor: things.find(({ key }) => key === spawn.key)?.floors[0] ?? 0 });
  };
  return (
    <div
      className={`card spawn ${isChosen ? 'chosen' : ''}`}
      role="group"
      aria-label={`Entrance ${number}`}
      ref={(card) => void (isChosen && card?.scrollIntoView({ block: 'nearest' }))}
    >
      <div className="line">
        <button className="twig" onClick={show}>
          <LogIn /> <b>{title}</b>
        </button>
        <Check
          label="At random"
          isOn={spawn.at('arrivals').text === 'poisson'}
          onChange={(isOn) => spawn.at('arrivals').set(isOn ? 'poisson' : undefined)}
        />
        <IconButton icon={Trash2} label="Remove the entrance" onClick={() => removeParts([spawn])} />
      </div>
      <div className="fields four">
        {!stop && !catches && <Field label="Rate" unit="rate" part={spawn.at('rate')} placeholder="at once" />}
        <Field label="Count" part={spawn.at('count')} placeholder="endless" />
        <Field label="From" unit="minutes" part={spawn.at('from')} placeholder="start" />
        <Field label="Until" unit="minutes" part={spawn.at('until')} placeholder="end" />
        {area.exists && areas.length > 0 && isChosen && (
          <Select
            label="In the area"
            value={isNamed ? area.text : 'as drawn'}
            options={areas}
            isWide
            onChange={(name) => area.set(name)}
          />
        )}
      </div>
    </div>
  );
}

export const SocketForm = ({ socket }: { socket: Part }): ReactNode => (
  <>
    {socket.at('spawn').rows.map((spawn, i) => (
      <SpawnForm key={spawn.key} spawn={spawn} number={i + 1} />
    ))}
    <button className="adder" onClick={() => setView({ tool: 'Entrance' })}>
      <Plus /> Draw an entrance
    </button>
    <div className="fields">
      <Field label="Most at once" part={socket.at('cap')} placeholder="no limit" />
      <Field label="Only while" part={socket.at('when')} placeholder="always" isList isWide={false} />
    </div>
  </>
);
