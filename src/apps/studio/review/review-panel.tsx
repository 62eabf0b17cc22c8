// What the import made of a plan: its doubts, what it assumed, and what it can be told instead.
import { Check as Tick } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { readQuantity } from '../../../format.ts';
import { distanceToBox } from '../../../geometry.ts';
import type { ImportOptions } from '../../../plans.ts';
import { boundsOfThings } from '../../../render.ts';
import { counted, figure } from '../../../report.ts';
import { Branch } from '../controls/buttons.tsx';
import { Check, Select, TextInput } from '../controls/fields.tsx';
import { textOf } from '../files/workspace.ts';
import { lookAt } from '../plan/camera.ts';
import { shownPlan } from '../shell/shown-plan.ts';
import { reporting, setView, useView } from '../shell/view.ts';
import { currentDraft } from '../world/items.ts';
import { rescale } from '../world/rescaling.ts';
import { confirmReview, discardReview, readAgain } from './reviewing.ts';
import { readingInView, useReview, type Reading } from './state.ts';

const MOST_LISTED = 100;

const ROLES = [['walls', 'wall'], ['walkable', 'floor'], ['ignore', 'left out']] as const; // prettier-ignore

const listOf = (names: unknown): string[] => [names ?? []].flat() as string[];

function Doubt({ doubt: { floor, at } }: { doubt: Reading['doubts'][number] }): ReactNode {
  const { floors, things } = shownPlan();
  const index = Math.max(
    0,
    floors.findIndex(({ name }) => name === floor),
  );
  const guessed = things.find(
    ({ role, box, floors: on }) =>
      ['exit', 'stairs', 'lift'].includes(role) && on.includes(index) && distanceToBox(at, box) < 1,
  );
  const show = (): void => {
    setView({ floor: index });
    lookAt(at);
  };
  return (
    <button className="item" onClick={show}>
      <i className="swatch doubt" /> <span>Guessed: {guessed?.name ?? 'a doorway'}</span>
      <small>
        {floors.length > 1 && `${floor}, `}
        {figure(at.x, 1)}, {figure(at.y, 1)}
      </small>
    </button>
  );
}

export function OriginalSwitch(): ReactNode {
  const layers = useView((state) => state.layers);
  useReview();
  return (
    readingInView() && (
      <Check
        label="Show the original plan and the doubts"
        isOn={layers.original ?? false}
        onChange={(original) => setView({ layers: { ...layers, original } })}
      />
    )
  );
}

function Layers({ names, told }: { names: string[]; told: ImportOptions }): ReactNode {
  const [sought, seek] = useState('');
  const found = names.filter((name) => name.toLowerCase().includes(sought.toLowerCase()));
  function tell(name: string, role: string): void {
    const lists = ROLES.map(([key]) => [
      key,
      [...listOf(told[key]).filter((other) => other !== name), ...(key === role ? [name] : [])],
    ]);
    readAgain({
      ...told,
      ...Object.fromEntries(lists.map(([key, list]) => [key, list.length > 0 ? list : undefined])),
    });
  }
  return (
    <Branch className="section" title={<h3>Layers of the plan</h3>} aside={<small>{names.length}</small>}>
      {names.length > MOST_LISTED && <TextInput label="Find a layer" value={sought} onCommit={seek} />}
      <div className="fields">
        {found.slice(0, MOST_LISTED).map((name) => (
          <Select
            key={name}
            label={name}
            value={ROLES.find(([key]) => listOf(told[key]).includes(name))?.[0] ?? ''}
            options={[['', 'as found'], ...ROLES.map(([key, wording]): [string, string] => [key, wording])]}
            onChange={(role) => tell(name, role)}
          />
        ))}
      </div>
    </Branch>
  );
}

function FloorChecks({ all, told }: { all: string[]; told: ImportOptions }): ReactNode {
  const kept = told.floors ? listOf(told.floors) : all;
  function tell(name: string, isOn: boolean): void {
    const floors = all.filter((other) => (other === name ? isOn : kept.includes(other)));
    if (floors.length > 0) readAgain({ ...told, floors: floors.length < all.length ? floors : undefined });
  }
  return (
    <Branch
      className="section"
      title={<h3>Floors to import</h3>}
      aside={
        <small>
          {kept.length} of {all.length}
        </small>
      }
    >
      {all.map((name) => (
        <Check key={name} label={name} isOn={kept.includes(name)} onChange={(isOn) => tell(name, isOn)} />
      ))}
    </Branch>
  );
}

export function ReviewPanel(): ReactNode {
  const { plan, path, attempt, readings } = useReview();
  const [reading, draft, { floors, things }] = [readingInView(), currentDraft(), shownPlan()];
  const told = attempt?.told ?? reading?.told ?? {};
  const isDrawnOn = reading !== undefined && reading.text !== textOf(path!);
  const { minX, minY, maxX, maxY } = boundsOfThings(things.filter(({ role }) => role === 'floor'));
  const count = (role: string): number => things.filter((thing) => thing.role === role).length;
  const allFloors = readings[0]?.original.map(({ floor }) => floor) ?? [];
  // What has been drawn since the import is scaled with the rest, and so is kept.
  const scalesInPlace = isDrawnOn && !draft.isUneven;
  const isOfWidth = attempt?.fault !== undefined && told.width !== reading?.told.width;
  function setWidth(text: string): void {
    if (scalesInPlace) rescale(draft, text);
    else
      readAgain({
        ...told,
        width: (readQuantity(text)?.dimension === undefined && Number(text) ? `${text} m` : text) || undefined,
      });
  }
  return (
    <>
      <header>
        <h2>Review of {plan!.name}</h2>
      </header>
      <p role="status">
        {attempt && attempt.fault === undefined
          ? 'Reading the plan…'
          : maxX > minX && (
              <>
                <b>
                  {figure(maxX - minX, 1)} × {figure(maxY - minY, 1)} m
                </b>
                , {counted(floors.length, 'floor')}, {counted(count('area'), 'room')},{' '}
                {counted(count('exit'), 'way in or out', 'ways in or out')}, {counted(count('object'), 'thing')}
              </>
            )}
      </p>
      {attempt?.fault !== undefined && !isOfWidth && (
        <p className="fault" role="alert">
          {attempt.fault}
        </p>
      )}
      <p className="note">
        {reading?.original.some(({ lines }) => lines.length > 0) && 'The plan’s own lines are blue. '}
        {Boolean(reading?.doubts.length) && 'Rings mark what was guessed. '}
        {Boolean(reading?.cutOff.length) && 'Nobody can reach what is red. '}
        {Boolean(reading?.leftOut.length) && 'What is dashed was left out. '}
        Correct walls, doors, rooms and entrances with the tools, now or later.
      </p>
      <div className="confirm">
        <button onClick={() => void reporting(discardReview())}>Discard</button>
        <button
          className="primary"
          disabled={attempt?.fault !== undefined}
          onClick={() => void reporting(confirmReview())}
        >
          <Tick /> Confirm and add people
        </button>
      </div>
      <TextInput
        label="Real width, from west to east"
        value={scalesInPlace ? `${Number((maxX - minX).toFixed(2))} m` : String(told.width ?? '')}
        placeholder={maxX > minX ? `${figure(maxX - minX, 1)} m, as found` : 'such as 40 m'}
        error={isOfWidth ? attempt.fault : undefined}
        onCommit={setWidth}
      />
      <div>
        <OriginalSwitch />
        <Check
          label="Add the doors and stairs that it lacks"
          isOn={!told.asDrawn}
          onChange={(adds) => readAgain({ ...told, asDrawn: !adds || undefined })}
        />
        {isDrawnOn && (
          <p className="note">
            Changing that, the layers or the floors reads the plan again, without your corrections. Undo brings them
            back.
          </p>
        )}
      </div>
      {reading && reading.doubts.length > 0 && (
        <Branch
          className="section"
          title={<h3>Doubts</h3>}
          aside={<small>{reading.doubts.length}</small>}
          startsOpen={reading.doubts.length < 12}
        >
          {reading.doubts.slice(0, MOST_LISTED).map((doubt, i) => (
            <Doubt key={i} doubt={doubt} />
          ))}
        </Branch>
      )}
      {reading && reading.notes.length > 0 && (
        <Branch
          className="section"
          title={<h3>What was assumed</h3>}
          aside={<small>{reading.notes.length}</small>}
          startsOpen
        >
          <ul className="notes">
            {reading.notes.map(({ type, message }, i) => (
              <li key={i}>
                <span className={`chip ${type === 'warning' ? 'warning' : ''}`}>{type}</span> {message}
              </li>
            ))}
          </ul>
        </Branch>
      )}
      {reading && reading.layers.length > 0 && <Layers names={reading.layers} told={told} />}
      {allFloors.length > 1 && <FloorChecks all={allFloors} told={told} />}
    </>
  );
}
