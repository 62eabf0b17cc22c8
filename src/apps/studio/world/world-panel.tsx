// The world editor's side panel: the chosen item, or else the scenario and a list of what is in it.
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '../../../render.ts';
import { Branch, IconButton } from '../controls/buttons.tsx';
import { Field, NameField, TextInput } from '../controls/fields.tsx';
import { titleOf } from '../files/catalogue.ts';
import { focusPlan } from '../plan/hand.ts';
import { OriginalSwitch, ReviewPanel } from '../review/review-panel.tsx';
import { isInReview } from '../review/reviewing.ts';
import { useReview } from '../review/state.ts';
import { shownPlan } from '../shell/shown-plan.ts';
import { select, setView, useView } from '../shell/view.ts';
import { addFloor } from './climbing-tools.ts';
import { choosableItems, chosenItems } from './commands.ts';
import { ItemForm } from './item-form.tsx';
import { floorIndex, scenarioPart, useDraft, type Draft, type Item } from './items.ts';
import { removeFloor } from './naming.ts';
import { rescale, widthOf } from './rescaling.ts';

const MOST_LISTED = 200;

const GROUPS: [title: string, roles: Role[]][] = [
  ['Objects', ['object', 'hazard']],
  ['Doors and exits', ['door', 'exit']],
  ['Rooms and areas', ['area']],
  ['Stairs, ramps and lifts', ['stairs', 'lift']],
  ['Floor and walls', ['floor', 'wall']],
];

function ItemRow({ item: { part, name, home, role, meaning, serves, box } }: { item: Item }): ReactNode {
  const choose = (): void => {
    select(part);
    focusPlan();
  };
  const note =
    role === 'wall'
      ? `${box.minX}, ${box.minY}`
      : home === 'smoke'
        ? 'smoke'
        : role === 'exit'
          ? ''
          : Object.keys(meaning?.services ?? {}).join(', ');
  return (
    <button className="item" onClick={choose}>
      <i className={`swatch ${serves && role === 'object' ? 'serving' : role}`} />
      <span>{name}</span> <small>{note}</small>
    </button>
  );
}

function Floors({ draft }: { draft: Draft }): ReactNode {
  const index = floorIndex(draft);
  const floor = draft.floors[index];
  const add = (): void => {
    addFloor(draft);
    setView({ floor: draft.floors.length });
  };
  const remove = (): unknown => removeFloor(index) && setView({ floor: 0 });
  return (
    <div className="line">
      {index > 0 && (
        <Field label={`Height of ${floor.name}`} unit="metres" part={floor.part.at('elevation')} placeholder="0" />
      )}
      {index > 0 && <IconButton icon={Trash2} label={`Delete the floor ${floor.name}`} onClick={remove} />}
      {floor.part.at('walkable').exists && (
        <button className="adder" onClick={add}>
          <Plus /> Add a floor
        </button>
      )}
    </div>
  );
}

function Settings({ draft }: { draft: Draft }): ReactNode {
  const [scenario, width] = [scenarioPart(), widthOf(shownPlan().things)];
  return (
    <>
      <header>
        <h2>{titleOf(scenario.file)}</h2>
      </header>
      {scenario.at('world').value !== undefined && (
        <div className="fields three">
          <NameField part={scenario.at('name')} isWide />
          <Field label="Duration" unit="minutes" part={scenario.at('duration')} placeholder="1 h" />
          <Field label="Starts at" part={scenario.at('starts')} placeholder="any time" />
          <Field label="Seed" part={scenario.at('seed')} placeholder="1" />
        </div>
      )}
      {draft.world.file !== scenario.file && (
        <p className="note">The world is kept in {draft.world.file}, for every scenario that names it.</p>
      )}
      {draft.hasPlanFile && (
        <p className="note">
          What you draw is added to the plan file’s own walls and things. To edit those, drop that file on this page,
          which imports a copy.
        </p>
      )}
      {width > 0 && (draft.hasPlanFile || !draft.isUneven) && (
        <TextInput
          label="Real width, which scales the whole plan"
          value={`${Number(width.toFixed(2))} m`}
          onCommit={(text) => rescale(draft, text)}
        />
      )}
      <OriginalSwitch />
    </>
  );
}

export function WorldPanel(): ReactNode {
  const draft = useDraft();
  useView();
  useReview();
  const [chosen, items] = [chosenItems(), choosableItems()];
  if (chosen.length > 0) return <ItemForm items={chosen} draft={draft} />;
  return (
    <>
      {isInReview() ? <ReviewPanel /> : <Settings draft={draft} />}
      <Floors draft={draft} />
      {GROUPS.map(([title, roles]) => {
        const members = items.filter(({ role }) => roles.includes(role));
        return (
          members.length > 0 && (
            <Branch
              key={title}
              className="section"
              title={<h3>{title}</h3>}
              aside={<small>{members.length}</small>}
              startsOpen={!roles.includes('wall')}
            >
              {members.slice(0, MOST_LISTED).map((item) => (
                <ItemRow key={item.key} item={item} />
              ))}
              {members.length > MOST_LISTED && (
                <p className="note">The rest can be chosen on the plan or in the text.</p>
              )}
            </Branch>
          )
        );
      })}
    </>
  );
}
