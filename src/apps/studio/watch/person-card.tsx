// One person: their needs, ambitions and plan, and the reasons.
import { ArrowLeft, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { NEEDS } from '../../../format.ts';
import type { Value } from '../../../index.ts';
import { BarRow, percent } from '../controls/bars.tsx';
import { Branch, IconButton } from '../controls/buttons.tsx';
import type { Insight, PersonAccount } from '../engine/frame.ts';
import { setView } from '../shell/view.ts';
import { Day } from './day.tsx';
import { SightView } from './sight-view.tsx';
import { chooseNextPerson } from './watching-hand.ts';

export const shown = (value: Value): string => String(typeof value === 'number' ? Number(value.toFixed(2)) : value);

function Account({
  account: { description, explanation, sight },
  children,
}: {
  account: PersonAccount;
  children: ReactNode;
}): ReactNode {
  const { attributes, demographics, crowd } = description;
  const needs = [...NEEDS, 'stress', ...(attributes.dose ? ['dose'] : [])].filter(
    (need) => typeof attributes[need] === 'number',
  );
  const labels = [crowd, attributes.age, attributes.gender, ...demographics].filter(
    (label) => label && label !== 'default',
  );
  return (
    <>
      <ul className="chips">
        {labels.map((label, i) => (
          <li key={i} className="chip">
            {shown(label)}
          </li>
        ))}
      </ul>
      <section className="reading" aria-label="Plan">
        <p className="doing">{explanation.doing}</p>
        {explanation.order && <small>On the order: {explanation.order}</small>}
        {explanation.plan.length > 0 && (
          <ol>
            {explanation.plan.map(({ object, service, times }, i) => (
              <li key={i}>
                {service} {times > 1 && `× ${times}`} <small>at {object}</small>
              </li>
            ))}
          </ol>
        )}
      </section>
      {children}
      {sight && <SightView sight={sight} />}
      {needs.length > 0 && (
        <section aria-label="Needs">
          <h3>Needs</h3>
          <ul>
            {needs.map((need) => (
              <BarRow
                key={need}
                name={need}
                share={Number(attributes[need])}
                colour={Number(attributes[need]) > 0.6 ? 'var(--warning)' : undefined}
              >
                {percent(Math.round(100 * Number(attributes[need])) / 100)}
              </BarRow>
            ))}
          </ul>
        </section>
      )}
      {explanation.ambitions.length > 0 && (
        <section aria-label="Ambitions">
          <h3>Ambitions</h3>
          {explanation.ambitions.map(({ name, urgency, state, reason }, i) => (
            <div key={i} className={`ambition ${state === 'pursued' ? 'chosen' : ''}`}>
              <p className="line">
                <b className="grow">{name}</b> <small>{state}</small> <span title="Urgency">{urgency.toFixed(2)}</span>
              </p>
              {reason && <small>{reason}</small>}
            </div>
          ))}
        </section>
      )}
      <Branch className="section" title={<h3>All attributes</h3>}>
        {Object.entries(attributes).map(([name, value]) => (
          <p className="line" key={name}>
            <span className="grow">{name}</span> <code>{shown(value)}</code>
          </p>
        ))}
      </Branch>
    </>
  );
}

export const PersonCard = ({ id, insight: { person, day } }: { id: number; insight: Insight }): ReactNode => (
  <>
    <header>
      <IconButton
        icon={ArrowLeft}
        label="Back to the overview"
        keys="Esc"
        onClick={() => setView({ person: undefined })}
      />
      <h2>Person {id}</h2>
      <IconButton icon={ChevronLeft} label="Previous person" keys="Shift+P" onClick={() => chooseNextPerson(-1)} />
      <IconButton icon={ChevronRight} label="Next person" keys="P" onClick={() => chooseNextPerson(1)} />
    </header>
    {person ? (
      <Account account={person}>{day && <Day spells={day} />}</Account>
    ) : (
      <>
        <p className="note">They are not here at this moment.</p>
        {day && <Day spells={day} />}
      </>
    )}
  </>
);
