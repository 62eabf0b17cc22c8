// One object or area of the run: its services, its queue and its state.
import { ArrowLeft, Lock, LockOpen, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ObjectDescription, Value } from '../../../index.ts';
import { roleOf } from '../../../render.ts';
import { counted, lengthOfTime } from '../../../report.ts';
import { IconButton } from '../controls/buttons.tsx';
import { readTyped, TextInput } from '../controls/fields.tsx';
import type { Insight } from '../engine/frame.ts';
import { isAttached } from '../run/state.ts';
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

export function ThingCard({ thing, insight }: { thing: ObjectDescription; insight: Insight }): ReactNode {
  const attributes = insight.thing?.attributes ?? thing.attributes;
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
          {thing.name} {thing.kind !== thing.name && <small>{thing.kind}</small>}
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
      <section aria-label="Services">
        <h3>Services</h3>
        {services.length === 0 && <p className="note">It offers nothing.</p>}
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
