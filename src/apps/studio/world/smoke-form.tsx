// An area of smoke: its air, and the events that change it.
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { figure } from '../../../report.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Field, TextInput } from '../controls/fields.tsx';
import { edit, freeName } from '../text/part.ts';
import { takenNames } from './arranging.ts';
import { numberIn, scenarioPart, type Draft, type Item } from './items.ts';
import { renameItem } from './naming.ts';
import { eventsChanging, spelt } from './references.ts';

export function SmokeForm({ item, draft, children }: { item: Item; draft: Draft; children: ReactNode }): ReactNode {
  const { part } = item;
  const written = part.at('name').text;
  const extinction = numberIn(part.at('extinction'), 0);
  const thicken = (): void =>
    edit(() => {
      const name = written || freeName('smoke 1', takenNames(draft));
      if (!written) part.at('name').set(name);
      const set = [`${spelt(name)}.extinction += 0.4`, `${spelt(name)}.co += 150`];
      scenarioPart().at('events').append({ at: '30 s', every: '20 s', until: '4 min', set });
    });
  return (
    <>
      <TextInput label="Name" value={written} onCommit={(name) => renameItem(item, name)} />
      {children}
      <h3>Air at the start</h3>
      <div className="fields">
        <Field label="Extinction, per m" part={part.at('extinction')} placeholder="0" />
        <Field label="Carbon monoxide, ppm" part={part.at('co')} placeholder="0" />
        <Field label="Carbon dioxide, %" part={part.at('co2')} placeholder="0.04" />
        <Field label="Oxygen, %" part={part.at('o2')} placeholder="20.9" />
      </div>
      <p className="note">
        {extinction > 0 ? `People see ${figure(3 / extinction, 1)} m in it.` : 'It is clear.'} They notice smoke from
        0.3 per m, and flee at once from 1 per m.
      </p>
      <h3>Over time</h3>
      {(written ? eventsChanging(written, scenarioPart()) : []).map((event, i) => (
        <div key={event.key} className="card spawn" role="group" aria-label={`Change ${i + 1}`}>
          <div className="line">
            <b className="grow">Change {i + 1}</b>
            <IconButton icon={Trash2} label="Remove the change" onClick={() => event.remove()} />
          </div>
          <div className="fields three">
            <Field label="At" unit="minutes" part={event.at('at')} />
            <Field label="Again every" unit="seconds" part={event.at('every')} placeholder="never" />
            <Field label="Until" unit="minutes" part={event.at('until')} placeholder="end" />
            <Field label="Sets" part={event.at('set')} isList />
          </div>
        </div>
      ))}
      <button className="adder" onClick={thicken}>
        <Plus /> Make it thicken
      </button>
    </>
  );
}
