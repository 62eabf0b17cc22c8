// The chosen items of the world.
import { ArrowLeft, Copy, RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBareShape, nameKey } from '../../../format.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Check, Field, Numbers, Select, TextInput } from '../controls/fields.tsx';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { reporting, select, setView } from '../shell/view.ts';
import { type Part } from '../text/part.ts';
import { duplicateChosen, removeChosen, rotateChosen } from './commands.ts';
import { takingGap } from './gaps.ts';
import { currentDraft, type Draft, type Item } from './items.ts';
import { renameItem } from './naming.ts';
import { ServicesForm } from './services-form.tsx';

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

function EntityForm({ item, draft }: { item: Item; draft: Draft }): ReactNode {
  const { part, meaning, role } = item;
  const own = useRun(({ resolution }) => resolution?.world?.kinds) ?? [];
  const kinds = [...new Set([...own, 'exit', 'door', 'hazard', 'auto'])];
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
      {role !== 'exit' && <ServicesForm item={item} entity={entity} />}
    </>
  );
}

function Details({ item, draft }: { item: Item; draft: Draft }): ReactNode {
  const { home, part } = item;
  if (home === 'objects' || home === 'areas') return <EntityForm item={item} draft={draft} />;
  if (item.shape) {
    return (
      <>
        <ShapeFields item={item} />
        <p className="note">Drag a corner on the plan to reshape it.</p>
      </>
    );
  }
  const floors = draft.floors.map(({ name }) => name);
  const nameInput = <TextInput label="Name" value={part.at('name').text} onCommit={(name) => renameItem(item, name)} />;
  const landing = (end: string, label: string): ReactNode => (
    <Select
      label={label}
      value={part.at(end, 'floor').text}
      options={floors}
      onChange={(floor) => part.at(end, 'floor').set(floor)}
    />
  );
  return home === 'stairs' ? (
    <div className="fields">
      {nameInput}
      <Field label="Width" unit="metres" part={part.at('width')} placeholder="1.5 m" />
      {landing('from', 'From')}
      {landing('to', 'To')}
      <Check
        label="Escalator"
        isOn={Boolean(part.at('escalator').value)}
        onChange={(isOn) => part.at('escalator').set(isOn || undefined)}
      />
    </div>
  ) : (
    <div className="fields">
      {nameInput}
      <Field label="Capacity" part={part.at('capacity')} placeholder="8" />
      <Numbers part={part.at('at')} labels={['X', 'Y']} />
      <Field label="Stops at" part={part.at('floors')} placeholder="every floor" isList />
    </div>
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
