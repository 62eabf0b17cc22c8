// One object, area, lift or staircase of the run: its services, its queue, its people and its state.
import { ArrowLeft, Lock, LockOpen, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ObjectDescription, Value } from '../../../index.ts';
import { roleOf } from '../../../render.ts';
import { counted, lengthOfTime } from '../../../report.ts';
import { IconButton } from '../controls/buttons.tsx';
import { readTyped, TextInput } from '../controls/fields.tsx';
import type { Insight } from '../engine/frame.ts';
import type { Waits } from '../engine/hold-ups.ts';
import { isAttached, useRun } from '../run/state.ts';
import { reporting, setView } from '../shell/view.ts';
import { removeThing, setAttribute } from './changes.ts';
import { shown } from './person-card.tsx';

const MOST_NAMED = 30;

const People = ({ title, ids }: { title: string; ids: number[] }): ReactNode => (
  <section aria-label={title}>
    <h3>
      {title} <small>{ids.length}</small>
    </h3>
    <div className="chips">
      {ids.length === 0 && <p className="note">Nobody</p>}
      {ids.slice(0, MOST_NAMED).map((id) => (
        <button key={id} className="chip" onClick={() => setView({ person: id, thing: undefined })}>
          Person {id}
        </button>
      ))}
    </div>
  </section>
);

function Queue({ waits }: { waits?: Waits }): ReactNode {
  const { waiting = [], wait = 0, people = 0, mean = null, longest = null } = waits ?? {};
  return (
    <>
      <section className="reading" aria-label="Queue">
        <p className="doing">
          {waiting.length > 0
            ? `${counted(waiting.length, 'person waits', 'people wait')}, the first for ${lengthOfTime(Math.round(wait))} so far`
            : 'Nobody waits now'}
        </p>
        {people > 0 && (
          <small>
            {counted(people, 'person has', 'people have')} waited here before: {lengthOfTime(Math.round(mean!))} on
            average, and {lengthOfTime(Math.round(longest!))} at most.
          </small>
        )}
      </section>
      {waiting.length > 0 && <People title="In the queue" ids={waiting} />}
    </>
  );
}

export function ThingCard({ thing, insight }: { thing: ObjectDescription; insight: Insight }): ReactNode {
  const { attributes } = thing;
  const isConnection = thing.type === 'connection';
  const type = useRun(({ layout }) => layout?.connections.find(({ handle }) => handle === thing.handle)?.type);
  const isGate = ['door', 'exit'].includes(roleOf(thing)) || isConnection;
  const flight = isConnection ? insight.summary.stairs[thing.name] : undefined;
  const close = (): unknown =>
    reporting(setAttribute(thing, 'open', !attributes.open, `${attributes.open ? 'Closed' : 'Opened'} ${thing.name}`));
  const services = insight.summary.services.filter(({ handle }) => handle === thing.handle);
  const lock = (): unknown =>
    reporting(
      setAttribute(thing, 'locked', !attributes.locked, `${attributes.locked ? 'Unlocked' : 'Locked'} ${thing.name}`),
    );
  return (
    <>
      <header>
        <IconButton
          icon={ArrowLeft}
          label="Back to the overview"
          keys="Esc"
          onClick={() => setView({ thing: undefined })}
        />
        <h2>
          {thing.name} {(type ?? thing.kind) !== thing.name && <small>{type ?? thing.kind}</small>}
        </h2>
        {thing.type === 'object' && !isAttached() && (
          <IconButton icon={Trash2} label="Take it out of the run" onClick={() => void reporting(removeThing(thing))} />
        )}
      </header>
      {roleOf(thing) === 'door' && !isAttached() && (
        <button className="primary" onClick={lock}>
          {attributes.locked ? <LockOpen /> : <Lock />} {attributes.locked ? 'Unlock' : 'Lock'} the door
        </button>
      )}
      {isConnection && (
        <button className="primary" onClick={close}>
          {attributes.open ? <Lock /> : <LockOpen />} {attributes.open ? 'Close' : 'Open'} the {type}
        </button>
      )}
      {isGate && !isAttached() && <Queue waits={insight.waits.find(({ handle }) => handle === thing.handle)} />}
      {flight && <p>{counted(flight.people, 'person has', 'people have')} used it.</p>}
      {roleOf(thing) === 'area' && (
        <People title="In here" ids={insight.rooms.find(({ handle }) => handle === thing.handle)?.people ?? []} />
      )}
      {services.length === 0 && !isGate && thing.type === 'object' && <p className="note">It offers nothing.</p>}
      {services.length > 0 && !thing.exit && (
        <section aria-label="Services">
          <h3>Services</h3>
          {services.map(({ service, uses, meanWait, longestWait }) => (
            <div key={service} className="ambition">
              <p className="line">
                <b className="grow">{service}</b> {counted(uses, 'use')}
              </p>
              {uses > 0 && (
                <small>
                  Waits of {lengthOfTime(meanWait)} on average, and {lengthOfTime(longestWait)} at most
                </small>
              )}
            </div>
          ))}
        </section>
      )}
      {insight.thing && services.length > 0 && !thing.exit && (
        <>
          <People title="Being served" ids={insight.thing.served} />
          <People title="In the queue" ids={insight.thing.waiting} />
        </>
      )}
      <div className="fields">
        {Object.entries(attributes).map(([name, value]) => (
          <TextInput
            key={name}
            label={name}
            value={shown(value)}
            onCommit={(text) => text && void reporting(setAttribute(thing, name, readTyped(text) as Value))}
          />
        ))}
      </div>
    </>
  );
}
