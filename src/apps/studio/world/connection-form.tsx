// Stairs, ramps, escalators and lifts.
import type { ReactNode } from 'react';
import { figure } from '../../../report.ts';
import { Check, Field, Numbers, Select, TextInput } from '../controls/fields.tsx';
import { edit } from '../text/part.ts';
import { useErrorAt } from '../text/problems.ts';
import { lengthOf } from './flights.ts';
import { numberIn, type Draft, type Item } from './items.ts';
import { renameItem } from './naming.ts';
import { pointOf } from './shapes.ts';

/** Metres on the plan for each metre of rise, which building codes commonly ask of a ramp. */
const GENTLE = 12;

const Flag = ({
  label,
  item: { part },
  name,
  usual,
}: {
  label: string;
  item: Item;
  name: string;
  usual: boolean;
}): ReactNode => (
  <Check
    label={label}
    isOn={Boolean(part.at(name).value ?? usual)}
    onChange={(isOn) => part.at(name).set(isOn === usual ? undefined : isOn)}
  />
);

export function FlightForm({ item, draft }: { item: Item; draft: Draft }): ReactNode {
  const { part, pins, floors } = item;
  const type = ['escalator', 'ramp'].find((key) => part.at(key).value) ?? 'stairs';
  const fault = useErrorAt(part);
  const rise = Math.abs(draft.floors[floors[1]].elevation - draft.floors[floors[0]].elevation);
  // Each turn has a level landing.
  const run = lengthOf(pins.map((pin) => pointOf(pin)!)) - (pins.length - 2) * numberIn(part.at('width'), 1.5);
  const setType = (next: string): void =>
    edit(() => {
      if (type !== 'stairs') part.at(type).set(undefined);
      if (next !== 'stairs') part.at(next).set(true);
    });
  const landing = (end: string, label: string): ReactNode => (
    <Select
      label={label}
      value={part.at(end, 'floor').text}
      options={draft.floors.map(({ name }) => name)}
      onChange={(floor) => part.at(end, 'floor').set(floor)}
    />
  );
  return (
    <>
      <div className="fields">
        <TextInput label="Name" value={part.at('name').text} onCommit={(name) => renameItem(item, name)} />
        <Select
          label="Type"
          value={type}
          options={['stairs', 'ramp', ...(pins.length > 2 ? [] : ['escalator'])]}
          onChange={setType}
        />
        {landing('from', 'From')}
        {landing('to', 'To')}
        <Field label="Width" unit="metres" part={part.at('width')} placeholder="1.5 m" />
        {type !== 'escalator' && (
          <Select
            label="Taken"
            value={part.at('oneWay').text}
            options={[
              ['', 'both ways'],
              ['up', 'only up'],
              ['down', 'only down'],
            ]}
            onChange={(way) => part.at('oneWay').set(way || undefined)}
          />
        )}
        <Field label="Admits" part={part.at('admits')} placeholder="everyone" isList />
        <Flag label="Open" item={item} name="open" usual />
      </div>
      {fault && <p className="fault">{fault}</p>}
      {rise > 0 && run > 0 && (
        <p className="note">
          It rises {figure(rise, 1)} m in {figure(run, 1)} m, which is 1 in {figure(run / rise, 1)}.
          {type === 'ramp' &&
            run / rise < GENTLE &&
            ` A ramp for wheelchairs is usually no steeper than 1 in ${GENTLE}.`}{' '}
          Drag its ends or its turns on the plan to reshape it.
        </p>
      )}
    </>
  );
}

export function LiftForm({ item }: { item: Item }): ReactNode {
  const { part } = item;
  return (
    <>
      <div className="fields">
        <TextInput label="Name" value={part.at('name').text} onCommit={(name) => renameItem(item, name)} />
        <Field label="Capacity, in people" part={part.at('capacity')} placeholder="8" />
        <Numbers part={part.at('at')} labels={['X', 'Y']} />
        <Field label="Speed" unit="speed" part={part.at('speed')} placeholder="1 m/s" />
        <Field label="Time at each floor" unit="seconds" part={part.at('stop')} placeholder="8 s" />
        <Field label="Stops at" part={part.at('floors')} placeholder="every floor" isList />
      </div>
      <div>
        <Flag label="Open" item={item} name="open" usual />
        <Flag label="People may flee by it" item={item} name="evacuation" usual={false} />
      </div>
    </>
  );
}
