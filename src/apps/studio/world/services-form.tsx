// What a thing was taken for, and the services that follow, each of which can be changed for it alone.
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIBRARY_MODULES, nameKey } from '../../../format.ts';
import { percent } from '../controls/bars.tsx';
import { Branch } from '../controls/buttons.tsx';
import { Adder, Field, Select } from '../controls/fields.tsx';
import type { Resolution } from '../engine/resolving.ts';
import { useRun } from '../run/state.ts';
import { edit, type Part } from '../text/part.ts';
import type { Item } from './items.ts';

type Inferred = NonNullable<Resolution['world']>['inferred'][number];

/** Anything of its own would stop its name from being read, unless it asks for that. */
function change({ home, meaning }: Item, entity: Part, changes: () => void): void {
  edit(() => {
    if (home === 'objects' && meaning?.kind !== undefined && !entity.at('kind').exists) entity.at('kind').set('auto');
    changes();
  });
}

function Reading({ inferred, entity }: { inferred: Inferred; entity: Part }): ReactNode {
  const { synset, gloss, confidence, alternatives, modules } = inferred;
  return (
    <div className="reading">
      <p>
        <Sparkles />
        <b>{synset ?? inferred.kind}</b>
        {confidence !== undefined && <small>{percent(confidence)} sure</small>}
      </p>
      {gloss && <p>{gloss}</p>}
      {modules.map(({ module, because }) => (
        <p key={module}>
          <small>
            {module}: {because}
          </small>
        </p>
      ))}
      {alternatives.map((other) => (
        <button key={other} className="chip" onClick={() => entity.at('kind').set(other)}>
          Use {other}
        </button>
      ))}
    </div>
  );
}

function ServiceForm({ item, entity, name }: { item: Item; entity: Part; name: string }): ReactNode {
  const own = entity.at('services', name);
  const whole = item.meaning?.services[name] ?? {};
  const field = (key: string, label: string, placeholder: string, isList = false): ReactNode => {
    const onSet = (value: unknown): void =>
      change(item, entity, () => own.at(key).set(value ?? (isList ? [] : undefined)));
    return (
      <Field
        part={own.at(key)}
        inherited={whole[key]}
        {...{ label, placeholder, isList, onSet }}
        unit={key === 'takes' ? 'seconds' : undefined}
        isWide={isList || key === 'takes'}
      />
    );
  };
  const isOffered = own.value !== false;
  const toggle = (): void => change(item, entity, () => own.set(isOffered ? false : undefined));
  return (
    <Branch
      className="card"
      title={<b>{name}</b>}
      startsOpen={isOffered && Object.keys(item.meaning?.services ?? {}).length < 3}
      aside={<input type="checkbox" aria-label={`Offer ${name}`} checked={isOffered} onChange={toggle} />}
    >
      {isOffered && (
        <div className="fields">
          {field('takes', 'Takes', '0 s')}
          {field('requires', 'Requires', 'nothing', true)}
          {field('effects', 'Effects', 'such as thirst = 0', true)}
          {field('slots', 'Serves at once', '1')}
          {field('opens', 'Opens when', 'always')}
          {field('provider', 'Served by', 'nobody', true)}
        </div>
      )}
    </Branch>
  );
}

const unnumbered = (name: string): string => nameKey(name).replace(/\d+/g, '0');

export function ServicesForm({ item, entity }: { item: Item; entity: Part }): ReactNode {
  const world = useRun(({ resolution }) => resolution?.world);
  const { meaning } = item;
  const fitting = world?.inferred.filter(({ kind }) => kind !== null && kind === meaning?.kind) ?? [];
  const inferred = fitting.find(({ name }) => unnumbered(name) === unnumbered(item.name)) ?? fitting[0];
  const withdrawn = entity
    .at('services')
    .entries.filter(({ value }) => value === false)
    .map(({ name }) => name);
  const names = [...new Set([...Object.keys(meaning?.services ?? {}), ...withdrawn])].sort();
  const attributes = Object.entries(meaning?.attributes ?? {});
  return (
    <>
      <h3>Services</h3>
      {inferred && (inferred.synset ?? inferred.modules[0]) && <Reading inferred={inferred} entity={entity} />}
      {meaning && names.length === 0 && <p className="note">It offers nothing yet.</p>}
      {names.map((name) => (
        <ServiceForm key={name} {...{ item, entity, name }} />
      ))}
      <Select
        label="Add from the library"
        value=""
        options={[['', 'Choose a use…'], ...LIBRARY_MODULES]}
        onChange={(module) => change(item, entity, () => entity.at('modules').append(module))}
      />
      <Adder
        what="service"
        onAdd={(name) => change(item, entity, () => entity.at('services', name).set({ takes: '30 s' }))}
      />
      {attributes.length > 0 && <h3>Attributes</h3>}
      <div className="fields">
        {attributes.map(([name, value]) => {
          const part = entity.at('attributes', name);
          return (
            <Field
              key={name}
              label={name}
              part={part}
              inherited={value}
              onSet={(next) => change(item, entity, () => part.set(next))}
            />
          );
        })}
      </div>
    </>
  );
}
