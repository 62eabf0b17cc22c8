// The chosen items of the world.
import { ArrowLeft, Copy, RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBareShape, nameKey } from '../../../format.ts';
import { ROOM_USES } from '../../../plans.ts';
import { IconButton } from '../controls/buttons.tsx';
import { CountField, Field, Numbers, Select, TextInput } from '../controls/fields.tsx';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { reporting, select, setView } from '../shell/view.ts';
import { type Part } from '../text/part.ts';
import { duplicateChosen, removeChosen, rotateChosen } from './commands.ts';
import { FlightForm, LiftForm } from './connection-form.tsx';
import { takingGap } from './gaps.ts';
import { currentDraft, stopAt, type Draft, type Item } from './items.ts';
import { renameItem } from './naming.ts';
import { isScenario } from './place-tools.ts';
import { ServicesForm } from './services-form.tsx';
import { SmokeForm } from './smoke-form.tsx';
import { setStaff, staffOf } from './staffing.ts';
import { StopForm } from './stop-form.tsx';

const MOST_STAFF = 50;

function ShapeFields({ item }: { item: Item }): ReactNode {
  const onSet = (part: Part, value: unknown): void => takingGap([item], () => part.set(value));
  return item.shape ? (
    <div className="fields four">
      <Numbers part={item.shape.at('rect')} labels={['X', 'Y', 'Width', 'Depth']} onSet={onSet} />
      <Numbers part={item.shape.at('circle')} labels={['X', 'Y', 'Radius']} />
    </div>
  ) : (
    <div className="fields four">
      <Numbers part={item.part.at('at')} labels={['X', 'Y']} />
    </div>
  );
}

/** An ordinary word becomes its sense in the lexicon, such as `sofa.n.01`. */
async function setKind(kind: Part, word: unknown, known: string[]): Promise<void> {
  const isNew = typeof word === 'string' && !word.includes('.') && !known.some((one) => nameKey(one) === nameKey(word));
  const isWritten = isNew && currentDraft().world.at('kinds', word).exists;
  kind.set((isNew && !isWritten && (await ask((engine) => engine.senseOf(word)))) || word);
}

/** A room's use is its first property. */
function RoomUse({ properties }: { properties: Part }): ReactNode {
  const use = properties.rows.find(({ text }) => ROOM_USES.includes(nameKey(text)));
  function setUse(next: string): void {
    if (use) use.set(next || undefined);
    else properties.set([next, ...properties.rows.map(({ value }) => value)]);
  }
  return (
    <Select
      label="Used as"
      value={nameKey(use?.text ?? '')}
      options={[['', 'its name says'], ...ROOM_USES]}
      onChange={setUse}
    />
  );
}

function EntityForm({ item, draft }: { item: Item; draft: Draft }): ReactNode {
  const { part, meaning, role } = item;
  const own = useRun(({ resolution }) => resolution?.world?.kinds) ?? [];
  const kinds = [...new Set([...own, 'exit', 'door', 'hazard', 'refuge', 'auto'])];
  const stop = stopAt(draft.world, item.name);
  const services = Object.values(meaning?.services ?? {});
  // Those whom the text gives other providers are left to it.
  const mayHaveStaff =
    role === 'object' &&
    (staffOf(item) !== undefined || (services.length > 0 && services.every(({ provider }) => !provider)));
  const entity = item.home === 'areas' && isBareShape(part.value) ? part.assuming({ shape: part.value }) : part;
  const floors = draft.floors.map(({ name }) => name);
  const moveTo = (floor: string): void => {
    entity.at('floor').set(floor);
    setView({ floor: floors.indexOf(floor) });
  };
  return (
    <>
      <div className="fields">
        <TextInput label="Name" value={item.name} onCommit={(name) => renameItem(item, name)} />
        <Field
          label="Kind"
          part={entity.at('kind')}
          placeholder={meaning?.kind ?? (role === 'area' ? 'none' : 'from its name')}
          suggestions={kinds}
          onSet={(word) => void reporting(setKind(entity.at('kind'), word, kinds))}
        />
      </div>
      <ShapeFields item={item} />
      <div className="fields">
        {role === 'object' && (
          <Select
            label="Faces"
            value={entity.at('facing').text}
            options={[['', 'every way'], 'north', 'east', 'south', 'west']}
            onChange={(way) => entity.at('facing').set(way || undefined)}
          />
        )}
        {mayHaveStaff && (
          <CountField
            label="Members of staff"
            placeholder="none"
            value={Number(staffOf(item)?.at('count').text ?? 0)}
            most={MOST_STAFF}
            onSet={(count) => isScenario('staff') && setStaff(item, count)}
          />
        )}
        {role === 'area' && !stop && <RoomUse properties={entity.at('properties')} />}
        {floors.length > 1 && (
          <Select label="Floor" value={floors[item.floors[0]]} options={floors} onChange={moveTo} />
        )}
        {draft.isUneven && (
          <Field label="Height of its ground" unit="metres" part={entity.at('elevation')} placeholder="of its floor" />
        )}
        {role === 'door' && (
          <Field label="Most flow" unit="rate" part={entity.at('flow')} placeholder="such as 40/min" />
        )}
        {role === 'area' && <Field label="Walking pace" unit="share" part={entity.at('pace')} placeholder="100%" />}
        {(role === 'area' || role === 'door') && (
          <Field label="Admits" part={entity.at('admits')} placeholder="everyone" isList />
        )}
      </div>
      {stop && <StopForm stop={stop} />}
      {role !== 'exit' && <ServicesForm item={item} entity={entity} />}
    </>
  );
}

function Details({ item, draft }: { item: Item; draft: Draft }): ReactNode {
  const { home, part } = item;
  if (home === 'objects' || home === 'areas') return <EntityForm item={item} draft={draft} />;
  if (home === 'stairs') return <FlightForm item={item} draft={draft} />;
  if (home === 'lifts') return <LiftForm item={item} />;
  if (home === 'smoke')
    return (
      <SmokeForm item={item} draft={draft}>
        <ShapeFields item={item} />
      </SmokeForm>
    );
  if (home === 'stops')
    return (
      <>
        <TextInput label="Name" value={item.name} onCommit={(name) => renameItem(item, name)} />
        <StopForm stop={part} />
      </>
    );
  return (
    <>
      <ShapeFields item={item} />
      <p className="note">Drag a corner on the plan to reshape it.</p>
    </>
  );
}

export const ItemForm = ({ items, draft }: { items: Item[]; draft: Draft }): ReactNode => (
  <>
    <header>
      <IconButton icon={ArrowLeft} label="Back to the list" keys="Esc" onClick={() => select()} />
      <h2>{items.length > 1 ? `${items.length} things` : items[0].name}</h2>
      <IconButton icon={RotateCcw} label="Rotate" keys="R" onClick={() => rotateChosen(90)} />
      <IconButton icon={Copy} label="Duplicate" keys="Ctrl+D" onClick={duplicateChosen} />
      <IconButton icon={Trash2} label="Delete" keys="Del" onClick={removeChosen} />
    </header>
    {items.length === 1 && <Details key={items[0].key} item={items[0]} draft={draft} />}
  </>
);
